#pragma once

#include <cstdint>

/// What the library refuses before it allocates anything. docs/limits.md explains each.
namespace asset::limits {

inline constexpr std::int64_t image_pixels = std::int64_t{1} << 30;
inline constexpr std::int64_t streamed_image_pixels = std::int64_t{1} << 32;
/// Above this, floats no longer hold every texel coordinate.
inline constexpr std::int32_t image_side = 1 << 24;
inline constexpr std::int32_t mipmaps = 8;
inline constexpr std::int64_t file_bytes = (std::int64_t{1} << 31) - 1;
inline constexpr std::int64_t frames = 1'000'000;
inline constexpr std::int32_t frame_pieces = 256;
inline constexpr std::int64_t frame_duration_us = 3'600'000'000;
inline constexpr std::int64_t clip_repeats = 65'535;
inline constexpr std::int64_t map_cells = std::int64_t{1} << 26;
inline constexpr std::int32_t nesting = 256;
inline constexpr std::int32_t machine_flags = 64;
inline constexpr std::int32_t machine_tags = 63;
inline constexpr std::int32_t machine_names = 4096;
inline constexpr std::int32_t guard_nesting = 16;

}  // namespace asset::limits
