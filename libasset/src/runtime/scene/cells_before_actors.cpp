#include "scene/cells_before_actors.hpp"

#include <algorithm>

#include "core/merge_sort.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

bool in_cell_order(const CellsBeforeActors::Entry& a, const CellsBeforeActors::Entry& b) {
  return std::pair(a.cell.y, a.cell.x) < std::pair(b.cell.y, b.cell.x);
}

}  // namespace

void CellsBeforeActors::gather(const MapData& map, const DepthSorter& sorter,
                               std::span<const Actor> actors) {
  entries_.clear();
  const Projection& projection = map.info.projection;
  const DepthTable* ground = map.contents[map.actor_layer].ground;
  if (ground == nullptr || projection.orientation != Orientation::isometric) return;
  // Only there does a cell's tip reach between two others that one footprint can cover.
  const bool flat_tops = projection.hex_axis == StaggerAxis::x;
  if (!flat_tops && ground->lowest_bound() == ground->highest_bound()) return;
  // So that where actors stand does not decide when memory is allocated.
  entries_.reserve(3 * actors.size() * 2);  // Twice, for the sort.
  for (const Actor& actor : actors) {
    const Point own = projection.cell_at(actor.position);
    for_each_cell(intersection({own.x - 1, own.y - 1, 3, 3}, ground->covered()), [&](Point cell) {
      const std::int32_t height = ground->height_at(cell);
      const Vec2 nearer = cell_center(cell) - actor.position;
      if (nearer.x + nearer.y <= 0) return;
      // An actor that a crowd has moved further on stays there.
      const Point beyond{cell.x + 1, cell.y + (flat_tops ? 1 : 0)};
      if (actor.z > sorter.tile_z(cell, height, actor.layer, false) &&
          actor.z < sorter.tile_z(beyond, -max_height, actor.layer, true))
        entries_.push_back({cell, actor});
    });
  }
  merge_sort(entries_, in_cell_order);
}

std::span<const CellsBeforeActors::Entry> CellsBeforeActors::at(Point cell) const noexcept {
  const Entry* const all = entries_.data();
  const auto [first, end] =
      std::equal_range(all, all + entries_.size(), Entry{cell}, in_cell_order);
  return {first, end};
}

}  // namespace asset
