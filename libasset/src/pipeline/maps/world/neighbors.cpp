#include "pipeline/maps/world/neighbors.hpp"

#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

// Where `other` lies, seen from `map`.
std::optional<WorldSide> side_of(const WorldMap& map, const WorldMap& other) {
  using enum WorldSide;
  const Rect& a = map.bounds;
  const Rect& b = other.bounds;
  if (b.x > a.right() || a.x > b.right() || b.y > a.bottom() || a.y > b.bottom()) return {};
  const int column = b.right() == a.x ? 0 : b.x == a.right() ? 2 : 1;
  const int row = b.bottom() == a.y ? 0 : b.y == a.bottom() ? 2 : 1;
  constexpr WorldSide sides[3][3] = {
      {north_west, north, north_east}, {west, overlapping, east}, {south_west, south, south_east}};
  const WorldSide side = sides[row][column];
  if (other.depth == map.depth) return side;
  if (side != overlapping || std::abs(other.depth - map.depth) > 1) return {};
  return other.depth > map.depth ? above : below;
}

}  // namespace

Result<void> find_neighbors(std::span<WorldMap> maps) {
  std::int64_t count = 0;
  for (WorldMap& map : maps) {
    for (std::size_t i = 0; i < maps.size(); ++i) {
      if (const auto side = side_of(map, maps[i]); side && &maps[i] != &map)
        map.neighbors.push_back({i, *side});
    }
    count += std::ssize(map.neighbors);
    if (count > max_world_neighbors) {
      return Error(codes::over_limit, {},
                   concat("the maps have more than ", max_world_neighbors, " neighbours in all"),
                   "move them apart");
    }
  }
  return {};
}

}  // namespace asset
