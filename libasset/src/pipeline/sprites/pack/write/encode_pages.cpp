#include "pipeline/sprites/pack/write/encode_pages.hpp"

#include <algorithm>

#include "core/inflate.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/texture_formats.hpp"
#include "pipeline/picture/encode/encode_image.hpp"
#include "pipeline/picture/encode/webp.hpp"
#include "pipeline/picture/palette/quantize_rgba.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/texture/compress_texture.hpp"
#include "pipeline/picture/texture/ktx2_encode.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/recipe/page_choice.hpp"

namespace asset {
namespace {

bool hides_color(const PackSettings& settings) {
  return settings.alpha == AlphaMode::bleed || settings.alpha == AlphaMode::keep;
}

EncodedPage palette_page(Image page, const PackSettings& settings) {
  const int colors = std::max(3, 256 * settings.quality.value_or(100) / 100);
  Quantized indexed = quantize_rgba(page, colors, settings.effort, settings.dither);
  if (settings.alpha == AlphaMode::premultiply) {
    for (Rgba& color : indexed.palette) {
      color = {std::min(color.r, color.a), std::min(color.g, color.a), std::min(color.b, color.a),
               color.a};
    }
  }
  bool drops_hidden_color = false;
  const std::uint8_t* index = indexed.indices.data();
  for (Rgba& pixel : page.pixels()) {
    const Rgba stored = indexed.palette[*index++];
    drops_hidden_color = drops_hidden_color || (pixel.a == 0 && pixel != stored);
    pixel = stored;
  }
  return {encode_indexed_png(page.size(), indexed.palette, indexed.indices, settings.effort),
          pixel_crc32(page), drops_hidden_color && settings.alpha == AlphaMode::keep};
}

// Gaps take the neighbouring colour, to avoid JPEG ringing in the sprites.
Result<Bytes> jpeg_page(Image page, int quality) {
  bleed_color(page);
  for (Rgba& pixel : page.pixels()) pixel.a = 255;
  return encode_image_file(page, ImageFileFormat::jpeg, Workers(1), quality);
}

Result<EncodedPage> ktx2_page(Image page, TextureFormat format, TexelKind kind,
                              const PackSettings& settings, const Workers& workers) {
  const BlockAlpha alpha = settings.alpha == AlphaMode::premultiply ? BlockAlpha::premultiplied
                           : hides_color(settings)                  ? BlockAlpha::bled
                                                                    : BlockAlpha::straight;
  ASSET_TRY(const CompressedTexture texture,
            compress_texture(std::move(page), {format, alpha, settings.mipmaps, settings.effort},
                             workers));
  // Godot 4.6 ignores the colour space, but refuses BC as sRGB and takes UNORM ASTC for HDR.
  const bool srgb = gives_godot_blocks(settings) ? is_astc(format) : kind == TexelKind::color;
  Bytes bytes = encode_ktx2(texture.data, {srgb, settings.zstd == true, settings.effort});
  const std::uint32_t crc32 = crc32_of(bytes);
  return EncodedPage{.bytes = std::move(bytes), .crc32 = crc32, .error = texture.error};
}

Result<EncodedPage> encode_whole_page(Image page, PageFormat format, TexelKind kind,
                                      const PackSettings& settings, const Workers& workers) {
  if (const auto blocks = block_format_of(format))
    return ktx2_page(std::move(page), *blocks, kind, settings, workers);
  if (format == PageFormat::png8) return palette_page(std::move(page), settings);
  const int quality = settings.quality.value_or(format == PageFormat::webp ? 100 : 90);
  ASSET_TRY(Bytes bytes, format == PageFormat::webp
                             ? encode_webp(page, quality, settings.effort, hides_color(settings))
                             : jpeg_page(std::move(page), quality));
  const std::uint32_t crc32 = crc32_of(bytes);
  return EncodedPage{std::move(bytes), crc32};
}

}  // namespace

Image whole_page(const RowSource& page) {
  Image image(page.size);
  page.fill(0, image.pixels());
  return image;
}

Result<std::vector<EncodedPage>> encode_pages(std::span<const RowSource> pages, PageFormat format,
                                              TexelKind kind, const PackSettings& settings,
                                              Job& job) {
  std::vector<EncodedPage> files;
  if (format == PageFormat::png) {
    for (EncodedPng& png : encode_pngs(pages, settings.effort, job))
      files.push_back({std::move(png.bytes), png.pixel_crc32});
    return files;
  }
  std::vector<Result<EncodedPage>> encoded(pages.size(), EncodedPage());
  job.run_stage("compressing", pages.size(), [&](std::size_t i) {
    encoded[i] = encode_whole_page(whole_page(pages[i]), format, kind, settings, job.workers);
  });
  for (Result<EncodedPage>& file : encoded) {
    ASSET_TRY(files.emplace_back(), std::move(file));
  }
  if (settings.formats.size() == 1 && kind == TexelKind::color &&
      std::ranges::any_of(files, &EncodedPage::drops_hidden_color)) {
    job.log.warning(
        codes::setting_set_aside, {},
        "--alpha is set aside, since png8 has no room for the colour under transparent texels",
        "leave it out, or use --format png");
  }
  return files;
}

}  // namespace asset
