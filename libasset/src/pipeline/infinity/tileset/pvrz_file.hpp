#pragma once

#include <asset/infinity/pvrz.hpp>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Requires sides that are multiples of 4, and room for their blocks.
void encode_blocks(const Image& pixels, infinity::BlockFormat format, Effort effort,
                   std::span<std::byte> blocks, Fidelity& fidelity);

/// BC3 for a picture with partial alpha, which BC1 cannot hold.
[[nodiscard]] infinity::BlockFormat block_format_for(const Image& picture);

/// A picture of any size as one texture.
[[nodiscard]] infinity::Pvrz encode_texture(const Image& picture, infinity::BlockFormat format,
                                            Effort effort, const Workers& workers,
                                            Fidelity& fidelity);

/// `head`, then the length of `content` and its zlib stream.
[[nodiscard]] Bytes deflate_declared(std::string_view head, std::span<const std::byte> content,
                                     Effort effort);

[[nodiscard]] Bytes format_pvrz(const infinity::Pvrz& page, Effort effort);

}  // namespace asset
