#pragma once

#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace asset::infinity {

/// One cell of the grid. Tile numbers are as stored in the file, and may exceed a tileset.
struct WedCell {
  std::vector<std::uint16_t> frames;       ///< Its primary tiles; several if animated.
  std::optional<std::uint16_t> secondary;  ///< A closed door, or a liquid's mask.
  std::uint8_t overlay_mask = 0;           ///< Bit k, from 1, shows overlay k here.
  std::uint8_t speed = 0;                  ///< Frames per second; 0 for the default.

  [[nodiscard]] bool has_liquid() const noexcept { return overlay_mask > 1; }
  [[nodiscard]] std::int32_t frames_per_second() const noexcept { return speed != 0 ? speed : 15; }
  /// The primary tile at a time; the first one before time 0. Requires a frame.
  [[nodiscard]] std::uint16_t tile_at(std::int64_t time_us) const noexcept;
};

struct WedOverlay {
  Size size;            ///< In cells; 0 x 0 for an unused slot.
  std::string tileset;  ///< Compare it without regard to case.
  std::uint16_t flags = 0;
  std::vector<WedCell> cells;  ///< Row by row.
};

struct WedPolygon {
  std::vector<Point> vertices;  ///< In map pixels; three or more.
  std::uint8_t flags = 0;
};

struct WedDoor {
  std::string name;
  std::vector<std::uint16_t> cells;  ///< Unchecked; may lie outside the map.
  std::vector<WedPolygon> open;
  std::vector<WedPolygon> closed;
};

/// The layout of an area.
struct Wed {
  std::vector<WedOverlay> overlays;  ///< Never empty. The first is the picture, the rest liquids.
  std::vector<WedDoor> doors;
  std::vector<WedPolygon> walls;

  [[nodiscard]] const WedOverlay& base() const noexcept { return overlays.front(); }
  /// For each cell of the base, the index of the first door that covers it.
  [[nodiscard]] std::vector<std::optional<std::uint32_t>> door_of_cells() const;
};

/// Reads a `WED V1.3`. Polygons that cannot be read are left out with a warning, since the picture
/// does not need them. Diagnostics name no file.
[[nodiscard]] Result<Wed> parse_wed(std::span<const std::byte> bytes, LogSink* log = nullptr);

}  // namespace asset::infinity
