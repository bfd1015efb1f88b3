#pragma once

#include "core/limits.hpp"
#include "pipeline/maps/import/source_world.hpp"
#include "pipeline/maps/ldtk/ldtk_tilesets.hpp"

namespace asset::ldtk {

/// What the levels of a project share.
struct Project {
  Project(JsonDocument parsed, const MapImportOptions& import_options, Job& import_job);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project() = default;

  // These return an absent value for an unknown uid.
  [[nodiscard]] JsonValue layer_definition(JsonValue uid) const;
  [[nodiscard]] JsonValue entity_definition(JsonValue uid) const;

  JsonDocument document;
  JsonValue root;
  std::filesystem::path folder;
  MapImportOptions options;
  Job& job;
  Tilesets tilesets;
  std::map<std::int32_t, JsonValue> layers;
  std::map<std::int32_t, JsonValue> entities;
  std::int32_t cell_px = 1;  ///< The side of a cell, in every map.
  /// The names of worlds and levels.
  std::map<std::string, std::string> names_by_iid;
  /// The pictures of entities that repeat their tile, by the name of their frame.
  std::map<std::string, SharedPicture> repeated_pictures;
  std::int64_t repeated_pixels_left = limits::image_pixels / 4;
};

/// A level while it is read.
struct Level {
  Project& project;
  SourceMap map{};
  LevelTiles tiles{project.tilesets, map};
  Size size_px{};
  std::uint32_t next_object_id = 1;

  /// Converts pixels to cells.
  [[nodiscard]] Vec2 to_cells(Vec2 pixels) const {
    const auto side = static_cast<float>(project.cell_px);
    return {pixels.x / side, pixels.y / side};
  }
  SourceLayer& add_layer(MapLayer layer, JsonValue entry) {
    return map.layers.emplace_back(SourceLayer{std::move(layer), entry.place()});
  }
};

/// Returns the project's worlds. Their maps are valid only if no error has been reported.
[[nodiscard]] Result<std::vector<SourceWorld>> import_project(JsonDocument document,
                                                              const MapImportOptions& options,
                                                              Job& job);

/// `entry` is a level in the project's file, whose layers may be in a file of its own.
[[nodiscard]] Result<SourceMap> import_level(Project& project, JsonValue entry);

// The parts of a level. `layer` has the settings that all kinds of layer share.

void add_background(Level& level, JsonValue entry);
void add_tile_layers(Level& level, JsonValue entry, const MapLayer& layer);
void add_entity_layer(Level& level, JsonValue entry, MapLayer layer);
/// The fields of a level or an entity. Points are in cells of `grid_px`, from `offset` in pixels.
[[nodiscard]] Properties read_fields(Level& level, JsonValue owner, std::int32_t grid_px,
                                     Vec2 offset);

/// Returns `size` pixels that repeat a frame, starting at its pixel `phase`. The frame's `borders`
/// stay at the edges, as in a nine-slice.
[[nodiscard]] SharedPicture repeat_frame(const SourceFrame& frame, Size size, const Insets& borders,
                                         Point phase = {});

}  // namespace asset::ldtk
