#pragma once

#include <asset/sprite/clip.hpp>

namespace asset {

[[nodiscard]] constexpr bool is_western(Direction direction) { return direction > Direction::s; }
[[nodiscard]] constexpr bool is_eastern(Direction direction) {
  return direction > Direction::n && direction < Direction::s;
}

/// A direction's name, or `left` or `right`.
[[nodiscard]] inline std::optional<Direction> parse_facing(std::string_view name) noexcept {
  return name == "left" ? Direction::w : name == "right" ? Direction::e : parse_direction(name);
}

}  // namespace asset
