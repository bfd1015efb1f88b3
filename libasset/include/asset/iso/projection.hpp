#pragma once

#include <asset/iso/depth_key.hpp>
#include <optional>

namespace asset {

class DepthTable;

struct PickedCell {
  Point cell;
  bool on_top = true;  ///< False on the cliff below it.
  friend constexpr bool operator==(const PickedCell&, const PickedCell&) = default;
};

/// Between the world and the screen's pixels, before any camera. The world's origin lies at pixel
/// (0, 0), and one step of height lifts a thing by half a tile's height.
struct Projection {
  Orientation orientation = Orientation::isometric;
  Size tile{64, 32};

  [[nodiscard]] Vec2 to_screen(Vec2 position, float height = 0) const noexcept;
  /// The position that shows at `pixel` when it is at `height`.
  [[nodiscard]] Vec2 to_world(Vec2 pixel, float height = 0) const noexcept;
  /// The cell that shows at `pixel`, each being a solid column. Those on the table's rim reach down
  /// to height 0. Takes time in proportion to the range of heights.
  [[nodiscard]] std::optional<PickedCell> pick(const DepthTable& table, Vec2 pixel) const noexcept;
};

}  // namespace asset
