#pragma once

#include <asset/sprite/frame.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

/// A clip's index in its atlas, whose clips are sorted bytewise by name.
enum class ClipId : std::uint32_t {};

enum class ClipMode : std::uint8_t {
  once,  ///< Holds its last frame.
  loop,
  pingpong,  ///< There and back; the end frames are not doubled.
};

/// Compass directions on the screen, clockwise from straight up.
enum class Direction : std::uint8_t {
  n,
  nne,
  ne,
  ene,
  e,
  ese,
  se,
  sse,
  s,
  ssw,
  sw,
  wsw,
  w,
  wnw,
  nw,
  nnw
};
inline constexpr int direction_count = 16;

[[nodiscard]] std::string_view to_string(ClipMode mode) noexcept;
[[nodiscard]] std::string_view to_string(Direction direction) noexcept;
[[nodiscard]] std::optional<Direction> parse_direction(std::string_view name) noexcept;

struct ClipFrame {
  FrameId frame{};
  std::int64_t duration_us = 0;  ///< At least 1.
};

/// A clip's frames for one direction; never empty.
struct ClipTrack {
  std::optional<Direction> direction;  ///< None when the clip has no art per direction.
  std::vector<ClipFrame> frames;
};

/// Fires as playback enters its frame.
struct Marker {
  std::string name;
  std::uint32_t frame = 0;  ///< An index that is valid in every track.
};

struct Clip {
  std::string name;
  ClipMode mode = ClipMode::loop;
  bool reverse = false;  ///< Starts from the last frame.
  /// Passes after which it ends; each way of a ping-pong is one. With 0, `once` makes one pass and
  /// the others never end.
  std::uint32_t repeat = 0;
  std::optional<Vec2> anchor;
  std::vector<ClipTrack> tracks;  ///< One, or one per direction in clockwise order.
  std::vector<Marker> markers;    ///< Sorted by frame.
};

/// The canvas point that is drawn at a sprite's position: the frame's own anchor, else that of
/// `clip` (which may be null), else the bottom centre.
[[nodiscard]] inline Vec2 anchor_of(const Frame& frame, const Clip* clip = nullptr) noexcept {
  if (frame.anchor) return *frame.anchor;
  if (clip != nullptr && clip->anchor) return *clip->anchor;
  return {static_cast<float>(frame.size.width) / 2, static_cast<float>(frame.size.height)};
}

}  // namespace asset
