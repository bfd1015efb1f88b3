#include "pipeline/infinity/tileset/tile_layout.hpp"

namespace asset {

TileLayout::TileLayout(const infinity::WedOverlay& overlay, std::uint32_t tile_count)
    : size_(overlay.size), homes_(tile_count) {
  for (const infinity::WedCell& cell : overlay.cells)
    cells_.push_back({{cell.frames.begin(), cell.frames.end()}, cell.secondary});
  find_homes();
}

TileLayout::TileLayout(std::int32_t columns, std::uint32_t tile_count)
    : size_{columns, static_cast<std::int32_t>((tile_count + columns - 1) / columns)},
      cells_(size_.area()),
      homes_(tile_count) {
  for (std::uint32_t tile = 0; tile < tile_count; ++tile) cells_[tile].frames = {tile};
  find_homes();
}

void TileLayout::find_homes() {
  for (std::int32_t i = 0; i < std::ssize(cells_); ++i) {
    const auto offer = [&](std::uint32_t tile, int plane) {
      if (tile < homes_.size() && (!homes_[tile] || plane < homes_[tile]->plane))
        homes_[tile] = {plane, {i % size_.width, i / size_.width}};
    };
    const Cell& cell = cells_[i];
    for (int frame = 0; frame < std::ssize(cell.frames); ++frame)
      offer(cell.frames[frame], frame == 0 ? primary_plane : 1 + frame);
    if (cell.secondary) offer(*cell.secondary, secondary_plane);
  }
}

std::optional<std::uint32_t> TileLayout::tile_at(int plane, Point cell) const {
  if (!contains(rect_at({}, size_), rect_at(cell, {1, 1}))) return std::nullopt;
  const Cell& found = cells_[static_cast<std::size_t>(cell.y) * size_.width + cell.x];
  if (plane == secondary_plane && found.secondary && *found.secondary < homes_.size())
    return found.secondary;
  if (found.frames.empty()) return std::nullopt;
  const std::uint32_t tile = found.frames[std::max(0, plane - 1) % found.frames.size()];
  return tile < homes_.size() ? std::optional(tile) : std::nullopt;
}

std::optional<std::uint32_t> TileLayout::tile_with_home(int plane, Point cell) const {
  const auto tile = tile_at(plane, cell);
  return tile && homes_[*tile] == Home{plane, cell} ? tile : std::nullopt;
}

std::map<int, std::vector<std::uint32_t>> TileLayout::tiles_by_home_plane() const {
  std::map<int, std::vector<std::uint32_t>> by_plane;
  for (std::uint32_t tile = 0; tile < homes_.size(); ++tile) {
    if (homes_[tile]) by_plane[homes_[tile]->plane].push_back(tile);
  }
  return by_plane;
}

std::vector<std::uint32_t> TileLayout::loose_tiles() const {
  std::vector<std::uint32_t> loose;
  for (std::uint32_t tile = 0; tile < homes_.size(); ++tile) {
    if (!homes_[tile]) loose.push_back(tile);
  }
  return loose;
}

TileLayout::Neighbour TileLayout::neighbour(std::uint32_t tile, Point step) const {
  if (const auto& home = homes_[tile]) {
    for (const Point each : {step, Point{step.x, 0}, Point{0, step.y}}) {
      const auto found = tile_at(home->plane, {home->cell.x + each.x, home->cell.y + each.y});
      if (found && each != Point{}) return {*found, each};
    }
  }
  return {tile, {}};
}

Rect bounds_of(std::span<const Point> cells) {
  Point least = cells.front();
  Point most = cells.front();
  for (const Point cell : cells) {
    least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
    most = {std::max(most.x, cell.x), std::max(most.y, cell.y)};
  }
  return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

}  // namespace asset
