#include "pipeline/sprites/import/aseprite_numbering.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/text.hpp"
#include "pipeline/sprites/import/aseprite_names.hpp"
#include "pipeline/sprites/import/codes.hpp"

namespace asset::sprite_import {
namespace {

using Origins = std::vector<FrameOrigin>;

std::uint32_t length_of(const AsepriteTag& tag) { return tag.to - std::min(tag.from, tag.to) + 1; }

// Each method tries one way in which Aseprite exports, and returns nothing if the file does not
// fit.
class Numbering {
 public:
  Numbering(SheetNames sheet, std::span<AsepriteTag> tags)
      : names_(std::move(sheet.names)), is_default_(sheet.has_default_pattern), tags_(tags) {
    for (const AsepriteTag& tag : tags) {
      tags_by_name_[tag.name].push_back(&tag);
      tagged_length_ = std::max(tagged_length_, tag.to + 1);
    }
    std::set<std::tuple<Series, std::string_view, std::optional<std::uint32_t>>> distinct;
    for (const SheetName& name : names_) {
      distinct.emplace(series_of(name), name.tag, name.number);
      is_numbered_ = is_numbered_ && name.number;
      lowest_ = std::min(lowest_, name.number.value_or(0));
      highest_ = std::max(highest_, name.number.value_or(0));
      joins_documents_ = joins_documents_ || name.document != names_.front().document;
    }
    ignores_order_ = is_numbered_ && distinct.size() == names_.size();
  }

  /// The different tags that the names contain.
  [[nodiscard]] std::size_t count_named_tags() const {
    std::set<std::string_view> named;
    for (const SheetName& name : names_) named.insert(name.tag);
    return named.size() - named.count("");
  }

  [[nodiscard]] std::optional<Origins> by_named_tags() const {
    if (auto found = is_default_ ? counted_in_tags(0) : std::nullopt) return found;
    std::optional<Origins> found;
    for (const std::uint32_t first : {0U, 1U}) {
      if (joins_documents_) break;
      for (std::optional<Origins>& reading :
           std::array{counted_in_tags(first), counted_in_document(first)}) {
        // Several can fit if frames were skipped.
        if (found && reading &&
            !std::ranges::equal(*found, *reading, {}, &FrameOrigin::number, &FrameOrigin::number))
          return std::nullopt;
        if (!found) found = std::move(reading);
      }
    }
    if (!found) found = named_in_file_order();
    if (!found) found = counted_in_tags(std::min(lowest_, 1U));
    return found;
  }

  [[nodiscard]] Result<Origins> by_numbers(bool tags_skip_empty_frames) {
    if (!is_numbered_) return by_position();
    if (joins_documents_) {
      // Frames that are named after their animation: the tags reach beyond any one series.
      const bool tags_span_series = tagged_length_ > highest_ - lowest_ + 1;
      const bool are_series =
          is_default_ ? highest_ > 0 && numbers_are_distinct()
                      : !tags_.empty() && !tags_span_series && count_series() < names_.size();
      if (!are_series) return by_position();
      return with_numbers_from(0, true);
    }
    if (!numbers_are_distinct()) {
      if (auto found = one_run_for_each_tag()) return *std::move(found);
      return by_position();
    }
    const bool is_unbroken = names_.size() == count_series() * (highest_ - lowest_ + 1);
    const bool counts_from_one = lowest_ == 1 && highest_ == tagged_length_;
    if (!is_default_ && is_unbroken && lowest_ > 0 && highest_ + 1 != tagged_length_)
      return placed_in_document(with_numbers_from(lowest_), false);
    if (tags_skip_empty_frames && count_series() == 1 && tagged_length_ <= names_.size()) {
      Origins origins = with_numbers_from(is_unbroken && !is_default_ ? lowest_ : 0);
      for (AsepriteTag& tag : tags_) {
        if (tag.from <= tag.to)
          std::tie(tag.from, tag.to) = std::pair(origins[tag.from].number, origins[tag.to].number);
      }
      return origins;
    }
    if (!is_default_ && lowest_ > 0 && !counts_from_one && !tags_.empty())
      return unclear("its frames may count from 0 or from 1");
    return placed_in_document(with_numbers_from(counts_from_one ? 1 : 0), true);
  }

  [[nodiscard]] Error unclear(std::string_view why) const {
    return {codes::import_tags_unclear, tags_.front().place,
            concat("the tags cover ", count_of(tagged_length_, "frame"), " and the sheet has ",
                   names_.size(), ", and ", why)};
  }

 private:
  using Series = std::pair<std::string_view, std::string_view>;
  static Series series_of(const SheetName& name) { return {name.document, name.layer}; }

  [[nodiscard]] std::size_t count_series() const {
    std::set<Series> all;
    for (const SheetName& name : names_) all.insert(series_of(name));
    return all.size();
  }

  // A run is a series, or a part of one, whose numbers rise. Returns each name's run in its series.
  [[nodiscard]] std::vector<std::size_t> runs_in_series() const {
    std::map<Series, std::pair<std::size_t, std::optional<std::uint32_t>>> latest;
    std::vector<std::size_t> runs;
    for (const SheetName& name : names_) {
      auto& [run, number] = latest[series_of(name)];
      if (number && name.number <= number) ++run;
      number = name.number;
      runs.push_back(run);
    }
    return runs;
  }

  [[nodiscard]] bool numbers_are_distinct() const {
    std::set<std::pair<Series, std::optional<std::uint32_t>>> distinct;
    for (const SheetName& name : names_) distinct.emplace(series_of(name), name.number);
    return distinct.size() == names_.size();
  }

  [[nodiscard]] const AsepriteTag* tag_covering(std::string_view name, std::uint32_t number) const {
    for (const AsepriteTag* tag : tags_by_name_.at(name)) {
      if (tag->from <= number && number <= tag->to) return tag;
    }
    return nullptr;
  }

  [[nodiscard]] Origins with_numbers_from(std::uint32_t first, bool keeps_documents = false) const {
    Origins origins;
    for (const SheetName& name : names_)
      origins.push_back(
          {keeps_documents ? name.document : "", name.layer, name.number.value_or(first) - first});
    return origins;
  }

  [[nodiscard]] Origins in_file_order() const {
    std::map<std::string_view, std::uint32_t> counts;
    Origins origins;
    for (const SheetName& name : names_) origins.push_back({"", name.layer, counts[name.layer]++});
    return origins;
  }

  [[nodiscard]] bool lie_in_their_tags(const Origins& origins) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!names_[i].tag.empty() && tag_covering(names_[i].tag, origins[i].number) == nullptr)
        return false;
    }
    return true;
  }

  // `walk_7` is frame 7 of the document.
  [[nodiscard]] std::optional<Origins> counted_in_document(std::uint32_t first) const {
    if (!is_numbered_ || lowest_ < first || !numbers_are_distinct()) return std::nullopt;
    Origins origins = with_numbers_from(first);
    return lie_in_their_tags(origins) ? std::optional(std::move(origins)) : std::nullopt;
  }

  // The whole document in order, under names whose numbers tell nothing.
  [[nodiscard]] std::optional<Origins> named_in_file_order() const {
    Origins origins = in_file_order();
    const bool fits = origins.back().number + 1 >= tagged_length_ && lie_in_their_tags(origins);
    return fits ? std::optional(std::move(origins)) : std::nullopt;
  }

  // `walk_2` is frame 2 of the tag. A name without a tag has the document's number. Where numbers
  // start again, the next tag of that name begins.
  [[nodiscard]] std::optional<Origins> counted_in_tags(std::uint32_t first) const {
    struct Run {
      const AsepriteTag* tag = nullptr;
      std::uint32_t next = 0;
    };
    std::map<std::pair<Series, std::string_view>, Run> runs;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> started;
    Origins origins;
    for (const SheetName& name : names_) {
      FrameOrigin& origin =
          origins.emplace_back(FrameOrigin{joins_documents_ ? name.document : "", name.layer});
      if (name.number ? *name.number < first : name.tag.empty()) return std::nullopt;
      Run& run = runs[{series_of(name), name.tag}];
      const bool is_full = run.tag != nullptr && run.next == length_of(*run.tag);
      origin.number = name.number ? *name.number - first : is_full ? 0 : run.next;
      if (name.tag.empty()) continue;
      if (run.tag == nullptr || (origin.number < run.next && !ignores_order_)) {
        const auto& namesakes = tags_by_name_.at(name.tag);
        const std::size_t index = started[{name.layer, name.tag}]++;
        if (index >= namesakes.size()) return std::nullopt;
        run.tag = namesakes[index];
      }
      if (origin.number >= length_of(*run.tag)) return std::nullopt;
      run.next = origin.number + 1;
      origin.number += run.tag->from;
      origin.tag = run.tag;
    }
    // Without numbers, only a complete tag shows that no frame was skipped.
    const bool are_certain =
        is_numbered_ || std::ranges::all_of(runs, [](const auto& each) {
          return each.second.tag == nullptr || each.second.next == length_of(*each.second.tag);
        });
    return are_certain ? std::optional(std::move(origins)) : std::nullopt;
  }

  // Split by tags, under names that have only a number.
  [[nodiscard]] std::optional<Origins> one_run_for_each_tag() const {
    const std::vector<std::size_t> runs = runs_in_series();
    if (std::ranges::max(runs) + 1 != tags_.size()) return std::nullopt;
    Origins origins = with_numbers_from(is_default_ ? 0 : std::min(lowest_, 1U));
    for (std::size_t i = 0; i < origins.size(); ++i) {
      const AsepriteTag& tag = tags_[runs[i]];
      if (origins[i].number >= length_of(tag)) return std::nullopt;
      origins[i].number += tag.from;
      origins[i].tag = &tag;
    }
    return origins;
  }

  [[nodiscard]] Result<Origins> by_position() const {
    Origins origins = in_file_order();
    std::map<std::string_view, std::uint32_t> last_of_layer;
    for (const FrameOrigin& origin : origins) last_of_layer[origin.layer] = origin.number;
    for (const auto& [layer, last] : last_of_layer) {
      if (!tags_.empty() && last != origins.back().number)
        return unclear("its layers differ in length");
    }
    return placed_in_document(std::move(origins), false);
  }

  // Frames that end before the tags do are one tag, or lack empty frames at their end. Only if
  // `gaps_show` is it certain that the missing frames are at the end.
  [[nodiscard]] Result<Origins> placed_in_document(Origins origins, bool gaps_show) const {
    const std::uint32_t length =
        std::ranges::max_element(origins, {}, &FrameOrigin::number)->number + 1;
    if (length >= tagged_length_) return origins;
    // By their first frame. Null stands for the whole document.
    std::map<std::uint32_t, const AsepriteTag*> candidates;
    for (const AsepriteTag& tag : tags_) {
      if (length_of(tag) == length) candidates.try_emplace(tag.from, &tag);
    }
    if (candidates.empty() && gaps_show) {
      if (std::ranges::max_element(tags_, {}, &AsepriteTag::from)->from < length)
        candidates[0] = nullptr;
      for (const AsepriteTag& tag : tags_) {
        if (length_of(tag) > length) candidates.try_emplace(tag.from, &tag);
      }
    }
    if (candidates.size() != 1) return unclear("their names do not say which frames those are");
    for (FrameOrigin& origin : origins) {
      origin.number += candidates.begin()->first;
      origin.tag = candidates.begin()->second;
    }
    return origins;
  }

  std::vector<SheetName> names_;
  bool is_default_;
  std::span<AsepriteTag> tags_;
  std::map<std::string_view, std::vector<const AsepriteTag*>> tags_by_name_;
  std::uint32_t tagged_length_ = 0;  ///< From frame 0 to the end of the last tag.
  bool is_numbered_ = true;          ///< Every name has a number.
  std::uint32_t lowest_ = UINT32_MAX;
  std::uint32_t highest_ = 0;
  bool joins_documents_ = false;
  /// No name occurs twice, so a file whose keys another tool has sorted reads the same.
  bool ignores_order_ = false;
};

}  // namespace

Result<std::vector<FrameOrigin>> find_frame_origins(const SheetListing& sheet) {
  // Each name is searched for each tag and layer.
  constexpr std::size_t max_searched_bytes = std::size_t{1} << 30;
  std::size_t name_bytes = 0;
  for (const std::string& name : sheet.names) name_bytes += name.size() + 16;
  if (sheet.tags.size() + sheet.layers.size() > max_searched_bytes / name_bytes) {
    return Error(
        codes::over_limit, {},
        concat(sheet.tags.size() + sheet.layers.size(), " tags and layers exceed the limit for ",
               count_of(std::ssize(sheet.names), "frame")));
  }
  SheetNames with_tags = split_sheet_names(sheet.names, sheet.tags, sheet.layers);
  const bool is_default = with_tags.has_default_pattern;
  const Numbering by_tags(std::move(with_tags), sheet.tags);
  const std::size_t named = by_tags.count_named_tags();
  if (auto found = named > 0 ? by_tags.by_named_tags() : std::nullopt) return *std::move(found);
  Result<Origins> origins = Numbering(split_sheet_names(sheet.names, {}, sheet.layers), sheet.tags)
                                .by_numbers(sheet.tags_skip_empty_frames);
  // One tag's name may be a part of the title, if the sheet is the whole document.
  if (named == 0 || (named == 1 && !is_default && origins && origins->front().tag == nullptr))
    return origins;
  return by_tags.unclear("their names do not say where they lie in their tags");
}

}  // namespace asset::sprite_import
