#include "pipeline/sprites/import/aseprite_names.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view name_separators = " _-.:/#|,";

std::string_view without_separators(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(name_separators) + 1);
  return text.substr(std::min(text.find_first_not_of(name_separators), text.size()));
}

// Removes the number from the end of `text`. The default pattern has a space before it.
std::optional<std::uint32_t> take_frame_number(std::string& text, bool is_default) {
  const std::size_t start = text.find_last_not_of(decimal_digits) + 1;
  if (is_default && (start == 0 || text[start - 1] != ' ')) return std::nullopt;
  const auto number = parse_number<std::uint32_t>(std::string_view(text).substr(start));
  if (!number || *number > limits::frames) return std::nullopt;
  text.resize(start);
  return number;
}

bool is_default_pattern(std::span<const std::string> names) {
  return std::ranges::all_of(names,
                             [](const std::string& name) {
                               return name.ends_with(".aseprite") || name.ends_with(".ase");
                             }) &&
         std::ranges::any_of(names, [](const std::string& name) {
           std::string stem(without_image_extension(name));
           return stem.find(" #") != stem.npos || take_frame_number(stem, true);
         });
}

// Removes the tag's name from `text`, and returns it. If `needs_number`, `attack 2` is a frame of
// `attack` and not the tag `attack 2`, unless that has one frame.
std::string_view take_tag(std::string& text, std::span<const AsepriteTag> tags, bool is_default,
                          bool needs_number) {
  std::string_view best;
  std::tuple<bool, bool, std::size_t, std::size_t> best_score{};
  for (const AsepriteTag& tag : tags) {
    if (!is_default && tag.name.find_first_not_of(decimal_digits) == std::string::npos) continue;
    const std::size_t start = is_default ? text.rfind(" #" + tag.name) : text.rfind(tag.name);
    if (start == text.npos) continue;
    const std::size_t end = start + tag.name.size() + (is_default ? 2 : 0);
    const std::string_view after = std::string_view(text).substr(end);
    const bool ends_word = after.empty() || name_separators.find(after.front()) != text.npos;
    const bool fits = is_default ? ends_word && after.find_first_not_of(" 0123456789") == text.npos
                                 : ends_word || after.find_first_of(decimal_digits) == 0;
    const std::tuple score(!needs_number || !after.empty() || tag.from == tag.to, ends_word, end,
                           tag.name.size());
    if (!fits || score <= best_score) continue;
    best = tag.name;
    best_score = score;
  }
  text.erase(std::get<2>(best_score) - best.size(), best.size());
  return best;
}

// Removes the layer's name from `text`, and returns it.
std::string take_layer(std::string& text, std::span<const std::string_view> layers,
                       bool is_default) {
  if (is_default) {
    const std::size_t opening = text.find(" (");
    const std::size_t closing = text.rfind(')');
    if (opening == text.npos || closing == text.npos || closing < opening ||
        text.find_first_not_of(" #0123456789", closing + 1) != text.npos)
      return {};
    std::string layer = text.substr(opening + 2, closing - opening - 2);
    text.erase(opening, closing + 1 - opening);
    return layer;
  }
  std::string_view longest;
  for (const std::string_view layer : layers) {
    if (layer.size() > longest.size() && text.find(layer) != text.npos) longest = layer;
  }
  text.erase(text.rfind(longest), longest.size());
  return std::string(longest);
}

SheetNames split_each(std::span<const std::string> names, std::span<const AsepriteTag> tags,
                      std::optional<std::span<const std::string_view>> layers) {
  const bool is_default = is_default_pattern(names);
  const auto split_all = [&](bool needs_number) {
    std::vector<SheetName> parts;
    for (const std::string& whole : names) {
      std::string text(without_image_extension(whole));
      SheetName& name = parts.emplace_back();
      name.tag = take_tag(text, tags, is_default, needs_number);
      if (layers) name.layer = take_layer(text, *layers, is_default);
      if (!is_default) text = without_separators(text);
      name.number = take_frame_number(text, is_default);
      if (is_default && !name.number) name.number = 0;
      name.document = without_separators(text);
    }
    return parts;
  };
  std::vector<SheetName> parts = split_all(is_default);
  // A pattern gives a number to every name or to none.
  const auto has_number = [](const SheetName& name) { return name.number.has_value(); };
  if (std::ranges::any_of(parts, has_number) && !std::ranges::all_of(parts, has_number))
    parts = split_all(true);
  return {std::move(parts), is_default};
}

}  // namespace

SheetNames split_sheet_names(std::span<const std::string> names, std::span<const AsepriteTag> tags,
                             std::span<const std::string_view> layers) {
  SheetNames sheet = split_each(names, tags, layers);
  const auto has_layer = [](const SheetName& name) { return !name.layer.empty(); };
  const bool is_split =
      std::ranges::all_of(sheet.names, has_layer) &&
      (sheet.has_default_pattern || std::ranges::any_of(sheet.names, [&](const SheetName& name) {
         return name.layer != sheet.names.front().layer;
       }));
  // Otherwise it is by chance that a name contains a layer's.
  return is_split || std::ranges::none_of(sheet.names, has_layer)
             ? sheet
             : split_each(names, tags, std::nullopt);
}

}  // namespace asset::sprite_import
