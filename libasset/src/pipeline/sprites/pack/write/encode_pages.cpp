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

Quantized quantize_page(const Image& page, const PackSettings& settings) {
  const int colors = std::max(3, 256 * settings.quality.value_or(100) / 100);
  Quantized indexed = quantize_rgba(page, colors, settings.effort, settings.dither);
  if (settings.alpha == AlphaMode::premultiply) {
    for (Rgba& color : indexed.palette) {
      color = {std::min(color.r, color.a), std::min(color.g, color.a), std::min(color.b, color.a),
               color.a};
    }
  }
  return indexed;
}

EncodedPage palette_page(Image page, const Quantized& indexed, const PackSettings& settings) {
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

// Quantises the pages as one picture, each below the last.
std::vector<Quantized> with_one_palette(std::span<const RowSource> pages,
                                        const PackSettings& settings) {
  Size size;
  for (const RowSource& page : pages)
    size = {std::max(size.width, page.size.width), size.height + page.size.height};
  Image all(size);
  std::int32_t top = 0;
  for (const RowSource& page : pages) {
    copy_pixels(whole_page(page), rect_at({}, page.size), all, {0, top});
    top += page.size.height;
  }
  const Quantized indexed = quantize_page(all, settings);
  std::vector<Quantized> each(pages.size());
  auto row = indexed.indices.begin();
  for (std::size_t i = 0; i < pages.size(); ++i) {
    each[i].palette = indexed.palette;
    for (std::int32_t y = 0; y < pages[i].size.height; ++y, row += size.width)
      each[i].indices.insert(each[i].indices.end(), row, row + pages[i].size.width);
  }
  return each;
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
  if (format == PageFormat::png8) {
    const Quantized indexed = quantize_page(page, settings);
    return palette_page(std::move(page), indexed, settings);
  }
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
  std::vector<Quantized> indexed;
  if (format == PageFormat::png8 && settings.one_palette)
    indexed = with_one_palette(pages, settings);
  job.run_stage("compressing", pages.size(), [&](std::size_t i) {
    Image page = whole_page(pages[i]);
    encoded[i] = indexed.empty()
                     ? encode_whole_page(std::move(page), format, kind, settings, job.workers)
                     : palette_page(std::move(page), indexed[i], settings);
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
