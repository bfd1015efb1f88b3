#pragma once

#include <asset/infinity/wed.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace asset {

/// Says which tiles are neighbours. An area is a stack of planes over one grid: its primary tiles,
/// the same with secondary tiles, and each further frame of its animations. A tile's home is the
/// first place that shows it; one without a home is loose.
class TileLayout {
 public:
  static constexpr int primary_plane = 0;
  static constexpr int secondary_plane = 1;  ///< Plane 1 + k is frame k.

  /// Every tile is loose.
  explicit TileLayout(std::uint32_t tile_count) : homes_(tile_count) {}
  /// Tile numbers from `tile_count` up count as no tile.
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
  /// The tile whose home this is.
  [[nodiscard]] std::optional<std::uint32_t> resident(int plane, Point cell) const;
  /// The tiles at home on each plane that has any, rising.
  [[nodiscard]] std::map<int, std::vector<std::uint32_t>> residents() const;
  [[nodiscard]] std::vector<std::uint32_t> loose_tiles() const;

  /// What lies next to a tile. Along an axis on which there is no neighbour, `step` is 0 and the
  /// tile's edge stands in.
  struct Beside {
    std::uint32_t tile;
    Point step;
  };
  /// `step` is -1, 0 or 1 along each axis.
  [[nodiscard]] Beside beside(std::uint32_t tile, Point step) const;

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

/// The least rectangle that holds `cells`, of which there must be one.
[[nodiscard]] Rect bounds_of(std::span<const Point> cells);

}  // namespace asset
