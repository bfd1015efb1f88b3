#pragma once

#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/picture/texture/loss.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// What the texels of an image mean. A KTX2 file states it.
enum class TexelKind : std::uint8_t { color, data };

struct EncodedPage {
  Bytes bytes;
  /// The checksum of a PNG's pixels, or of another format's bytes, since lossy decoders differ.
  std::uint32_t crc32 = 0;
  bool drops_hidden_color = false;
  SquaredError error{};  ///< Measured for block formats only.
};

[[nodiscard]] Image whole_page(const RowSource& page);

[[nodiscard]] Result<std::vector<EncodedPage>> encode_pages(std::span<const RowSource> pages,
                                                            PageFormat format, TexelKind kind,
                                                            const PackSettings& settings, Job& job);

}  // namespace asset
