#include "pipeline/sprites/export/flat_clips.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <numeric>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "sprite/passes.hpp"

namespace asset {
namespace {

void add_pass(const Manifest& atlas, const Clip& clip, const Passes& passes, std::uint32_t pass,
              FlatClip& flat) {
  for (std::uint32_t step = passes.first_step(pass); step <= passes.last_step(); ++step) {
    for (const Marker& marker : clip.markers) {
      if (marker.frame == passes.index(pass, step))
        flat.markers.push_back({marker.name, static_cast<std::uint32_t>(flat.steps.size())});
    }
    const ClipFrame& entry = passes.frame(pass, step);
    const Frame& frame = atlas.frames[static_cast<std::size_t>(entry.frame)];
    flat.steps.push_back({&frame, entry.duration_us, anchor_of(frame, &clip),
                          stated_anchor(frame, clip).has_value()});
  }
}

// Stops soon after there are more steps than `room`.
FlatClip flatten(const Manifest& atlas, const Clip& clip, std::size_t track, Repeats repeats,
                 std::int64_t room) {
  const auto& direction = clip.tracks[track].direction;
  FlatClip flat{direction ? concat(clip.name, '_', to_string(*direction)) : clip.name};
  const Passes passes(clip, track);
  const bool bounces = passes.first_step(1) != 0;
  add_pass(atlas, clip, passes, 0, flat);
  if (passes.endless()) {
    if (!bounces) return flat;
    // The way back ends on the frame with which the next round starts.
    add_pass(atlas, clip, passes, 1, flat);
    flat.steps.pop_back();
    std::erase_if(flat.markers,
                  [&](const Marker& each) { return each.frame >= flat.steps.size(); });
  } else if (!bounces && repeats == Repeats::counted) {
    flat.plays = passes.last_pass() + 1;
  } else {
    flat.plays = 1;
    for (std::uint32_t pass = 1; pass <= passes.last_pass() && std::ssize(flat.steps) <= room;
         ++pass)
      add_pass(atlas, clip, passes, pass, flat);
  }
  return flat;
}

}  // namespace

std::vector<FlatClip> flat_clips(const ExportSource& source, Repeats repeats, LogSink& log) {
  std::vector<FlatClip> clips;
  std::set<std::string> names;
  std::int64_t room = limits::frames;
  for (const Clip& clip : source.atlas.clips) {
    for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
      FlatClip flat = flatten(source.atlas, clip, track, repeats, room);
      room -= std::ssize(flat.steps);
      if (room < 0) {
        log.error(codes::over_limit, source.place,
                  concat("with the repeats of ", in_quotes(clip.name),
                         " written out, the clips exceed the limit of ", limits::frames, " frames"),
                  "repeat it less often, or let it loop");
        return clips;
      }
      if (names.insert(flat.name).second) {
        clips.push_back(std::move(flat));
      } else {
        log.error(
            codes::names_collide, source.place,
            concat(in_quotes(flat.name), " would name both a clip and a direction of another"));
      }
    }
  }
  return clips;
}

std::vector<std::optional<Vec2>> stated_anchors_by_frame(const Manifest& atlas) {
  std::vector<std::optional<Vec2>> anchors;
  anchors.reserve(atlas.frames.size());
  for (const Frame& frame : atlas.frames) anchors.push_back(frame.anchor);
  for (auto clip = atlas.clips.rbegin(); clip != atlas.clips.rend(); ++clip) {
    for (const ClipTrack& track : clip->tracks) {
      for (const ClipFrame& entry : track.frames) {
        const auto id = static_cast<std::size_t>(entry.frame);
        anchors[id] = stated_anchor(atlas.frames[id], *clip);
      }
    }
  }
  return anchors;
}

std::vector<Vec2> anchors_by_frame(const Manifest& atlas) {
  std::vector<Vec2> anchors;
  for (const std::optional<Vec2>& stated : stated_anchors_by_frame(atlas))
    anchors.push_back(stated.value_or(anchor_of(atlas.frames[anchors.size()])));
  return anchors;
}

std::vector<std::size_t> frames_in_natural_order(const Manifest& atlas) {
  std::vector<std::size_t> ids(atlas.frames.size());
  std::iota(ids.begin(), ids.end(), std::size_t{0});
  std::ranges::sort(ids, [&](std::size_t a, std::size_t b) {
    return natural_less(atlas.frames[a].name, atlas.frames[b].name);
  });
  return ids;
}

Insets margins_of(const Frame& frame) {
  const Rect texels = frame.trimmed_rect();
  return {texels.x, texels.y, frame.size.width - texels.right(),
          frame.size.height - texels.bottom()};
}

}  // namespace asset
