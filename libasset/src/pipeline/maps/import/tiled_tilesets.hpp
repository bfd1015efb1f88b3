#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/read/xml.hpp"
#include "pipeline/maps/import/source_map.hpp"
#include "pipeline/maps/import/tiled_values.hpp"

namespace asset {

/// Reads a map's tilesets into its tiles. A file that cannot be read is an error once one of its
/// tiles is used, and otherwise only a warning.
class TiledTilesets {
 public:
  struct Tileset {
    std::string name{};
    std::filesystem::path file{};  ///< Empty if it is embedded in the map.
    std::optional<Vec2> anchor{};  ///< The alignment of its objects.
    bool keeps_aspect = false;
  };
  /// What an object takes from its tile.
  struct Inheritance {
    NamedValues values{};  ///< Without the defaults of the tile's class.
    Vec2 size{};           ///< Of the tile's own picture.
    Vec2 centering{};      ///< The part of the tile's offset that centres it in a cell.
  };

  TiledTilesets(SourceMap& map, Size cell, TiledValues& values, Job& job)
      : map_(map), cell_(cell), values_(values), job_(job) {}

  /// Takes a map's `tileset` element.
  void add(XmlValue reference);
  /// The first id of the tileset that a template names, which is added if the map lacks it.
  [[nodiscard]] std::uint32_t first_id_for_template(XmlValue reference);

  /// Marks a tile as used. Null when there is none; that is reported once, as a fault of `user`.
  [[nodiscard]] const SourceTile* use(std::uint32_t id, const Place& place,
                                      const std::function<std::string()>& user);
  /// A tile's id within its tileset, whose image is not needed for that.
  [[nodiscard]] std::optional<std::uint32_t> local_id(std::uint32_t id, const Place& place,
                                                      const std::function<std::string()>& user);
  // These require a tile that `use` has returned.
  [[nodiscard]] const Inheritance& inheritance_of(std::uint32_t id) const {
    return inheritances_.at(id);
  }
  [[nodiscard]] const Tileset& tileset_of(std::uint32_t id) const;

  /// The picture of an `image` element, with its colour key applied.
  [[nodiscard]] Result<std::shared_ptr<const SourcePicture>> picture_of(XmlValue image);

  void warn_of_unused_failures();

 private:
  struct Failure {
    Error error;
    bool whole_tileset;
    bool reported = false;
  };
  using Tiles = std::map<std::uint32_t, SourceTile>;

  void add_at(std::uint32_t first_id, XmlValue reference);
  void read(std::uint32_t first_id, XmlValue element, Tileset& tileset);
  void describe_tileset(XmlValue element, const std::string& name);
  void describe_tile(XmlValue entry, SourceTile& source, NamedValues& stated);
  [[nodiscard]] Result<void> cut_sheet(std::uint32_t first_id, XmlValue element,
                                       const std::string& name, Tiles& tiles);
  [[nodiscard]] Result<SourceTile> tile_of_image(std::uint32_t id, XmlValue entry,
                                                 std::string name);
  [[nodiscard]] Failure* failure_of(std::uint32_t id);

  SourceMap& map_;
  Size cell_;
  TiledValues& values_;
  Job& job_;
  std::map<std::uint32_t, Tileset> tilesets_;  // By first id.
  std::map<std::uint32_t, Failure> failures_;  // By the id of the tile, or the tileset's first.
  std::map<std::uint32_t, Inheritance> inheritances_;
  std::set<std::uint32_t> reported_ids_;
  std::map<std::string, std::shared_ptr<const SourcePicture>> pictures_;
  std::int64_t tiles_cut_ = 0;  // From all sheets, as many tilesets may name one.
};

}  // namespace asset
