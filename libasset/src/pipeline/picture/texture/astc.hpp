#pragma once

// ASTC through libastcenc. A build without that library has `no_astc.cpp`, where every call fails.

#include <asset/image/texture_data.hpp>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

[[nodiscard]] Result<void> check_astc_is_built();

/// Runs on one thread. `blocks` has the `texture_bytes` of `size`.
[[nodiscard]] Result<void> encode_astc(std::span<const Rgba> pixels, Size size,
                                       TextureFormat format, bool premultiplied, Effort effort,
                                       std::span<std::byte> blocks);

[[nodiscard]] Result<Image> decode_astc(std::span<const std::byte> blocks, Size size,
                                        TextureFormat format);

}  // namespace asset
