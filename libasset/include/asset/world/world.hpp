#pragma once

// The index of the maps of a world. docs/worlds.md describes the file.

#include <asset/core/file_reader.hpp>
#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>
#include <asset/iso/properties.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

/// Where a neighbour lies. North is up on the screen.
enum class WorldSide : std::uint8_t {
  north,
  north_east,  ///< The diagonal sides share only a corner.
  east,
  south_east,
  south,
  south_west,
  west,
  north_west,
  overlapping,  ///< At the same depth.
  above,        ///< Overlapping, at the next higher depth.
  below
};

struct WorldNeighbor {
  std::size_t map = 0;  ///< An index into the world's `maps`.
  WorldSide side = WorldSide::north;
};

struct WorldMap {
  std::string name;
  std::string id;              ///< LDtk's iid, which survives a renaming.
  std::filesystem::path path;  ///< For `load_map` or `load_level`.
  std::uint32_t crc32 = 0;     ///< Of that file.
  Rect bounds;                 ///< In the world's pixels.
  Vec2 offset;                 ///< Add it to a pixel of the map to get the world's.
  std::int32_t depth = 0;      ///< Its floor: greater is above.
  std::vector<WorldNeighbor> neighbors;
};

struct World {
  std::string name;  ///< Empty unless the editor gave it one.
  Properties properties;
  std::filesystem::path source_folder;  ///< File properties are relative to it.
  std::filesystem::path atlas_path;     ///< Of all its maps. Empty without art.
  std::vector<WorldMap> maps;

  /// Returns the map with that name or id, or null.
  [[nodiscard]] const WorldMap* find_map(std::string_view name_or_id) const noexcept;
  /// Replaces `found` with the maps whose bounds overlap or touch `area`, at any depth and in the
  /// order of `maps`. An area without a size is a point.
  void maps_touching(const RectF& area, std::vector<const WorldMap*>& found) const;
};

/// Reads the worlds of a `*.world.json`, and none of their maps. There is at least one. With null
/// `files` it reads from the disk.
[[nodiscard]] Result<std::vector<World>> load_worlds(const std::filesystem::path& path,
                                                     FileReader* files = nullptr);
/// Returns the first of those.
[[nodiscard]] Result<World> load_world(const std::filesystem::path& path,
                                       FileReader* files = nullptr);

}  // namespace asset
