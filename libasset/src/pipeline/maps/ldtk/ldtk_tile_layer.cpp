// LDtk puts any number of tiles at any pixel, and a map's layer has one tile in a cell. So stacked
// tiles go in further layers, and those that fit no cell become tile objects above these.

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/ldtk/ldtk_project.hpp"

namespace asset::ldtk {
namespace {

constexpr std::size_t max_stacked_layers = 16;

struct PlacedTile {
  Point position;  // Of its top left, in the layer's pixels.
  std::uint32_t id;
  TileFlips flips;
  float opacity;
};

std::int32_t divide_down(std::int32_t a, std::int32_t b) { return a / b - (a % b < 0 ? 1 : 0); }

// Sorts tiles of one size into layers of cells and a list of objects, and keeps their order
// wherever they overlap.
class TileStacker {
 public:
  TileStacker(const Level& level, std::int32_t tile_px) : level_(level), tile_px_(tile_px) {}

  void add(const PlacedTile& tile) {
    const std::int32_t cell_px = level_.project.cell_px;
    const Rect& grid = level_.map.grid;
    const Point at = tile.position;
    const Point first{divide_down(at.x, tile_px_), divide_down(at.y, tile_px_)};
    const bool is_aligned = at.x % tile_px_ == 0 && at.y % tile_px_ == 0;
    // A tile larger than a cell is in the cell at its bottom left.
    const Point cell{divide_down(at.x, cell_px), divide_down(at.y + tile_px_, cell_px) - 1};
    std::size_t& stack = stacks_[{first.x, first.y}];
    const auto layers_allowed = static_cast<std::size_t>(limits::map_cells / grid.size().area());
    if (is_aligned && tile_px_ % cell_px == 0 && tile.opacity == 1 && holds(grid, cell) &&
        stack < std::min(max_stacked_layers, layers_allowed)) {
      if (stack == layers.size()) layers.emplace_back(static_cast<std::size_t>(grid.size().area()));
      layers[stack++][index_in(grid, cell)] = pack_tile(tile.id, tile.flips);
      return;
    }
    const Size covered{at.x % tile_px_ == 0 ? 1 : 2, at.y % tile_px_ == 0 ? 1 : 2};
    for_each_cell(rect_at(first, covered), [&](Point square) {
      stacks_[{square.x, square.y}] = max_stacked_layers;
    });
    const Vec2 size = to_vec2({tile_px_, tile_px_});
    MapObject& object = objects.emplace_back();
    object.shape = ObjectShape::tile;
    object.position = level_.to_cells(to_vec2({at.x, at.y}) + size * 0.5F);
    object.size = size;
    object.tile = tile.id;
    object.flips = tile.flips;
    object.anchor = {0.5F, 0.5F};
    object.opacity = tile.opacity;
  }

  std::vector<std::vector<std::uint32_t>> layers;
  std::vector<MapObject> objects;

 private:
  const Level& level_;
  std::int32_t tile_px_;
  // The tiles in each square of a tile's size. Under an object, a square counts as full.
  std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> stacks_;
};

void stack_tiles(Level& level, JsonValue entry, const Tileset& tileset, Vec2 offset,
                 TileStacker& stacker) {
  const std::int32_t side = tileset.tile_px;
  const JsonValue definition = level.project.layer_definition(entry["layerDefUid"]);
  // The pivot places a tile whose size is not the grid's. A flip mirrors it about its cell.
  const auto slack = static_cast<float>(pixels_of(entry.require("__gridSize"), side) - side);
  const Vec2 pivot{fraction_of(definition["tilePivotX"], 0),
                   fraction_of(definition["tilePivotY"], 0)};
  const auto shift = [&](float fraction, bool flipped) {
    return static_cast<std::int32_t>(std::lround(slack * (flipped ? 1 - fraction : fraction)));
  };
  for (const char* key : {"gridTiles", "autoLayerTiles"}) {
    for (const JsonValue tile : entry[key].items()) {
      if (!tile.expect_object()) return;
      if (!tile["px"] && tile["coordId"]) {
        return tile.report(codes::json_missing_key, "this tile is in the format before LDtk 0.5",
                           "open the project in LDtk and save it");
      }
      const auto at = point_of(tile.require("px"));
      const auto source = point_of(tile.require("src"));
      const auto bits = tile["f"] ? tile["f"].integer(0, 3) : 0;
      if (!at || !source || !bits) return;
      const TileFlips flips{(*bits & 1) != 0, (*bits & 2) != 0};
      const Point position{at->x + shift(pivot.x, flips.x), at->y + shift(pivot.y, flips.y)};
      // Rules also leave tiles around the level, which the editor does not show.
      const Vec2 shown = to_vec2({position.x, position.y}) + offset;
      const auto length = static_cast<float>(side);
      if (!overlap({shown.x, shown.y, length, length}, level.map.info.page)) continue;
      stacker.add({position, level.tiles.use({&tileset, rect_at(*source, {side, side})}), flips,
                   fraction_of(tile["a"], 1)});
    }
  }
}

}  // namespace

void add_tile_layers(Level& level, JsonValue entry, const MapLayer& layer) {
  const Tilesets& tilesets = level.project.tilesets;
  const JsonValue definition = level.project.layer_definition(entry["layerDefUid"]);
  const Tileset* tileset = nullptr;
  for (const JsonValue uid : {entry["__tilesetDefUid"], entry["overrideTilesetUid"],
                              definition["tilesetDefUid"], definition["autoTilesetDefUid"]}) {
    if (tileset == nullptr) tileset = tilesets.find(uid);
  }
  const std::int32_t tile_px = tileset != nullptr ? tileset->tile_px : 1;
  TileStacker stacker(level, tile_px);
  if (tileset != nullptr) {
    stack_tiles(level, entry, *tileset, layer.offset, stacker);
  } else if (!entry["gridTiles"].items().empty()) {
    level.project.job.log.warning(
        codes::tile_undefined, entry.place(),
        concat("the layer ", in_quotes(layer.name), " has tiles but no tileset, so it is empty"),
        "give the layer a tileset");
  }

  std::size_t count = 0;
  const auto add_part = [&](LayerKind kind) -> SourceLayer& {
    MapLayer part = layer;
    part.kind = kind;
    if (count++ > 0) {
      part.name += concat('.', count);
      if (part.group.empty()) part.group = layer.name;
    }
    return level.add_layer(std::move(part), entry);
  };
  if (stacker.layers.empty() && stacker.objects.empty())
    stacker.layers.emplace_back(static_cast<std::size_t>(level.map.grid.size().area()));
  // The depth layer that baking gives to the first of them.
  const auto depth = std::ranges::count_if(level.map.layers, [](const SourceLayer& below) {
    return below.layer.kind != LayerKind::data;
  });
  for (std::vector<std::uint32_t>& cells : stacker.layers) {
    SourceLayer& source = add_part(LayerKind::tiles);
    source.cells = std::move(cells);
    // In one depth layer, a tile taller than a cell would cover a flat one that is stacked on it.
    if (tile_px == level.project.cell_px)
      source.stated_depth_layer = static_cast<std::int32_t>(depth);
  }
  if (!stacker.objects.empty())
    add_part(LayerKind::objects).layer.objects = std::move(stacker.objects);
}

}  // namespace asset::ldtk
