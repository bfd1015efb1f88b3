#include "pipeline/sprites/pack/load/sprite_set.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/named_list.hpp"

namespace asset {

std::optional<std::uint32_t> SpriteSet::find(std::string_view name) const {
  return find_by_name(sprites, to_nfc(name));
}

bool SpriteSet::may_be_lost(std::string_view name) const {
  if (incomplete || failed_names.contains(name)) return true;
  for (std::size_t end = name.find('/'); end != name.npos; end = name.find('/', end + 1)) {
    if (failed_names.contains(name.substr(0, end))) return true;
  }
  return is_glob(name) && !failed_names.empty();
}

std::string SpriteSet::suggestion_for(std::string_view name) const {
  return suggest_name(sprites, name);
}

std::vector<std::uint32_t> SpriteSet::resolve(std::string_view name, JsonValue reference) const {
  if (const auto exact = find(name)) return {*exact};
  std::vector<std::uint32_t> matches;
  if (is_glob(name)) matches = name_index.matches(to_nfc(name));
  std::sort(matches.begin(), matches.end(), [&](std::uint32_t a, std::uint32_t b) {
    return natural_less(sprites[a].frame.name, sprites[b].frame.name);
  });
  if (matches.empty() && !may_be_lost(name)) {
    reference.report(
        codes::unknown_frame,
        concat(is_glob(name) ? "no frame matches " : "no frame is named ", in_quotes(name)),
        suggestion_for(name));
  }
  return matches;
}

std::vector<std::vector<std::uint32_t>> SpriteSet::by_input(std::size_t input_count) const {
  std::vector<std::vector<std::uint32_t>> lists(input_count);
  for (std::uint32_t id = 0; id < sprites.size(); ++id) lists[sprites[id].input].push_back(id);
  for (auto& list : lists) {
    std::sort(list.begin(), list.end(), [&](std::uint32_t a, std::uint32_t b) {
      if (sprites[a].file == sprites[b].file) return sprites[a].cell < sprites[b].cell;
      return natural_less(sprites[a].file, sprites[b].file);
    });
  }
  return lists;
}

}  // namespace asset
