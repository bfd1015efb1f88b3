#include "sprite/manifest_fields.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/sprite/codes.hpp>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

constexpr auto max_coordinate = static_cast<float>(limits::image_side);

void read_markers(JsonValue list, Clip& clip) {
  std::size_t shortest = limits::frames;
  for (const ClipTrack& track : clip.tracks) shortest = std::min(shortest, track.frames.size());
  for (const JsonValue marker : list.items()) {
    if (!marker.expect_object()) continue;
    const auto name = marker.require("name").string();
    const auto frame = marker.require("frame").integer<std::uint32_t>(0, limits::frames);
    if (!name || !frame) continue;
    if (*frame >= shortest && shortest != 0) {
      marker.report(codes::clip_invalid,
                    concat("the marker ", in_quotes(*name), " is on frame ", *frame,
                           ", but the clip's frames are 0 to ", shortest - 1),
                    "move it to one of them");
    }
    clip.markers.push_back({std::string(*name), *frame});
  }
  sort_by_key(clip.markers, [](const Marker& marker) { return marker.frame; });
}

}  // namespace

std::optional<Vec2> read_vec2(JsonValue value) {
  const auto pair = value.tuple<float, 2>(-max_coordinate, max_coordinate);
  return pair ? std::optional(Vec2{(*pair)[0], (*pair)[1]}) : std::nullopt;
}

std::optional<std::int64_t> read_duration_us(JsonValue milliseconds) {
  const auto value = milliseconds.number(0.001, limits::frame_duration_us / 1000.0);
  return value ? std::optional<std::int64_t>(std::llround(*value * 1000)) : std::nullopt;
}

std::optional<Direction> read_direction_key(JsonValue member) {
  const auto direction = parse_direction(member.key());
  if (!direction) {
    member.report(codes::json_unknown_key, "unknown direction " + in_quotes(member.key()),
                  "the directions are " + join(direction_names, ", "));
  }
  return direction;
}

std::optional<FrameId> read_frame_name(JsonValue value, const std::vector<Frame>& frames,
                                       std::size_t likely) {
  const auto name = value.string();
  if (!name) return std::nullopt;
  if (likely < frames.size() && frames[likely].name == *name) return static_cast<FrameId>(likely);
  if (const auto index = find_by_name(frames, *name)) return FrameId{*index};
  value.report(codes::unknown_frame, "no frame is named " + in_quotes(*name),
               suggest_name(frames, *name));
  return std::nullopt;
}

void read_frame_geometry(JsonValue object, Frame& frame) {
  if (const auto sides = object["nineSlice"].tuple<std::int32_t, 4>(0, limits::image_side)) {
    frame.nine_slice = Insets{(*sides)[0], (*sides)[1], (*sides)[2], (*sides)[3]};
  }
  for (const JsonValue member : object["boxes"].members()) {
    const auto box = member.tuple<float, 4>(-max_coordinate, max_coordinate);
    if (!box) continue;
    const auto [x, y, width, height] = *box;
    if (width < 0 || height < 0) {
      member.report(codes::json_bad_value, concat("the box is ", width, " x ", height, " px"),
                    "write it as x, y, width, height");
    }
    set_by_name(frame.boxes, {std::string(member.key()), {x, y, width, height}});
  }
  for (const JsonValue member : object["points"].members()) {
    if (const auto point = read_vec2(member)) {
      set_by_name(frame.points, {std::string(member.key()), *point});
    }
  }
}

std::string nine_slice_fault(const Insets& borders, Size canvas) {
  const Size needed{borders.left + borders.right, borders.top + borders.bottom};
  if (needed.width <= canvas.width && needed.height <= canvas.height) return {};
  return concat("the nine-slice borders need ", needed, " px, but the frame is ", canvas, " px");
}

void read_clip_playback(JsonValue object, Clip& clip) {
  if (const auto mode = object["mode"].choice(clip_mode_names)) {
    clip.mode = static_cast<ClipMode>(*mode);
  }
  clip.reverse = object["reverse"].boolean().value_or(clip.reverse);
  clip.repeat =
      object["repeat"].integer<std::uint32_t>(0, limits::clip_repeats).value_or(clip.repeat);
  read_markers(object["markers"], clip);
}

}  // namespace asset
