#pragma once

#include <asset/iso/depth_key.hpp>
#include <optional>

namespace asset {

class DepthTable;

struct PickedCell {
  Point cell;
  bool on_top = true;  ///< False if the pixel is on the cliff below the cell.
  friend constexpr bool operator==(const PickedCell&, const PickedCell&) = default;
};

/// Converts between world units and screen pixels, without a camera. The world's origin lies at
/// pixel (0, 0), and one step of height is half a tile's height on the screen.
struct Projection {
  Orientation orientation = Orientation::isometric;
  Size tile{64, 32};

  [[nodiscard]] Vec2 to_screen(Vec2 position, float height = 0) const noexcept;
  /// Returns the position at `height` that is drawn at `pixel`.
  [[nodiscard]] Vec2 to_world(Vec2 pixel, float height = 0) const noexcept;
  /// Returns the cell that is visible at `pixel`, treating each cell as a solid column. Columns on
  /// the table's edge end at height 0. The time is proportional to the range of heights.
  [[nodiscard]] std::optional<PickedCell> pick(const DepthTable& table, Vec2 pixel) const noexcept;
};

}  // namespace asset
