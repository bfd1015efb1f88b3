#include <algorithm>
#include <asset/sprite/clip.hpp>

#include "sprite/manifest_fields.hpp"

namespace asset {

std::string_view to_string(ClipMode mode) noexcept {
  return clip_mode_names[static_cast<std::size_t>(mode)];
}

std::string_view to_string(Direction direction) noexcept {
  return direction_names[static_cast<std::size_t>(direction)];
}

std::optional<Direction> parse_direction(std::string_view name) noexcept {
  const auto found = std::find(direction_names.begin(), direction_names.end(), name);
  if (found == direction_names.end()) return std::nullopt;
  return static_cast<Direction>(found - direction_names.begin());
}

}  // namespace asset
