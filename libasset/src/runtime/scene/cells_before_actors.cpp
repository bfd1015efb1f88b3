#include "scene/cells_before_actors.hpp"

#include <algorithm>

#include "iso/grid.hpp"

namespace asset {
namespace {

std::pair<std::int32_t, std::int32_t> cell_order(const CellsBeforeActors::Entry& entry) {
  return {entry.cell.y, entry.cell.x};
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
  entries_.reserve(3 * actors.size());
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
  std::ranges::sort(entries_, {}, cell_order);
}

std::span<const CellsBeforeActors::Entry> CellsBeforeActors::at(Point cell) const noexcept {
  const std::pair wanted(cell.y, cell.x);
  return {std::ranges::lower_bound(entries_, wanted, {}, cell_order),
          std::ranges::upper_bound(entries_, wanted, {}, cell_order)};
}

}  // namespace asset
