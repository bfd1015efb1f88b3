#pragma once

#include <asset/infinity/pvrz.hpp>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Requires sides that are multiples of 4, and room for their blocks.
void encode_blocks(const Image& pixels, infinity::BlockFormat format, Effort effort,
                   std::span<std::byte> blocks, Fidelity& fidelity);

/// Returns BC3 for a picture with partial alpha, and otherwise BC1.
[[nodiscard]] infinity::BlockFormat block_format_for(const Image& picture);

/// Encodes a picture of any size as one texture.
[[nodiscard]] infinity::Pvrz encode_texture(const Image& picture, infinity::BlockFormat format,
                                            Effort effort, const Workers& workers,
                                            Fidelity& fidelity);

/// Returns `head`, the length of `content`, and its zlib stream.
[[nodiscard]] Bytes deflate_declared(std::string_view head, std::span<const std::byte> content,
                                     Effort effort);

[[nodiscard]] Bytes format_pvrz(const infinity::Pvrz& page, Effort effort);

}  // namespace asset
