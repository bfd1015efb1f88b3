#include "pipeline/sprites/import/aseprite_timeline.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "sprite/named_list.hpp"

namespace asset::sprite_import {
namespace {

const SliceKey* key_at(const AsepriteSlice& slice, std::uint32_t number) {
  auto after = slice.keys.upper_bound(number);
  if (after == slice.keys.begin()) return nullptr;
  const SliceKey& key = (--after)->second;
  return key.bounds.empty() ? nullptr : &key;
}

Insets borders_of(const SliceKey& key) {
  return {key.centre->x, key.centre->y, key.bounds.width - key.centre->right(),
          key.bounds.height - key.centre->bottom()};
}

ImportedFrame cut_slice(const ImportedFrame& whole, const SliceKey& key, std::string name) {
  ImportedFrame part{{.name = std::move(name), .size = key.bounds.size()}, {}, whole.duration_us};
  if (key.centre) part.frame.nine_slice = borders_of(key);
  if (key.pivot) part.frame.anchor = as_vec2(*key.pivot);
  const Point corner = whole.frame.offset;
  const Rect shared = intersection(key.bounds, rect_at(corner, whole.pixels.size()));
  if (shared.empty()) return part;
  part.pixels =
      crop(whole.pixels, rect_at({shared.x - corner.x, shared.y - corner.y}, shared.size()));
  part.frame.offset = {shared.x - key.bounds.x, shared.y - key.bounds.y};
  return part;
}

bool names_the_anchor(std::string_view name) {
  return equal_in_any_case(name, "anchor") || equal_in_any_case(name, "pivot") ||
         equal_in_any_case(name, "origin");
}

// A slice keeps the time of the frames where it is hidden.
Result<void> add_slice_sprites(const ImportedFrame& whole, std::uint32_t number,
                               std::span<const AsepriteSlice> slices, Strip& strip,
                               Import& import) {
  if (!strip.frames.try_emplace(number).second) return {};
  strip.slices.resize(slices.size());
  for (std::size_t i = 0; i < slices.size(); ++i) {
    ASSET_CHECK(import.count_entries(entries_of_name(slices[i].name)));
    Strip& own = strip.slices[i];
    own.name = name_below(strip.name, slices[i].name);
    const SliceKey* key = key_at(slices[i], number);
    if (key == nullptr && strip.is_still) continue;
    Result<FrameId> id = FrameId{};
    if (key == nullptr) {
      id = import.blank_frame();
    } else {
      ImportedFrame part =
          cut_slice(whole, *key, strip.is_still ? own.name : concat(own.name, '/', number));
      // Numbered slices of a still play as numbered images do.
      part.may_join_by_name = strip.is_still;
      if (strip.is_still) part.duration_us = 0;
      id = import.add_frame(std::move(part));
    }
    if (!id) return id.error();
    own.frames[number] = {*id, whole.duration_us};
  }
  return {};
}

// `strip` gives the markers, and `source` the frames.
void add_tag_clip(const Strip& strip, const Strip& source, const AsepriteTag& tag, Import& import) {
  if (import.clips_are_full()) return;
  const auto own = source.frames_of_tags.find(&tag);
  std::vector<ClipFrame> frames;
  std::vector<std::uint32_t> numbers;
  for (auto at = source.frames.lower_bound(tag.from);
       at != source.frames.end() && at->first <= tag.to; ++at) {
    const bool has_copy = own != source.frames_of_tags.end() && own->second.contains(at->first);
    frames.push_back(has_copy ? own->second.at(at->first) : at->second);
    numbers.push_back(at->first);
  }
  if (frames.empty() || frames.size() <= tag.to - tag.from) {
    // Each layer or slice repeats the warning.
    if (const Result<void> counted = import.count_entries(16 * entries_of_name(tag.name)); !counted)
      return counted.error().write_to(import.log);
    import.log.warning(codes::import_clip_broken, tag.place,
                       concat("the tag ", in_quotes(tag.name), " covers frames ", tag.from, " to ",
                              tag.to, ", of which the file has ", frames.size()));
    // If other tags were exported and this one was not, its frames here are only theirs.
    if (frames.empty() || (!source.frames_of_tags.empty() && own == source.frames_of_tags.end()))
      return;
  }
  const auto last = static_cast<std::uint32_t>(frames.size() - 1);
  Clip clip = clip_of(name_below(source.name, tag.name), std::move(frames), tag.repeat);
  clip.reverse =
      tag.direction == TagDirection::reverse || tag.direction == TagDirection::pingpong_reverse;
  if (tag.direction >= TagDirection::pingpong) {
    clip.mode = ClipMode::pingpong;
    clip.repeat = tag.repeat;
  }
  // The marker of a frame that an export skipped goes to the next one.
  for (auto at = strip.markers.lower_bound(tag.from);
       at != strip.markers.end() && at->first <= tag.to; ++at) {
    const auto position = std::ranges::lower_bound(numbers, at->first) - numbers.begin();
    clip.markers.push_back({at->second, std::min(static_cast<std::uint32_t>(position), last)});
  }
  if (!tag.text.empty())
    clip.markers.insert(clip.markers.begin(), {tag.text, clip.reverse ? last : 0});
  import.add_clip(std::move(clip));
}

// Empty frames that an export left out matter only if a tag includes them.
void add_untagged_clip(const Strip& strip, const Strip& source, Import& import) {
  Strip whole{source.name};
  auto marker = strip.markers.begin();
  for (const auto& [number, frame] : source.frames) {
    const auto position = static_cast<std::uint32_t>(whole.frames.size());
    whole.frames[position] = frame;
    const bool is_last = whole.frames.size() == source.frames.size();
    for (; marker != strip.markers.end() && (marker->first <= number || is_last); ++marker)
      whole.markers.emplace(position, marker->second);
  }
  add_tag_clip(whole, whole, {"", 0, static_cast<std::uint32_t>(whole.frames.size() - 1)}, import);
}

}  // namespace

void name_slices(std::span<AsepriteSlice> slices, LogSink& log) {
  UniqueNames names("slice");
  for (AsepriteSlice& slice : slices)
    slice.name = names.claim(slice.name.empty() ? "slice" : slice.name, log);
}

Result<void> add_strip_frame(ImportedFrame frame, std::uint32_t number, const AsepriteTag* tag,
                             std::span<const AsepriteSlice> slices, Strip& strip, Import& import) {
  if (import.options.split_slices && !slices.empty())
    return add_slice_sprites(frame, number, slices, strip, import);
  const bool is_still = frame.frame.name == strip.name;
  std::vector<std::pair<const SliceKey*, std::string>> parts;
  std::vector<Vec2> pivots;
  for (const AsepriteSlice& slice : slices) {
    ASSET_CHECK(import.count_entries(entries_of_name(slice.name)));
    const SliceKey* key = key_at(slice, number);
    if (key == nullptr) continue;
    const Vec2 corner = as_vec2(key->bounds.origin());
    const Vec2 extent = as_vec2({key->bounds.width, key->bounds.height});
    set_by_name(frame.frame.boxes, {slice.name, {corner.x, corner.y, extent.x, extent.y}});
    const Vec2 pivot = corner + (key->pivot ? as_vec2(*key->pivot) : extent * 0.5F);
    if (names_the_anchor(slice.name)) frame.frame.anchor = pivot;
    if (key->pivot) set_by_name(frame.frame.points, {slice.name, pivot});
    if (key->centre && (key->bounds != rect_at({}, frame.frame.size) || frame.frame.nine_slice)) {
      const std::string name = name_below(strip.name, slice.name);
      parts.emplace_back(key, is_still ? name : concat(name, '/', number));
      continue;
    }
    if (key->centre) frame.frame.nine_slice = borders_of(*key);
    if (key->pivot) pivots.push_back(pivot);
  }
  // Counted over the document, so that the anchor does not jump when a slice is hidden.
  const auto with_pivot =
      std::count_if(slices.begin(), slices.end(), [](const AsepriteSlice& each) {
        return !each.keys.empty() && each.keys.begin()->second.pivot;
      });
  if (!frame.frame.anchor && with_pivot == 1 && !pivots.empty()) frame.frame.anchor = pivots[0];

  const std::int64_t duration_us = frame.duration_us;
  // Each part may be as large as the whole, so they are cut one at a time.
  const ImportedFrame whole = parts.empty() ? ImportedFrame{} : frame;
  ASSET_TRY(const FrameId id, import.add_frame(std::move(frame)));
  if (tag != nullptr) strip.frames_of_tags[tag][number] = {id, duration_us};
  if (!strip.frames.try_emplace(number, ClipFrame{id, duration_us}).second) return {};
  for (auto& [key, name] : parts) {
    ImportedFrame part = cut_slice(whole, *key, std::move(name));
    part.may_join_by_name = !is_still;
    ASSET_CHECK(import.add_frame(std::move(part)));
  }
  return {};
}

void add_strip_clips(const Strip& strip, std::span<const AsepriteTag> tags, Import& import) {
  for (const Strip& source :
       strip.slices.empty() ? std::span(&strip, 1) : std::span(strip.slices)) {
    if (source.frames.empty() || import.clips_are_full()) continue;
    for (const AsepriteTag& tag : tags) add_tag_clip(strip, source, tag, import);
    if (tags.empty() && (source.frames.size() > 1 || !strip.markers.empty()))
      add_untagged_clip(strip, source, import);
  }
  if (tags.empty()) return;
  for (const auto& marker : strip.markers) {
    if (std::none_of(tags.begin(), tags.end(), [&](const AsepriteTag& tag) {
          return tag.from <= marker.first && marker.first <= tag.to;
        })) {
      import.left_out({}, concat("the user data ", in_quotes(marker.second), " is left out: no tag",
                                 " covers frame ", marker.first));
    }
  }
}

}  // namespace asset::sprite_import
