#pragma once

// The search, light and height maps of an area: small BMP files that are named after its WED.

#include <array>
#include <asset/image/image.hpp>
#include <filesystem>
#include <optional>
#include <span>

#include "pipeline/base/job/job.hpp"

namespace asset {

enum class AreaBitmap : std::uint8_t { search, light, night_light, height };
inline constexpr std::array area_bitmaps{AreaBitmap::search, AreaBitmap::light,
                                         AreaBitmap::night_light, AreaBitmap::height};

/// The map pixels that one pixel of these bitmaps covers.
inline constexpr Size bitmap_patch_px{16, 12};

/// The usual palette of a search map. The engine reads only the index, which is the kind of ground.
inline constexpr std::array<Rgba, 16> search_colors{{{0, 0, 0, 255},
                                                     {128, 0, 0, 255},
                                                     {0, 128, 0, 255},
                                                     {128, 128, 0, 255},
                                                     {0, 0, 128, 255},
                                                     {128, 0, 128, 255},
                                                     {0, 128, 128, 255},
                                                     {192, 192, 192, 255},
                                                     {128, 128, 128, 255},
                                                     {255, 0, 0, 255},
                                                     {0, 255, 0, 255},
                                                     {255, 255, 0, 255},
                                                     {0, 0, 255, 255},
                                                     {255, 0, 255, 255},
                                                     {0, 255, 255, 255},
                                                     {255, 255, 255, 255}}};

/// `search map`.
[[nodiscard]] std::string_view to_string(AreaBitmap kind);
/// `SR.BMP`.
[[nodiscard]] std::string_view file_ending_of(AreaBitmap kind);

[[nodiscard]] Size area_bitmap_size(Size cells);
/// Allows two rows more or fewer, because editors round the height in different ways.
[[nodiscard]] bool is_area_bitmap_size(Size size, Size cells);

/// Whether this is an uncompressed BMP with a palette, as the games' own are. A search map must
/// also have 4 bits per pixel.
[[nodiscard]] bool is_in_game_format(std::span<const std::byte> bmp, AreaBitmap kind);

/// Builds a BMP of 4 bits per pixel, or of 8 if the palette has more than 16 colours.
[[nodiscard]] Bytes format_indexed_bmp(Size size, std::span<const std::uint8_t> indices,
                                       std::span<const Rgba> palette);

/// Looks beside the WED, and then in `folders`. For a night WED it finds the bitmaps of the day
/// version, but the night's light map.
[[nodiscard]] std::optional<std::filesystem::path> find_area_bitmap(
    const std::filesystem::path& wed, AreaBitmap kind,
    std::span<const std::filesystem::path> folders, Job& job);

/// Warns if its size does not suit an area of `cells`, or a search map has no palette.
[[nodiscard]] Result<Image> read_area_bitmap(const std::filesystem::path& path, AreaBitmap kind,
                                             Size cells, Job& job);

}  // namespace asset
