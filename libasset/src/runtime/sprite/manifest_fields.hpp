#pragma once

// The parts of the JSON that manifests and recipes have in common.

#include <array>
#include <asset/sprite/clip.hpp>
#include <asset/sprite/font.hpp>
#include <optional>
#include <string_view>

#include "core/json.hpp"

namespace asset {

inline constexpr std::array<std::string_view, 3> clip_mode_names{"once", "loop", "pingpong"};
inline constexpr std::array<std::string_view, direction_count> direction_names{
    "n", "nne", "ne", "ene", "e", "ese", "se", "sse",
    "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};

[[nodiscard]] std::optional<Vec2> read_vec2(JsonValue value);
/// Milliseconds, which may be fractional, as whole microseconds.
[[nodiscard]] std::optional<std::int64_t> read_duration_us(JsonValue milliseconds);
/// The direction that a member's key names.
[[nodiscard]] std::optional<Direction> read_direction_key(JsonValue member);

/// The frame that `value` names among `frames`, which are sorted. It tries `likely` first.
[[nodiscard]] std::optional<FrameId> read_frame_name(JsonValue value,
                                                     const std::vector<Frame>& frames,
                                                     std::size_t likely = 0);
[[nodiscard]] Font read_font(JsonValue object, const std::vector<Frame>& frames);

/// Reads `nineSlice`, `boxes` and `points` over what `frame` has.
void read_frame_geometry(JsonValue object, Frame& frame);
/// Why the borders do not fit the canvas; empty when they do.
[[nodiscard]] std::string nine_slice_fault(const Insets& borders, Size canvas);

/// Reads `mode`, `reverse`, `repeat` and `markers` over what `clip` has. Markers are
/// checked against its tracks, so those come first.
void read_clip_playback(JsonValue object, Clip& clip);

}  // namespace asset
