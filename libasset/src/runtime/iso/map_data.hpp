#pragma once

#include <asset/iso/tile_map.hpp>

#include "iso/chunk_map.hpp"

namespace asset {

/// The cells of a layer. Empty chunks are not stored.
class ChunkedCells {
 public:
  explicit ChunkedCells(std::int32_t chunk_tiles) : chunk_tiles_(chunk_tiles) {}

  /// The chunk that holds `cell`, row by row; null when it has never had a tile.
  [[nodiscard]] const MapCell* chunk_around(Point cell) const noexcept;
  /// In the order in which they were added.
  [[nodiscard]] const std::vector<Point>& chunks() const noexcept { return added_; }
  void set(Point cell, MapCell content);

  // Bounds of all height offsets ever set.
  [[nodiscard]] std::int32_t lowest_offset() const noexcept { return lowest_offset_; }
  [[nodiscard]] std::int32_t highest_offset() const noexcept { return highest_offset_; }

 private:
  std::int32_t chunk_tiles_;
  ChunkMap<std::vector<MapCell>> chunks_;
  std::vector<Point> added_;
  std::int32_t lowest_offset_ = 0;
  std::int32_t highest_offset_ = 0;
};

/// A file that a map names.
struct LinkedFile {
  std::filesystem::path path;
  std::optional<std::uint32_t> crc32;
};

struct MapData {
  struct LayerContent {
    ChunkedCells cells;
    DepthTable* ground = nullptr;
    std::vector<Rect> object_cells{};  ///< For each object.
  };

  MapInfo info;
  std::vector<MapTile> tiles;
  std::vector<MapLayer> layers;
  std::vector<LayerContent> contents;  ///< For each layer.
  std::vector<DepthTable> tables;
  std::size_t actor_layer = 0;
  LinkedFile atlas;
  std::filesystem::path source_folder;
};

/// Fails if the file's checksum is wrong, unless `options` turn the check off.
[[nodiscard]] Result<Bytes> read_linked(const LinkedFile& file, const LoadOptions& options);

/// Requires tiles sorted by id.
[[nodiscard]] const MapTile* tile_by_id(std::span<const MapTile> tiles, std::uint32_t id) noexcept;

/// Returns the index of the first layer with that name or `group/name`.
[[nodiscard]] Result<std::size_t> layer_by_name(std::span<const MapLayer> layers,
                                                std::string_view name);

}  // namespace asset
