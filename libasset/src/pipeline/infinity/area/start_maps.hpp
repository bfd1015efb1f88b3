#pragma once

// Makes an area's search, light and height maps, from its picture and the modder's masks.

#include "pipeline/infinity/area/area_draft.hpp"
#include "pipeline/infinity/tileset/area_bitmap.hpp"

namespace asset {

// The images here have the size of the finished bitmap.

/// Black is an obstacle, water is deep, and all else is walkable.
[[nodiscard]] Image starting_search_map(const AreaDraft& day, Job& job);

/// Grey, and darker where the picture is dark over a whole cell.
[[nodiscard]] Image starting_light_map(const AreaDraft& day, Job& job);

inline constexpr Rgba level_ground{128, 128, 128, 255};

/// Dims `day_light` as much as the night picture is darker than the day picture at each place.
[[nodiscard]] Image starting_night_light(Image day_light, const AreaDraft& day,
                                         const AreaDraft& night, Job& job);

/// Draws a mask over `map`. The mask has the size of the area or of the bitmap.
[[nodiscard]] Result<Image> with_mask(Image map, AreaBitmap kind, const Image& mask,
                                      const AreaExtent& extent, LogSink& log);

/// Encodes it in the format of the games' own.
[[nodiscard]] Bytes format_area_bitmap(const Image& map, AreaBitmap kind);

}  // namespace asset
