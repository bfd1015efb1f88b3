#pragma once

#include <map>

#include "pipeline/infinity/area/doors.hpp"
#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/tileset/area_bitmap.hpp"

namespace asset {

/// The inputs of an area. All paths but `day` may be empty.
struct AreaRequest {
  std::filesystem::path day;  ///< A painting, or the WED or TIS of an area to extend.
  std::filesystem::path night{};
  std::filesystem::path closed{};
  std::filesystem::path night_closed{};
  std::filesystem::path water{};
  /// The name of one of the game's liquids, or the path of a TIS.
  std::string water_tileset{};
  std::vector<DoorPlace> doors{};
  std::map<AreaBitmap, std::filesystem::path> masks{};
};

struct MadeDoor {
  std::string name;
  std::size_t cells = 0;
  Rect bounds;  ///< Of its cells, in map pixels.
};

struct MadeArea {
  std::filesystem::path wed;
  Size cells;
  bool has_night = false;
  std::size_t liquid_cells = 0;
  std::vector<MadeDoor> new_doors{};
  std::vector<Converted> encoded{};  ///< Tilesets and minimaps.
  std::vector<std::filesystem::path> other_files{};
};

/// Writes all the graphics of an area. `output` is its WED, with or without the extension; for an
/// area that is extended it may be a folder.
[[nodiscard]] Result<MadeArea> make_area(const AreaRequest& request,
                                         const std::filesystem::path& output, Conversion conversion,
                                         Job& job);

}  // namespace asset
