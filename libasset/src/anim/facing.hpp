#pragma once

#include <asset/sprite/clip.hpp>
#include <cstddef>

namespace asset {

[[nodiscard]] constexpr bool is_western(Direction direction) { return direction > Direction::s; }
[[nodiscard]] constexpr bool is_eastern(Direction direction) {
  return direction > Direction::n && direction < Direction::s;
}

/// A direction's name, or `left` or `right`.
[[nodiscard]] std::optional<Direction> parse_facing(std::string_view name) noexcept;

struct TrackChoice {
  std::size_t track = 0;
  bool mirrored = false;
};

/// The art that shows `facing` best. `faced_west` settles what `facing` leaves open.
[[nodiscard]] TrackChoice track_for(const Clip& clip, Direction facing, bool faced_west) noexcept;

}  // namespace asset
