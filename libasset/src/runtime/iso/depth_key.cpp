#include <asset/iso/depth_key.hpp>
#include <cmath>

#include "iso/grid.hpp"

namespace asset {
namespace {

std::uint32_t packed_key(std::int32_t q, std::int32_t height, std::int32_t layer) {
  const std::int32_t row = q - 16 * std::clamp(height, -max_height, max_height) + (1 << 21);
  const std::int32_t plane = std::clamp(layer, -max_depth_layer, max_depth_layer) + 512;
  return static_cast<std::uint32_t>(plane) << 22 | static_cast<std::uint32_t>(row);
}

}  // namespace

std::int32_t depth_sixteenths(Vec2 position, Orientation orientation) noexcept {
  const double across = orientation == Orientation::isometric ? clamp_to_domain(position.x) : 0;
  const double depth = 16 * (across + clamp_to_domain(position.y));
  return static_cast<std::int32_t>(depth + std::copysign(0.5, depth));
}

std::uint32_t depth_key(Vec2 position, std::int32_t height, std::int32_t layer,
                        Orientation orientation) noexcept {
  return packed_key(depth_sixteenths(position, orientation), height, layer);
}

std::uint32_t depth_key_fixed(FixedVec2 position, std::int32_t height, std::int32_t layer,
                              Orientation orientation) noexcept {
  constexpr std::int32_t limit = max_world_coordinate << 16;
  constexpr std::int64_t sixteenth = 1 << 12;
  std::int64_t depth = std::clamp(position.y, -limit, limit);
  if (orientation == Orientation::isometric) depth += std::clamp(position.x, -limit, limit);
  depth += depth < 0 ? -sixteenth / 2 : sixteenth / 2;
  return packed_key(static_cast<std::int32_t>(depth / sixteenth), height, layer);
}

Point cell_of(Vec2 position) noexcept {
  return {static_cast<std::int32_t>(std::floor(clamp_to_domain(position.x))),
          static_cast<std::int32_t>(std::floor(clamp_to_domain(position.y)))};
}

Rect cells_under(Vec2 position, float radius) noexcept {
  const float reach = std::max(0.0F, radius - contact_tolerance);
  const Point first = cell_of({position.x - reach, position.y - reach});
  const Point end = cell_of({std::ceil(position.x + reach), std::ceil(position.y + reach)});
  return rect_at(first, {std::max(1, end.x - first.x), std::max(1, end.y - first.y)});
}

}  // namespace asset
