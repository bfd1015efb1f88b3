#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>

namespace asset {

/// A world unit is one tile, and the centre of cell (x, y) is (x + 0.5, y + 0.5).
enum class Orientation : std::uint8_t {
  isometric,   ///< x runs down to the right and y down to the left; depth grows with x + y.
  orthogonal,  ///< x runs right and y down; depth grows with y.
};

// The domain of the depth key. Each limit also applies to negative values.
inline constexpr std::int32_t max_world_coordinate = 32767;
inline constexpr std::int32_t max_height = 2047;
inline constexpr std::int32_t max_depth_layer = 511;

/// A position in 16.16 fixed point.
struct FixedVec2 {
  std::int32_t x = 0;
  std::int32_t y = 0;
};

/// `(layer + 512) << 22 | (round(16 * (x + y)) - 16 * height + 2^21)`, with ties away from zero.
/// Clamps values outside the domain, and treats NaN as the lowest value.
///
/// The key is a screen row, not a distance: to sort stepped terrain, use `draw_order.hpp`.
[[nodiscard]] std::uint32_t depth_key(Vec2 position, std::int32_t height, std::int32_t layer = 0,
                                      Orientation orientation = Orientation::isometric) noexcept;
/// `depth_key` in integer arithmetic. Both return the same key at every cell's centre.
[[nodiscard]] std::uint32_t depth_key_fixed(
    FixedVec2 position, std::int32_t height, std::int32_t layer = 0,
    Orientation orientation = Orientation::isometric) noexcept;

[[nodiscard]] constexpr Vec2 cell_center(Point cell) noexcept {
  return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
}
/// Returns the cell that contains a position, clamped to the key's domain.
[[nodiscard]] Point cell_of(Vec2 position) noexcept;

}  // namespace asset
