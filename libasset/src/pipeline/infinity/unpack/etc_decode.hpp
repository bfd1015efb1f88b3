#pragma once

#include <asset/image/image.hpp>
#include <cstdint>
#include <span>

namespace asset {

/// ETC1 is a subset of `rgb`. Blocks have 8 bytes, and those of `rgba` 16.
enum class Etc2Format : std::uint8_t { rgb, rgba, rgb_a1 };

/// Decodes blocks that are stored row by row, to straight alpha. Requires enough blocks for `size`.
[[nodiscard]] Image decode_etc2(std::span<const std::byte> blocks, Etc2Format format, Size size);

}  // namespace asset
