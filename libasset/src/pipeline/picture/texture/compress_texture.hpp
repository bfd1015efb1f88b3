#pragma once

#include <asset/image/texture_data.hpp>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"
#include "pipeline/picture/texture/loss.hpp"

namespace asset {

struct TextureOptions {
  TextureFormat format = TextureFormat::bc7;
  BlockAlpha alpha = BlockAlpha::premultiplied;
  std::int32_t mipmaps = 0;
  Effort effort = Effort::normal;
};

struct CompressedTexture {
  TextureData data;
  SquaredError error;  ///< Of the full size.
};

/// Requires that the sides of every level are multiples of the block's. The bytes do not depend on
/// the number of threads.
[[nodiscard]] Result<CompressedTexture> compress_texture(Image image, const TextureOptions& options,
                                                         const Workers& workers);

/// Returns the texels as a GPU samples them. `blocks` has the `texture_bytes` of `size`.
[[nodiscard]] Result<Image> decode_texture(std::span<const std::byte> blocks, Size size,
                                           TextureFormat format);

}  // namespace asset
