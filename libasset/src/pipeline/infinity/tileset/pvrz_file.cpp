#include "pipeline/infinity/tileset/pvrz_file.hpp"

#include <algorithm>

#include "image/image_ops.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"
#include "pipeline/picture/deflate/deflate.hpp"

namespace asset {

using infinity::BlockFormat;

void encode_blocks(const Image& pixels, BlockFormat format, Effort effort,
                   std::span<std::byte> blocks, Fidelity& fidelity) {
  (format == BlockFormat::bc1 ? encode_bc1 : encode_bc3)(pixels.pixels(), pixels.size(),
                                                         BlockAlpha::straight, effort, blocks);
  fidelity.add(pixels.pixels(),
               infinity::decode_blocks(blocks, format, pixels.size(), pixels.bounds()).pixels());
}

BlockFormat block_format_for(const Image& picture) {
  const auto is_partial = [](Rgba pixel) { return pixel.a != 0 && pixel.a != 255; };
  return std::any_of(picture.pixels().begin(), picture.pixels().end(), is_partial)
             ? BlockFormat::bc3
             : BlockFormat::bc1;
}

infinity::Pvrz encode_texture(const Image& picture, BlockFormat format, Effort effort,
                              const Workers& workers, Fidelity& fidelity) {
  constexpr std::int32_t strip_rows = 32;
  const Size padded{(picture.width() + 3) / 4 * 4, (picture.height() + 3) / 4 * 4};
  infinity::Pvrz texture{picture.size(), format, Bytes(block_bytes(format, padded))};
  workers.for_each((padded.height + strip_rows - 1) / strip_rows, [&](std::size_t index) {
    const auto top = static_cast<std::int32_t>(index) * strip_rows;
    const Rect strip{0, top, padded.width, std::min(strip_rows, padded.height - top)};
    encode_blocks(
        crop_clamped(picture, strip), format, effort,
        std::span(texture.blocks)
            .subspan(block_bytes(format, {padded.width, top}), block_bytes(format, strip.size())),
        fidelity);
  });
  return texture;
}

Bytes deflate_declared(std::string_view head, std::span<const std::byte> content, Effort effort) {
  const int level = effort == Effort::fast ? 2 : effort == Effort::normal ? 6 : 12;
  return ByteWriter().text(head).u32(content.size()).raw(deflate_zlib(content, level)).take();
}

Bytes format_pvrz(const infinity::Pvrz& page, Effort effort) {
  ByteWriter pvr;
  pvr.text("PVR\3").u32(0).u32(page.format == BlockFormat::bc1 ? 7 : 11).zeros(12);
  pvr.u32(page.size.height).u32(page.size.width);
  pvr.u32(1).u32(1).u32(1).u32(1).u32(0);  // Depth, surfaces, faces, levels; no metadata.
  return deflate_declared({}, pvr.raw(page.blocks).take(), effort);
}

}  // namespace asset
