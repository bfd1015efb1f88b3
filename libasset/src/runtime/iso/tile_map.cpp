#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>
#include <asset/iso/tile_map.hpp>

#include "core/inflate.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "iso/map_data.hpp"

namespace asset {

const MapCell* ChunkedCells::chunk_around(Point cell) const noexcept {
  const auto* cells = chunks_.find(chunk_of(cell, chunk_tiles_));
  return cells != nullptr ? cells->data() : nullptr;
}

void ChunkedCells::set(Point cell, MapCell content) {
  if (chunk_around(cell) == nullptr) {
    if (content == MapCell{}) return;
    added_.push_back(chunk_of(cell, chunk_tiles_));
  }
  const std::size_t count = static_cast<std::size_t>(chunk_tiles_) * chunk_tiles_;
  chunks_.get_or_add(chunk_of(cell, chunk_tiles_), count)[index_in_chunk(cell, chunk_tiles_)] =
      content;
  lowest_offset_ = std::min<std::int32_t>(lowest_offset_, content.height_offset);
  highest_offset_ = std::max<std::int32_t>(highest_offset_, content.height_offset);
}

Result<Bytes> read_linked(const LinkedFile& file, const LoadOptions& options) {
  ASSET_TRY(Bytes bytes, options.files != nullptr ? options.files->read(file.path)
                                                  : DiskFileReader().read(file.path));
  if (!options.verify_checksums || !file.crc32 || crc32_of(bytes) == *file.crc32) return bytes;
  // Version control may have changed its line endings.
  Bytes plain = bytes;
  std::erase(plain, std::byte{'\r'});
  if (crc32_of(plain) == *file.crc32) return bytes;
  return Error(
      codes::checksum_mismatch, {to_utf8(file.path)},
      concat("the file has the crc32 ", crc32_of(bytes), ", but its map states ", *file.crc32),
      "bake the map again, or turn checksums off if the change is meant");
}

const MapTile* tile_by_id(std::span<const MapTile> tiles, std::uint32_t id) noexcept {
  const auto found = std::partition_point(tiles.begin(), tiles.end(),
                                          [id](const MapTile& tile) { return tile.id < id; });
  return found != tiles.end() && found->id == id ? &*found : nullptr;
}

Result<std::size_t> layer_by_name(std::span<const MapLayer> layers, std::string_view name) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].name == name) return i;
  }
  std::vector<std::string_view> names;
  for (const MapLayer& layer : layers) {
    if (concat(layer.group, '/', layer.name) == name) return names.size();
    names.push_back(layer.name);
  }
  const std::string nearest = suggest(name, names);
  return Error(codes::unknown_layer, {}, "no layer is named " + in_quotes(name),
               nearest.empty() ? "the layers are " + join(names, ", ") : nearest);
}

TileMap::TileMap(std::unique_ptr<MapData> checked) noexcept : data_(std::move(checked)) {}
TileMap::TileMap(TileMap&&) noexcept = default;
TileMap& TileMap::operator=(TileMap&&) noexcept = default;
TileMap::~TileMap() = default;

const MapInfo& TileMap::info() const noexcept { return data_->info; }
std::span<const MapLayer> TileMap::layers() const noexcept { return data_->layers; }
std::span<const MapTile> TileMap::tiles() const noexcept { return data_->tiles; }
const std::filesystem::path& TileMap::atlas_path() const noexcept { return data_->atlas.path; }
std::size_t TileMap::actor_layer() const noexcept { return data_->actor_layer; }
DepthTable* TileMap::ground(std::size_t layer) noexcept { return data_->contents[layer].ground; }

const DepthTable* TileMap::ground(std::size_t layer) const noexcept {
  return data_->contents[layer].ground;
}

std::filesystem::path TileMap::file_path(std::string_view property_text) const {
  return normal_path(data_->source_folder / path_from_utf8(property_text));
}

Result<std::size_t> TileMap::find_layer(std::string_view name) const {
  return layer_by_name(layers(), name);
}

const MapTile* TileMap::find_tile(std::uint32_t id) const noexcept {
  return tile_by_id(tiles(), id);
}

Result<void> TileMap::check_atlas(const LoadOptions& options) const {
  if (!atlas_path().empty()) ASSET_CHECK(read_linked(data_->atlas, options));
  return {};
}

Result<LoadedAtlas> TileMap::load_atlas(const LoadOptions& options) const {
  if (atlas_path().empty()) return LoadedAtlas{};
  ASSET_CHECK(check_atlas(options));
  return asset::load_atlas(atlas_path(), options);
}

MapCell TileMap::cell(std::size_t layer, Point cell) const noexcept {
  const MapCell* chunk = data_->contents[layer].cells.chunk_around(cell);
  return chunk != nullptr ? chunk[index_in_chunk(cell, info().chunk_tiles)] : MapCell{};
}

std::vector<Point> TileMap::chunks(std::size_t layer) const {
  std::vector<Point> sorted = data_->contents[layer].cells.chunks();
  sort_row_by_row(sorted);
  return sorted;
}

const MapTile* TileMap::tile_at(std::size_t layer, Point cell) const noexcept {
  if (layers()[layer].kind != LayerKind::tiles) return nullptr;
  return find_tile(this->cell(layer, cell).tile);
}

void TileMap::objects_at(std::size_t layer, Point cell,
                         std::vector<const MapObject*>& found) const {
  found.clear();
  const std::vector<Rect>& bounds = data_->contents[layer].object_cells;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    if (holds(bounds[i], cell)) found.push_back(&layers()[layer].objects[i]);
  }
}

Result<void> TileMap::set_cell(std::size_t layer, Point cell, MapCell content) {
  const MapLayer& target = layers()[layer];
  if (target.kind != LayerKind::tiles && target.kind != LayerKind::data) {
    return Error(codes::unknown_layer, {},
                 concat("the layer ", in_quotes(target.name), " has no cells"));
  }
  if (target.kind == LayerKind::tiles) {
    if (content.tile != 0 && find_tile(content.tile) == nullptr)
      return Error(codes::unknown_tile, {}, concat("the map has no tile ", content.tile));
    if (!ground(layer)->covers(cell)) {
      return Error(codes::cell_not_covered, {},
                   concat("cell (", cell.x, ", ", cell.y, ") is outside the cells ",
                          ground(layer)->covered(), " of the layer ", in_quotes(target.name)));
    }
  }
  data_->contents[layer].cells.set(cell, content);
  return {};
}

void TileMap::set_layer_visible(std::size_t layer, bool visible) noexcept {
  data_->layers[layer].visible = visible;
}

void TileMap::set_object_visible(std::size_t layer, std::size_t object, bool visible) noexcept {
  data_->layers[layer].objects[object].visible = visible;
}

Actor TileMap::actor_at(Vec2 position, const RectF& sprite, float radius) const noexcept {
  const MapLayer& layer = layers()[actor_layer()];
  const DepthTable* table = ground(actor_layer());
  const std::int32_t height =
      table != nullptr ? info().projection.height_under(*table, position, radius) : 0;
  const Vec2 feet =
      info().projection.to_screen(position, static_cast<float>(height)) + layer.offset;
  return {position, radius, height, layer.depth_layer, feet, moved(sprite, feet)};
}

}  // namespace asset
