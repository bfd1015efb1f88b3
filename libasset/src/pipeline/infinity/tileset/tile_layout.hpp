#pragma once

#include <asset/infinity/wed.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace asset {

/// Says which tiles are neighbours. An area is a stack of planes over one grid: the primary tiles,
/// the secondary tiles, and each further animation frame. A tile's *home* is the first cell that
/// shows it. A tile that no cell shows is *loose*.
class TileLayout {
 public:
  static constexpr int primary_plane = 0;
  static constexpr int secondary_plane = 1;  ///< Plane 1 + k is frame k.

  /// Every tile is loose.
  explicit TileLayout(std::uint32_t tile_count) : homes_(tile_count) {}
  /// Tile numbers from `tile_count` up are treated as empty cells.
  TileLayout(const infinity::WedOverlay& overlay, std::uint32_t tile_count);
  /// All tiles in file order.
  TileLayout(std::int32_t columns, std::uint32_t tile_count);

  /// In cells.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::uint32_t tile_count() const {
    return static_cast<std::uint32_t>(homes_.size());
  }
  [[nodiscard]] std::optional<std::uint32_t> tile_at(int plane, Point cell) const;

  struct Home {
    int plane = 0;
    Point cell;
    friend bool operator==(const Home&, const Home&) = default;
  };
  [[nodiscard]] const std::optional<Home>& home_of(std::uint32_t tile) const {
    return homes_[tile];
  }
  /// Returns the tile whose home is this cell.
  [[nodiscard]] std::optional<std::uint32_t> tile_with_home(int plane, Point cell) const;
  /// Returns, by plane, the tiles whose home is on it, in ascending order.
  [[nodiscard]] std::map<int, std::vector<std::uint32_t>> tiles_by_home_plane() const;
  [[nodiscard]] std::vector<std::uint32_t> loose_tiles() const;

  /// A tile's neighbour. Along an axis with no neighbour, `step` is 0 and the tile's own edge is
  /// repeated.
  struct Neighbour {
    std::uint32_t tile;
    Point step;
  };
  /// `step` is -1, 0 or 1 along each axis.
  [[nodiscard]] Neighbour neighbour(std::uint32_t tile, Point step) const;

 private:
  struct Cell {
    std::vector<std::uint32_t> frames;
    std::optional<std::uint32_t> secondary;
  };
  void find_homes();

  Size size_;
  std::vector<Cell> cells_;
  std::vector<std::optional<Home>> homes_;
};

/// The eight steps to a neighbour, corners first.
inline constexpr Point neighbour_steps[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1},
                                            {-1, 0},  {1, 0},  {0, -1}, {0, 1}};

/// Returns the bounding rectangle. Requires at least one cell.
[[nodiscard]] Rect bounds_of(std::span<const Point> cells);

}  // namespace asset
