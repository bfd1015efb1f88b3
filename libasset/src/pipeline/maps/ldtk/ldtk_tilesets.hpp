#pragma once

#include <map>

#include "pipeline/maps/import/import_map.hpp"
#include "pipeline/maps/ldtk/ldtk_json.hpp"

namespace asset::ldtk {

struct Tileset {
  std::string name;
  Place place;
  std::string image;  ///< Empty for the editor's own icons.
  std::int32_t tile_px = 1;
  std::int32_t spacing = 0;
  std::int32_t padding = 0;
  Size cells{};
  std::uint32_t first_id = 0;
  std::map<std::uint32_t, Properties> properties{};  ///< By the tile's id in the tileset.
};

/// A rectangle of a tileset's image.
struct TileRect {
  const Tileset* tileset;
  Rect rect;
};

using SharedPicture = std::shared_ptr<const SourcePicture>;

/// The tilesets and images of a project. As in Tiled, tile ids run on from one tileset to the next.
class Tilesets {
 public:
  Tilesets(JsonValue definitions, std::filesystem::path folder, Job& job);

  [[nodiscard]] const std::map<std::int32_t, Tileset>& by_uid() const { return by_uid_; }
  /// Null if there is none.
  [[nodiscard]] const Tileset* find(JsonValue uid) const;
  /// Returns nothing for null, and for a tileset that was deleted.
  [[nodiscard]] std::optional<TileRect> rect_of(JsonValue value) const;
  /// The first id after those of all tilesets.
  [[nodiscard]] std::uint32_t end_id() const { return end_id_; }

  /// Decodes each image once. Reports a failure once, with `severity`, and returns null.
  [[nodiscard]] SharedPicture image(const std::string& name, const Place& named_at,
                                    Severity severity);
  /// A frame of the tileset's image. It is blank if there is no image or it lies outside.
  [[nodiscard]] SourceFrame frame(const TileRect& tile, std::string name, Severity severity);

 private:
  struct LoadedImage {
    Result<std::shared_ptr<SourcePicture>> picture;
    Severity reported = Severity::debug;
    bool reported_outside = false;
  };

  std::filesystem::path folder_;
  Job& job_;
  std::map<std::int32_t, Tileset> by_uid_;
  std::uint32_t end_id_ = 1;
  std::map<std::string, LoadedImage> images_;
  SharedPicture blank_ = std::make_shared<SourcePicture>(SourcePicture{Image({1, 1}), {}});
};

/// Adds tiles to one level's map as they are used.
class LevelTiles {
 public:
  LevelTiles(Tilesets& tilesets, SourceMap& map) : tilesets_(tilesets), map_(map) {}

  /// Returns the tile's id. `severity` is that of a missing image.
  std::uint32_t use(const TileRect& tile, Severity severity = Severity::error);
  void use_all();
  /// Returns the id of a tile that is no cell of a tileset. Frames with one name are one tile.
  std::uint32_t use_frame(SourceFrame frame, const std::string& tileset = {});
  [[nodiscard]] MapTile& at(std::uint32_t id) { return map_.tiles.at(id).tile; }

 private:
  Tilesets& tilesets_;
  SourceMap& map_;
  std::map<std::string, std::uint32_t> ids_by_frame_;
};

/// `tileset/x,y,WxH`.
[[nodiscard]] std::string frame_name(std::string_view sheet, const Rect& rect);

}  // namespace asset::ldtk
