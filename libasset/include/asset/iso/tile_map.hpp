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

/// A baked map and its depth tables. A layer is named by its position in `layers()`, which every
/// call requires to be valid. Moving the map keeps references to its parts valid.
class TileMap {
 public:
  /// A map that was moved from may only be assigned to or destroyed.
  TileMap(TileMap&&) noexcept;
  TileMap& operator=(TileMap&&) noexcept;
  ~TileMap();

  [[nodiscard]] const MapInfo& info() const noexcept;
  [[nodiscard]] std::span<const MapLayer> layers() const noexcept;
  /// The first of that name, or of that `group/name`. The error suggests a name.
  [[nodiscard]] Result<std::size_t> find_layer(std::string_view name) const;
  /// By rising id.
  [[nodiscard]] std::span<const MapTile> tiles() const noexcept;
  /// Null for 0, and for an id that the map does not have.
  [[nodiscard]] const MapTile* find_tile(std::uint32_t id) const noexcept;
  /// Empty for a map without art. Maps that share an atlas need to load it only once.
  [[nodiscard]] const std::filesystem::path& atlas_path() const noexcept;
  /// Also refuses an atlas that was not baked with this map.
  [[nodiscard]] Result<LoadedAtlas> load_atlas(const LoadOptions& options = {}) const;

  /// Empty where there is nothing, also outside the map.
  [[nodiscard]] MapCell cell(std::size_t layer, Point cell) const noexcept;
  /// Returns the chunks in which a layer has or had cells, row by row. Multiply by
  /// `info().chunk_tiles` to get a chunk's first cell.
  [[nodiscard]] std::vector<Point> chunks(std::size_t layer) const;
  /// The tile in a cell, with its properties and collision shapes; null if there is none.
  [[nodiscard]] const MapTile* tile_at(std::size_t layer, Point cell) const noexcept;
  /// Replaces `found` with the objects whose position or whose points' bounds lie in the cell.
  void objects_at(std::size_t layer, Point cell, std::vector<const MapObject*>& found) const;

  /// Refuses a layer without cells, an unknown tile, and a cell that the layer's table does not
  /// cover. Allocates only for the first tile in a chunk.
  [[nodiscard]] Result<void> set_cell(std::size_t layer, Point cell, MapCell content);
  void set_layer_visible(std::size_t layer, bool visible) noexcept;
  /// Requires a position in the layer's `objects`.
  void set_object_visible(std::size_t layer, std::size_t object, bool visible) noexcept;

  /// The heights that a layer's tiles and objects stand on: those of its depth layer, or failing
  /// that of the lowest. Edits show in the next frame. Null only in a map without tile layers.
  [[nodiscard]] DepthTable* ground(std::size_t layer) noexcept;
  [[nodiscard]] const DepthTable* ground(std::size_t layer) const noexcept;

  /// The layer that actors are sorted into. A map always has one.
  [[nodiscard]] std::size_t actor_layer() const noexcept;
  /// An actor on that layer's ground. `sprite` is the pixels that it covers, from its feet.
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
