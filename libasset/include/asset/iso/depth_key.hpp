#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>

namespace asset {

/// A world unit is one tile, and the centre of cell (x, y) is (x + 0.5, y + 0.5).
enum class Orientation : std::uint8_t {
  isometric,   ///< x runs down to the right and y down to the left; depth grows with x + y.
  orthogonal,  ///< x runs right and y down; depth grows with y.
};

// The domain of the key. Each bound holds on both sides of zero.
inline constexpr std::int32_t max_world_coordinate = 32767;
inline constexpr std::int32_t max_height = 2047;
inline constexpr std::int32_t max_depth_layer = 511;

/// A position in 16.16 fixed point.
struct FixedVec2 {
  std::int32_t x = 0;
  std::int32_t y = 0;
};

/// `(layer + 512) << 22 | (round(16 * (x + y)) - 16 * height + 2^21)`, with ties away from zero.
/// Saturates outside the domain, and takes NaN as the low bound.
///
/// The key is a screen row, not a distance: draw stepped terrain by `draw_order.hpp`.
[[nodiscard]] std::uint32_t depth_key(Vec2 position, std::int32_t height, std::int32_t layer = 0,
                                      Orientation orientation = Orientation::isometric) noexcept;
/// The same in integers alone. The two agree on every cell's centre.
[[nodiscard]] std::uint32_t depth_key_fixed(
    FixedVec2 position, std::int32_t height, std::int32_t layer = 0,
    Orientation orientation = Orientation::isometric) noexcept;

[[nodiscard]] constexpr Vec2 cell_center(Point cell) noexcept {
  return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
}
/// The cell that holds a position. Saturates as the key does.
[[nodiscard]] Point cell_of(Vec2 position) noexcept;

}  // namespace asset
