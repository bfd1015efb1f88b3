#include "pipeline/maps/bake/map_numbers.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <cmath>

#include "core/text.hpp"
#include "iso/formats.hpp"

namespace asset {
namespace {

// Leaves room for the sums that baking computes.
constexpr float max_source_number = max_map_number / 4;

bool is_in_range(Vec2 pair) {
  return std::abs(pair.x) <= max_source_number && std::abs(pair.y) <= max_source_number;
}

bool are_in_range(std::initializer_list<Vec2> pairs) {
  return std::ranges::all_of(pairs, is_in_range);
}

bool object_is_in_range(const MapObject& object) {
  return are_in_range({object.position, object.size, object.anchor}) &&
         std::ranges::all_of(object.points, is_in_range);
}

Error number_beyond_range(const Place& place, std::string_view owner) {
  return {codes::over_limit, place,
          concat("a place, size or factor of ", owner, " exceeds the limit of ",
                 static_cast<std::int64_t>(max_source_number))};
}

}  // namespace

Result<void> check_map_numbers(const SourceMap& map) {
  for (const auto& [id, source] : map.tiles) {
    const MapTile& tile = source.tile;
    if (!are_in_range({tile.size, tile.offset}) ||
        !std::ranges::all_of(tile.shapes, object_is_in_range))
      return number_beyond_range({}, concat("tile ", id));
  }
  for (const SourceLayer& source : map.layers) {
    const MapLayer& layer = source.layer;
    if (!are_in_range({layer.offset, layer.parallax, layer.parallax_pivot, layer.drift}))
      return number_beyond_range(source.place, "the layer " + in_quotes(layer.name));
    const auto object = std::ranges::find_if_not(layer.objects, object_is_in_range);
    if (object != layer.objects.end())
      return number_beyond_range(source.place, concat("object ", object->id));
  }
  const RectF& page = map.info.page;
  if (are_in_range({{page.x, page.y}, {page.width, page.height}, map.info.parallax_origin}))
    return {};
  return number_beyond_range({}, "the whole map");
}

}  // namespace asset
