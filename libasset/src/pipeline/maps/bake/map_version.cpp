#include "pipeline/maps/bake/map_version.hpp"

#include <algorithm>

namespace asset {
namespace {

// The lists of version 1 hold only booleans, numbers and text.
bool has_nested_values(const Properties& properties) {
  return std::ranges::any_of(properties.lists, [](const PropertyList& list) {
    return std::ranges::any_of(list.values, [](const PropertyValue& value) {
      return !value.boolean().has_value() && !value.number() && !value.text();
    });
  });
}

bool object_needs_version_2(const MapObject& object) {
  return has_nested_values(object.properties);
}

bool tile_needs_version_2(const MapTile& tile) {
  return has_nested_values(tile.properties) ||
         std::ranges::any_of(tile.shapes, object_needs_version_2);
}

bool layer_needs_version_2(const MapLayer& layer) {
  return layer.blend != BlendMode::normal || layer.parallax_scale != 1 ||
         has_nested_values(layer.properties) ||
         std::ranges::any_of(layer.objects, object_needs_version_2);
}

}  // namespace

int lowest_map_version(const SourceMap& map) {
  const bool is_new = map.info.projection.is_hexagonal() || map.info.projection.skew != Point{} ||
                      has_nested_values(map.info.properties) ||
                      std::ranges::any_of(map.layers, layer_needs_version_2, &SourceLayer::layer) ||
                      std::ranges::any_of(map.tiles, [](const auto& each) {
                        return tile_needs_version_2(each.second.tile);
                      });
  return is_new ? 2 : 1;
}

}  // namespace asset
