#pragma once

#include <asset/iso/depth_key.hpp>
#include <optional>
#include <span>

namespace asset {

class DepthTable;

struct PickedCell {
  Point cell;
  bool on_top = true;  ///< False if the pixel is on the cliff below the cell.
  friend constexpr bool operator==(const PickedCell&, const PickedCell&) = default;
};

/// With `x`, every other column is shifted down. With `y`, every other row is shifted right.
enum class StaggerAxis : std::uint8_t { none, x, y };

/// Converts between world units and screen pixels, without a camera. The world's origin lies at
/// pixel (0, 0), and one step of height is half a tile's height on the screen.
struct Projection {
  Orientation orientation = Orientation::isometric;
  Size tile{64, 32};
  /// Makes the cells of an isometric map hexagons, in axial coordinates. Those of the axis `x` have
  /// flat tops, and those of `y` pointed ones.
  StaggerAxis hex_axis = StaggerAxis::none;
  std::int32_t hex_side = 0;  ///< The length in pixels of the two sides along `hex_axis`.
  /// Makes an orthogonal map oblique: each row moves right by x pixels, and each column down by y.
  Point skew{};

  [[nodiscard]] constexpr bool is_hexagonal() const noexcept {
    return hex_axis != StaggerAxis::none;
  }

  [[nodiscard]] Vec2 to_screen(Vec2 position, float height = 0) const noexcept;
  /// Returns the position at `height` that is drawn at `pixel`.
  [[nodiscard]] Vec2 to_world(Vec2 pixel, float height = 0) const noexcept;
  /// Returns the cell that is visible at `pixel`, treating each cell as a solid column. Columns on
  /// the table's edge end at height 0. The time is proportional to the range of heights.
  [[nodiscard]] std::optional<PickedCell> pick(const DepthTable& table, Vec2 pixel) const noexcept;

  /// Returns the cell that contains a position. Equals `cell_of`, unless the cells are hexagons.
  [[nodiscard]] Point cell_at(Vec2 position) const noexcept;
  /// Returns the offsets from a cell to the four or six that share a side with it, clockwise.
  [[nodiscard]] std::span<const Point> neighbors() const noexcept;
  /// Returns the greatest height under a footprint, which is a cell scaled by `2 * radius`.
  [[nodiscard]] std::int32_t height_under(const DepthTable& table, Vec2 position,
                                          float radius) const noexcept;
};

/// Converts between the columns and rows that the map editor shows and the map's cells. They differ
/// in staggered and hexagonal maps, and in maps that were moved when they were baked.
struct EditorGrid {
  StaggerAxis axis = StaggerAxis::none;
  bool even = false;  ///< The even columns or rows are shifted, and not the odd ones.
  Point origin{};     ///< The map's cell for the editor's (0, 0).

  [[nodiscard]] Point to_map(Point editor_cell) const noexcept;
  [[nodiscard]] Point to_editor(Point cell) const noexcept;
  friend constexpr bool operator==(const EditorGrid&, const EditorGrid&) = default;
};

}  // namespace asset
