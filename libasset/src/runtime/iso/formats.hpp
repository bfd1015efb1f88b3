#pragma once

// Constants shared by the readers and writers of depth files and maps.

#include <asset/iso/map_parts.hpp>
#include <string_view>

namespace asset {

inline constexpr int dense_depth_version = 1;
inline constexpr int sparse_depth_version = 2;
inline constexpr int depth_version = sparse_depth_version;  ///< The newest.
inline constexpr int map_version = 2;                       ///< The newest.

inline constexpr std::string_view depth_signature = "ASSETDEP";
/// The signature, the version, and the CRC-32 of all that follows.
inline constexpr std::size_t depth_preamble_bytes = 16;

// Indexed by enum value.
inline constexpr std::string_view orientation_names[] = {"isometric", "orthogonal"};
inline constexpr std::string_view render_order_names[] = {"right-down", "left-down", "right-up",
                                                          "left-up"};
inline constexpr std::string_view layer_kind_names[] = {"tiles", "objects", "image", "data"};
inline constexpr std::string_view shape_names[] = {"rectangle", "ellipse",  "capsule", "point",
                                                   "polygon",   "polyline", "text",    "tile"};
inline constexpr std::string_view stagger_axis_names[] = {"none", "x", "y"};
inline constexpr std::string_view blend_mode_names[] = {
    "normal",  "add",         "multiply",   "screen",     "exclusion",  "overlay",   "darken",
    "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference"};

inline constexpr std::int32_t max_footprint_cells = 256;
inline constexpr std::int32_t max_tile_px = 1 << 15;
/// The limit for any position, length or factor in a map.
inline constexpr float max_map_number = 1e9F;
inline constexpr float min_parallax_scale = 1.0F / 128;
inline constexpr float max_parallax_scale = 1024;

/// A stored tile has its flips in the top four bits, as in Tiled.
inline constexpr std::uint32_t max_tile_id = (1U << 28) - 1;

[[nodiscard]] constexpr MapCell unpack_tile(std::uint32_t bits) {
  return {
      bits & max_tile_id,
      {(bits >> 31 & 1) != 0, (bits >> 30 & 1) != 0, (bits >> 29 & 1) != 0, (bits >> 28 & 1) != 0}};
}
[[nodiscard]] constexpr std::uint32_t pack_tile(std::uint32_t id, TileFlips flips) {
  return id | (flips.x ? 1U << 31 : 0) | (flips.y ? 1U << 30 : 0) |
         (flips.transposed ? 1U << 29 : 0) | (flips.turned_120 ? 1U << 28 : 0);
}

}  // namespace asset
