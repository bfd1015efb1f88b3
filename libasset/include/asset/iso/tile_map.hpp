#pragma once

#include <asset/iso/depth_table.hpp>
#include <asset/iso/draw_order.hpp>
#include <asset/iso/map_parts.hpp>
#include <asset/sprite/atlas.hpp>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace asset {

struct MapData;

/// A baked map and its depth tables. A `layer` argument must be a valid index into `layers()`.
/// Moving the map keeps references to its parts valid.
class TileMap {
 public:
  /// A map that was moved from may only be assigned to or destroyed.
  TileMap(TileMap&&) noexcept;
  TileMap& operator=(TileMap&&) noexcept;
  ~TileMap();

  [[nodiscard]] const MapInfo& info() const noexcept;
  [[nodiscard]] std::span<const MapLayer> layers() const noexcept;
  /// Returns the first layer with that name or `group/name`. The error suggests a similar name.
  [[nodiscard]] Result<std::size_t> find_layer(std::string_view name) const;
  /// Sorted by id.
  [[nodiscard]] std::span<const MapTile> tiles() const noexcept;
  /// Null for 0, and for an id that the map does not have.
  [[nodiscard]] const MapTile* find_tile(std::uint32_t id) const noexcept;
  /// Empty for a map without art. Maps that share an atlas need to load it only once.
  [[nodiscard]] const std::filesystem::path& atlas_path() const noexcept;
  /// Returns the path of the file that the text of a file property names.
  [[nodiscard]] std::filesystem::path file_path(std::string_view property_text) const;
  /// Fails if the atlas's manifest is missing, or was not baked with this map.
  [[nodiscard]] Result<void> check_atlas(const LoadOptions& options = {}) const;
  /// Checks the map's atlas, and loads it.
  [[nodiscard]] Result<LoadedAtlas> load_atlas(const LoadOptions& options = {}) const;

  /// Returns an empty cell where there is no tile, and outside the map.
  [[nodiscard]] MapCell cell(std::size_t layer, Point cell) const noexcept;
  /// Returns the chunks in which a layer has or had cells, row by row. Multiply by
  /// `info().chunk_tiles` to get a chunk's first cell.
  [[nodiscard]] std::vector<Point> chunks(std::size_t layer) const;
  /// Returns the tile in a cell, with its properties and collision shapes, or null.
  [[nodiscard]] const MapTile* tile_at(std::size_t layer, Point cell) const noexcept;
  /// Replaces `found` with the objects whose position or bounding box touches the cell.
  void objects_at(std::size_t layer, Point cell, std::vector<const MapObject*>& found) const;

  /// Fails for a layer without cells, an unknown tile, or a cell outside the layer's depth table.
  /// Allocates only for the first tile in a chunk.
  [[nodiscard]] Result<void> set_cell(std::size_t layer, Point cell, MapCell content);
  void set_layer_visible(std::size_t layer, bool visible) noexcept;
  /// `object` must be a valid index into the layer's `objects`.
  void set_object_visible(std::size_t layer, std::size_t object, bool visible) noexcept;

  /// Returns the table of the layer's depth layer, or the lowest table if it has none. Edits show
  /// in the next frame. Null only in a map without tile layers.
  [[nodiscard]] DepthTable* ground(std::size_t layer) noexcept;
  [[nodiscard]] const DepthTable* ground(std::size_t layer) const noexcept;

  /// The layer that actors are sorted into. A map always has one.
  [[nodiscard]] std::size_t actor_layer() const noexcept;
  /// Returns an actor on the actor layer's ground. `sprite` is its bounds relative to its feet.
  [[nodiscard]] Actor actor_at(Vec2 position, const RectF& sprite,
                               float radius = Actor::default_radius) const noexcept;

 private:
  friend class MapDrawer;
  friend Result<TileMap> load_map(const std::filesystem::path& path, const LoadOptions& options);
  explicit TileMap(std::unique_ptr<MapData> checked) noexcept;

  std::unique_ptr<MapData> data_;
};

/// Reads a `*.map.json` and the depth file that it names.
[[nodiscard]] Result<TileMap> load_map(const std::filesystem::path& path,
                                       const LoadOptions& options = {});

}  // namespace asset
