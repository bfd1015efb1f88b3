// stb_image has no run-length coding and misreads some palettes, so it gets only true colour.

#include <array>

#include "core/byte_reader.hpp"
#include "pipeline/picture/decode/still_formats.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"

namespace asset {
namespace {

using BmpPalette = std::array<Rgba, 256>;

// Pixel `x` of indices that are packed from the highest bit down.
Rgba bmp_color(const BmpPalette& palette, std::span<const std::byte> indices, int bits,
               std::int64_t x) {
  const int byte = std::to_integer<int>(indices[x * bits / 8]);
  return palette[byte >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)];
}

// RLE4 or RLE8. Pixels outside the image are dropped, since writers pad their rows.
void read_bmp_runs(ByteReader& data, const BmpPalette& palette, int bits, Image& image) {
  constexpr int end_of_line = 0, end_of_bitmap = 1, move = 2;
  for (std::int64_t x = 0, y = 0; y < image.height();) {
    const int repeats = data.little<std::uint8_t>();
    const auto value = data.take(1);
    if (data.overran()) return;
    const int escape = repeats == 0 ? std::to_integer<int>(value[0]) : -1;
    if (escape == end_of_bitmap) return;
    if (escape == end_of_line || escape == move) {
      x = escape == move ? x + data.little<std::uint8_t>() : 0;
      y += escape == move ? data.little<std::uint8_t>() : 1;
      continue;
    }
    // Any other escape is a count of literal pixels, which are padded to 16 bits.
    const auto indices = repeats != 0 ? value : data.take((escape * bits + 15) / 16 * 2);
    for (int i = 0; i < std::max(repeats, escape) && !data.overran() && x < image.width(); ++i) {
      image.row(static_cast<std::int32_t>(y))[x++] =
          bmp_color(palette, indices, bits, repeats != 0 ? i % (8 / bits) : i);
    }
  }
}

}  // namespace

Result<Image> decode_bmp(std::span<const std::byte> bytes) {
  ByteReader header(bytes, 10);
  const auto data_offset = header.little<std::uint32_t>();
  const auto header_bytes = header.little<std::uint32_t>();
  const bool is_os2 = header_bytes == 12;
  const auto side = [&]() -> std::int64_t {
    return is_os2 ? header.little<std::uint16_t>() : header.little<std::int32_t>();
  };
  const std::int64_t width = side();
  const std::int64_t height = side();  // Negative if the top row comes first.
  header.skip(2);
  const int bits = header.little<std::uint16_t>();
  const std::uint32_t compression = header_bytes < 20 ? 0 : header.little<std::uint32_t>();
  if (header.overran() || data_offset > bytes.size()) return truncated_picture("BMP", bytes.size());
  if (bits > 8) return decode_with_stb(bytes, "BMP");
  const bool has_runs = (compression == 1 && bits == 8) || (compression == 2 && bits == 4);
  if (bits == 0 || 8 % bits != 0 || (compression != 0 && !has_runs)) {
    return Error(codes::image_damaged, {},
                 concat("this BMP has ", bits, " bits a pixel and the compression ", compression));
  }
  ASSET_TRY(const Size size, checked_image_size(width, std::abs(height)));

  BmpPalette palette;
  ByteReader entries(bytes.first(data_offset), 14 + std::uint64_t{header_bytes});
  for (Rgba& color : palette) {
    for (std::uint8_t* channel : {&color.b, &color.g, &color.r})
      *channel = entries.little<std::uint8_t>();
    color.a = 255;
    entries.skip(is_os2 ? 0 : 1);
  }
  ByteReader data(bytes, data_offset);
  const std::size_t row_bytes = (width * bits + 31) / 32 * 4;
  if (!has_runs && row_bytes * size.height > data.remaining())
    return truncated_picture("BMP", bytes.size());
  ASSET_CHECK(check_canvas(size, bytes.size()));
  Image image(size, palette[0]);
  if (has_runs) read_bmp_runs(data, palette, bits, image);
  if (data.overran()) return truncated_picture("BMP", bytes.size());
  for (std::int32_t y = 0; y < size.height && !has_runs; ++y) {
    const auto row = data.take(row_bytes);
    for (std::int32_t x = 0; x < size.width; ++x) image.at(x, y) = bmp_color(palette, row, bits, x);
  }
  if (height > 0) mirror_top_bottom(image);
  return image;
}

}  // namespace asset
