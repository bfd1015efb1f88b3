#include "pipeline/picture/decode/page_image.hpp"

#include <zstd.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/ktx2.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/texture/compress_texture.hpp"

namespace asset {
namespace {

Result<Image> decode_page_bytes(std::span<const std::byte> file) {
  if (!as_text(file).starts_with(ktx2::signature)) return decode_image(file);
  ASSET_TRY(const TextureData texture, parse_ktx2(file, ZSTD_decompress));
  ASSET_TRY(Image image, decode_texture(texture.levels.front(), texture.size, texture.format));
  if (!texture.premultiplied) return image;
  // Loss can lift a colour above its alpha, which blending in software does not expect.
  for (Rgba& texel : image.pixels()) {
    texel = {std::min(texel.r, texel.a), std::min(texel.g, texel.a), std::min(texel.b, texel.a),
             texel.a};
  }
  return image;
}

}  // namespace

LoadOptions with_page_decoders(LoadOptions options) {
  options.decode_page = decode_page_bytes;
  options.decompress_zstd = ZSTD_decompress;
  return options;
}

Result<Image> read_best_image(const StatedImage& stated, const LoadOptions& options) {
  Disk disk;
  LoadOptions complete = with_page_decoders(options);
  if (complete.files == nullptr) complete.files = &disk;
  const auto png = std::ranges::find(stated.files, "png", &PageFile::format);
  const PageFile& best = png != stated.files.end() ? *png : stated.files.front();
  return read_page_image({{&best, 1}, stated.size, stated.manifest}, complete);
}

Result<Image> read_page_file(const Page& page, const std::filesystem::path& manifest,
                             const LoadOptions& options, std::string_view companion) {
  if (companion.empty()) return read_best_image({page.files, page.size, manifest}, options);
  ASSET_TRY(const StatedImage stated, find_companion(page, companion, manifest));
  return read_best_image(stated, options);
}

}  // namespace asset
