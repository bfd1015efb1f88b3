#include "pipeline/picture/texture/compress_texture.hpp"

#include <algorithm>
#include <asset/infinity/pvrz.hpp>

#include "core/try.hpp"
#include "image/mipmap.hpp"
#include "image/texture_formats.hpp"
#include "pipeline/picture/blocks/bc7_decode.hpp"
#include "pipeline/picture/texture/astc.hpp"

namespace asset {
namespace {

// One task's share. Each builds the tables of libastcenc anew, so it should not be small.
constexpr std::int32_t strip_texels = 1 << 18;

bool has_visible_texel(const Image& image, const Rect& area) {
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    const auto row = image.row(y).subspan(area.x, area.width);
    if (std::ranges::any_of(row, [](Rgba texel) { return texel.a != 0; })) return true;
  }
  return false;
}

// Filtering reaches one texel beyond what is visible. Blocks farther away become empty, which is
// quick to encode, exact, and small in an archive.
std::vector<Rgba> without_unseen_color(const Image& level, const Rect& strip, std::int32_t side) {
  const Rgba* first = level.row(strip.y).data();
  std::vector<Rgba> texels(first, first + strip.size().area());
  for (std::int32_t y = 0; y < strip.height; y += side) {
    for (std::int32_t x = 0; x < strip.width; x += side) {
      const Rect reach{x - 1, strip.y + y - 1, side + 2, side + 2};
      if (has_visible_texel(level, intersection(reach, level.bounds()))) continue;
      for (std::int32_t row = y; row < y + side; ++row)
        std::fill_n(texels.begin() + std::ptrdiff_t{row} * strip.width + x, side, Rgba{});
    }
  }
  return texels;
}

Result<void> encode_blocks(std::span<const Rgba> texels, Size size, const TextureOptions& options,
                           std::span<std::byte> blocks) {
  if (is_astc(options.format)) {
    return encode_astc(texels, size, options.format, options.alpha == BlockAlpha::premultiplied,
                       options.effort, blocks);
  }
  const auto encode = options.format == TextureFormat::bc1   ? encode_bc1
                      : options.format == TextureFormat::bc3 ? encode_bc3
                                                             : encode_bc7;
  encode(texels, size, options.alpha, options.effort, blocks);
  return {};
}

Result<SquaredError> compress_strip(const Image& level, const Rect& strip,
                                    const TextureOptions& options, bool measures,
                                    std::span<std::byte> blocks) {
  std::vector<Rgba> texels = without_unseen_color(level, strip, block_side(options.format));
  ASSET_CHECK(encode_blocks(texels, strip.size(), options, blocks));
  SquaredError error;
  if (!measures) return error;
  ASSET_TRY(Image decoded, decode_texture(blocks, strip.size(), options.format));
  if (options.alpha != BlockAlpha::premultiplied) {
    premultiply(texels);
    premultiply(decoded.pixels());
  }
  error.add(texels, decoded.pixels());
  return error;
}

Result<void> add_level(const Image& level, const TextureOptions& options, const Workers& workers,
                       CompressedTexture& texture) {
  const bool is_full_size = texture.data.levels.empty();
  const std::span<std::byte> blocks =
      texture.data.levels.emplace_back(texture_bytes(options.format, level.size()));
  const std::int32_t side = block_side(options.format);
  const std::int32_t rows = std::max(strip_texels / level.width() / side, 1) * side;
  std::vector<Result<SquaredError>> errors((level.height() + rows - 1) / rows, SquaredError());
  workers.for_each(errors.size(), [&](std::size_t i) {
    const std::int32_t top = static_cast<std::int32_t>(i) * rows;
    const Rect strip = intersection({0, top, level.width(), rows}, level.bounds());
    errors[i] = compress_strip(level, strip, options, is_full_size,
                               blocks.subspan(texture_bytes(options.format, {strip.width, top}),
                                              texture_bytes(options.format, strip.size())));
  });
  for (const Result<SquaredError>& error : errors) {
    if (!error) return error.error();
    texture.error.add(*error);
  }
  return {};
}

}  // namespace

Result<CompressedTexture> compress_texture(Image image, const TextureOptions& options,
                                           const Workers& workers) {
  const bool premultiplied = options.alpha == BlockAlpha::premultiplied;
  // A texel of BC1 is opaque or transparent black, so it filters as a premultiplied one.
  CompressedTexture texture{
      {options.format, image.size(), premultiplied || options.format == TextureFormat::bc1}};
  for (std::int32_t level = 0; level <= options.mipmaps; ++level) {
    if (level > 0) image = next_mipmap(image, premultiplied);
    ASSET_CHECK(add_level(image, options, workers, texture));
  }
  return texture;
}

Result<Image> decode_texture(std::span<const std::byte> blocks, Size size, TextureFormat format) {
  if (is_astc(format)) return decode_astc(blocks, size, format);
  if (format == TextureFormat::bc7) return decode_bc7(blocks, size);
  using infinity::BlockFormat;
  return infinity::decode_blocks(blocks,
                                 format == TextureFormat::bc1 ? BlockFormat::bc1 : BlockFormat::bc3,
                                 size, rect_at({}, size));
}

}  // namespace asset
