#include "pipeline/sprites/pack/load/stated_clip.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/sprites/pack/load/find_clips.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/manifest_fields.hpp"

namespace asset {
namespace {

std::optional<std::pair<std::uint32_t, std::uint32_t>> parse_range(std::string_view text) {
  const auto ends = split(text, '-');
  const auto first = parse_number<std::uint32_t>(ends.front());
  const auto last = parse_number<std::uint32_t>(ends.back());
  if (ends.size() > 2 || !first || !last) return std::nullopt;
  return std::pair(*first, *last);
}

std::vector<std::uint32_t> frames_in_range(std::pair<std::uint32_t, std::uint32_t> range,
                                           JsonValue reference, const StatedClip& stated,
                                           const SpriteSet& set) {
  const std::vector<std::uint32_t>& own = *stated.own_frames;
  // Cells that `names` dropped leave gaps, so on a single sheet a number is the cell's index.
  const bool one_sheet = !own.empty() && set.sprites[own.front()].cell &&
                         set.sprites[own.front()].file == set.sprites[own.back()].file;
  std::vector<std::uint32_t> ids;
  for (std::uint32_t number = range.first;; number += range.first < range.second ? 1 : -1) {
    const auto at = one_sheet ? std::partition_point(
                                    own.begin(), own.end(),
                                    [&](std::uint32_t id) { return set.sprites[id].cell < number; })
                              : own.begin() + std::min<std::ptrdiff_t>(number, std::ssize(own));
    if (at == own.end() || (one_sheet && set.sprites[*at].cell != number)) {
      reference.report(codes::unknown_frame,
                       concat("this input has no frame ", number, ": it has ",
                              count_of(std::ssize(own), "frame"), ", counted from 0"),
                       "correct the number, or the grid");
      return {};
    }
    ids.push_back(*at);
    if (number == range.second) return ids;
  }
}

std::vector<std::uint32_t> frames_named(JsonValue reference, const StatedClip& stated,
                                        const SpriteSet& set) {
  if (stated.input_failed) return {};
  if (stated.own_frames != nullptr && reference.kind() == JsonKind::number) {
    const auto number = reference.integer<std::uint32_t>(0, limits::frames);
    return number ? frames_in_range({*number, *number}, reference, stated, set)
                  : std::vector<std::uint32_t>();
  }
  const auto name = reference.string();
  if (!name) return {};
  if (stated.own_frames == nullptr) return set.resolve(*name, reference);
  if (const auto range = parse_range(*name)) return frames_in_range(*range, reference, stated, set);
  const std::string_view prefix =
      std::string_view(stated.name)
          .substr(0, stated.name.size() -
                         std::min(stated.name.size(), to_nfc(stated.entry.key()).size()));
  return set.resolve(concat(prefix, *name), reference);
}

// A duration of 0 means the clip's default. Returns no frames if any is missing.
std::vector<ClipFrame> read_track(JsonValue list, const StatedClip& stated, const SpriteSet& set) {
  std::vector<ClipFrame> track;
  bool complete = true;
  const auto add = [&](JsonValue item) {
    const bool is_object = item.kind() == JsonKind::object;
    item.refuse_unknown_keys({"frame", "durationMs"});
    const std::int64_t duration_us = read_duration_us(item["durationMs"]).value_or(0);
    const auto ids = frames_named(is_object ? item.require("frame") : item, stated, set);
    complete = complete && !ids.empty();
    for (const std::uint32_t id : ids) {
      if (std::ssize(track) <= limits::frames) track.push_back({FrameId{id}, duration_us});
    }
  };
  if (list.kind() != JsonKind::array) {
    add(list);
  } else {
    if (list.items().empty()) list.report(codes::clip_invalid, "the clip has no frames");
    for (const JsonValue item : list.items()) add(item);
  }
  if (std::ssize(track) > limits::frames)
    list.report(codes::over_limit,
                concat("the clip exceeds the limit of ", limits::frames, " frames"));
  return complete ? track : std::vector<ClipFrame>();
}

std::vector<ClipTrack> read_tracks(const StatedClip& stated, const SpriteSet& set) {
  std::vector<ClipTrack> tracks;
  const JsonValue frames = stated.entry["frames"];
  if (const JsonValue directions = stated.entry["directions"]) {
    for (const JsonValue member : directions.members())
      tracks.push_back({read_direction_key(member), read_track(member, stated, set)});
    std::sort(tracks.begin(), tracks.end(),
              [](const ClipTrack& a, const ClipTrack& b) { return a.direction < b.direction; });
    if (tracks.empty() || frames)
      stated.entry.report(codes::clip_invalid,
                          "a clip needs either frames or at least one direction");
  } else if (frames) {
    tracks.push_back({std::nullopt, read_track(frames, stated, set)});
  } else if (!stated.input_failed) {
    tracks.emplace_back();
    for (const std::uint32_t id : *stated.own_frames) {
      if (!set.sprites[id].sequence_name.empty()) tracks.front().frames.push_back({FrameId{id}, 0});
    }
    if (tracks.front().frames.empty())
      stated.entry.report(codes::clip_invalid, "the clip has no frames: its input gives none");
  }
  return tracks;
}

/// The `durationMs` or `fps` of an entry.
class StatedTiming {
 public:
  explicit StatedTiming(JsonValue entry) : durations_(entry["durationMs"]) {
    const auto fps = entry["fps"].number(0.001, 1000);
    if (durations_ && fps)
      entry.report(codes::clip_invalid, "the clip has both durationMs and fps", "keep one");
    if (fps) all_us_ = frame_duration_us(*fps);
    if (durations_.kind() == JsonKind::array) {
      for (const JsonValue item : durations_.items())
        each_us_.push_back(read_duration_us(item).value_or(1));
    } else if (durations_) {
      all_us_ = read_duration_us(durations_).value_or(0);
    }
  }

  /// Skips the frames that `keep` marks. Errors call the clip `subject`.
  void apply(Clip& clip, const std::vector<bool>& keep, std::string_view subject) const {
    std::size_t index = 0;
    for (ClipTrack& track : clip.tracks) {
      if (durations_.kind() == JsonKind::array && !track.frames.empty() &&
          each_us_.size() != track.frames.size()) {
        durations_.report(codes::clip_invalid,
                          concat(subject, " has ", count_of(std::ssize(track.frames), "frame"),
                                 ", but ", count_of(std::ssize(each_us_), "duration")),
                          "give one for each frame, or one number for all");
      }
      for (std::size_t i = 0; i < track.frames.size(); ++i, ++index) {
        const std::int64_t stated_us = i < each_us_.size() ? each_us_[i] : all_us_;
        if (stated_us != 0 && !(index < keep.size() && keep[index]))
          track.frames[i].duration_us = stated_us;
      }
    }
  }

 private:
  JsonValue durations_;
  std::vector<std::int64_t> each_us_;
  std::int64_t all_us_ = 0;
};

void refuse_unknown_clip_keys(JsonValue entry) {
  entry.refuse_unknown_keys({"frames", "directions", "mode", "reverse", "repeat", "fps",
                             "durationMs", "anchor", "markers"});
  if (const JsonValue markers = entry["markers"]; markers.kind() == JsonKind::array) {
    for (const JsonValue marker : markers.items()) marker.refuse_unknown_keys({"name", "frame"});
  }
}

void add_markers(std::span<const Marker> markers, JsonValue place, Clip& clip) {
  std::size_t length = SIZE_MAX;
  for (const ClipTrack& track : clip.tracks) length = std::min(length, track.frames.size());
  for (const Marker& marker : markers) {
    if (marker.frame >= length) {
      place.report(codes::clip_invalid,
                   concat("the marker ", in_quotes(marker.name), " is on frame ", marker.frame,
                          ", but the frames of ", in_quotes(clip.name), " are 0 to ", length - 1),
                   "move it to one of them, or narrow the glob");
    }
    clip.markers.push_back(marker);
  }
  std::ranges::stable_sort(clip.markers, {}, &Marker::frame);
}

// A clip has one anchor in pixels, so a fraction must come to the same point in all its frames.
void set_clip_anchor(const StatedAnchor& anchor, JsonValue place, const SpriteSet& set,
                     Clip& clip) {
  clip.anchor = anchor.on(set.first_sprite(clip).source_size);
  for (const ClipTrack& track : clip.tracks) {
    for (const ClipFrame& entry : track.frames) {
      if (anchor.on(set.sprites[static_cast<std::size_t>(entry.frame)].source_size) == clip.anchor)
        continue;
      return place.report(codes::clip_invalid,
                          concat("the frames of ", in_quotes(clip.name),
                                 " differ in size, so this is not one point"),
                          "give pixels, or give this anchor to the input or in \"frames\"");
    }
  }
}

}  // namespace

void apply_clip_glob(JsonValue glob, std::span<Clip* const> clips, const OwnEntries& own_entries,
                     const SpriteSet& set) {
  refuse_unknown_clip_keys(glob);
  const StatedTiming timing(glob);
  Clip playback;
  read_clip_playback(glob, playback);
  const std::optional<StatedAnchor> anchor = read_anchor(glob["anchor"]);
  for (Clip* clip : clips) {
    const auto found = own_entries.find(clip->name);
    const OwnEntry* own = found != own_entries.end() ? &found->second : nullptr;
    const auto states = [&](std::string_view key) { return own != nullptr && own->entry[key]; };
    if (glob["mode"] && !states("mode")) clip->mode = playback.mode;
    if (glob["reverse"] && !states("reverse")) clip->reverse = playback.reverse;
    if (glob["repeat"] && !states("repeat")) clip->repeat = playback.repeat;
    if (anchor && !states("anchor")) set_clip_anchor(*anchor, glob["anchor"], set, *clip);
    if (!states("fps") && !states("durationMs")) {
      timing.apply(*clip, own != nullptr ? own->timed_frames : std::vector<bool>(),
                   "the clip " + in_quotes(clip->name));
    }
    add_markers(playback.markers, glob["markers"], *clip);
  }
}

std::optional<Clip> read_stated_clip(const StatedClip& stated, const Clip* found,
                                     const SpriteSet& set, OwnEntry& own) {
  refuse_unknown_clip_keys(stated.entry);
  Clip clip{stated.name};
  if (stated.has_own_frames()) {
    clip.tracks = read_tracks(stated, set);
    for (ClipTrack& track : clip.tracks) {
      for (auto& [frame, duration_us] : track.frames) {
        own.timed_frames.push_back(duration_us != 0);
        if (duration_us == 0)
          duration_us = frame_duration_us(set.sprites[static_cast<std::size_t>(frame)], stated.fps);
      }
    }
  } else if (found != nullptr) {
    clip = *found;
    clip.name = stated.name;
  }
  StatedTiming(stated.entry).apply(clip, own.timed_frames, "the clip");
  read_clip_playback(stated.entry, clip);
  const std::optional<StatedAnchor> anchor = read_anchor(stated.entry["anchor"]);
  const auto is_empty = [](const ClipTrack& track) { return track.frames.empty(); };
  if (clip.tracks.empty() || std::any_of(clip.tracks.begin(), clip.tracks.end(), is_empty))
    return std::nullopt;
  if (anchor) set_clip_anchor(*anchor, stated.entry["anchor"], set, clip);
  return clip;
}

}  // namespace asset
