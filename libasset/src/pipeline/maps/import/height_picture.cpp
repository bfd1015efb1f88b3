#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/png.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/import_map.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

// The library's decoder keeps the high byte of a 16-bit sample. This reads the low one, from a file
// that the decoder has accepted, so only an allocation can fail. libpng reports errors by longjmp,
// so this function owns no memory.
void read_low_bytes(std::span<const std::byte> file, std::span<png_byte> row, Image& low) {
  ByteReader source(file);
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp failed, png_const_charp) { png_longjmp(failed, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) {
    png_destroy_read_struct(&png, &info, nullptr);
    throw std::bad_alloc();
  }
  png_set_read_fn(png, &source, [](png_structp reading, png_bytep out, std::size_t count) {
    const auto bytes = static_cast<ByteReader*>(png_get_io_ptr(reading))->take(count);
    if (bytes.size() != count) png_error(reading, "");
    if (count != 0) std::memcpy(out, bytes.data(), count);
  });
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_user_limits(png, limits::image_side, limits::image_side);
  png_read_info(png, info);
  png_set_gray_to_rgb(png);
  png_set_strip_alpha(png);
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
    for (std::int32_t y = 0; y < low.height(); ++y) {
      // Each sample comes in one pass.
      std::fill(row.begin(), row.end(), 0);
      png_read_row(png, row.data(), nullptr);
      png_const_bytep samples = row.data();
      for (Rgba& pixel : low.row(y)) {
        pixel.r |= samples[1];
        pixel.g |= samples[3];
        pixel.b |= samples[5];
        samples += 6;
      }
    }
  }
  png_destroy_read_struct(&png, &info, nullptr);
}

bool is_grey(Rgba pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; }

std::int32_t height_of_level(std::int64_t level, std::int64_t white, const HeightRange& range) {
  const std::int64_t sum = range.black * (white - level) + range.white * level + max_height * white;
  return static_cast<std::int32_t>((2 * sum + white) / (2 * white) - max_height);
}

}  // namespace

Result<SourceMap> import_height_picture(std::span<const std::byte> bytes,
                                        const std::optional<HeightRange>& range) {
  const bool is_png = image_format(bytes) == ImageFormat::png;
  if (is_png) {
    ASSET_TRY(const PngRows header, PngRows::open(bytes));
    ASSET_CHECK(check_cell_count(header.size(), 1));
  }
  ASSET_TRY(const Image high, is_png ? decode_png(bytes) : decode_image(bytes));
  ASSET_CHECK(check_cell_count(high.size(), 1));
  constexpr std::size_t bit_depth_offset = 24;
  const bool deep = is_png && ByteReader(bytes, bit_depth_offset).little<std::uint8_t>() == 16;
  Image low(deep ? high.size() : Size{});
  std::vector<png_byte> row(6 * static_cast<std::size_t>(low.width()));
  if (deep) read_low_bytes(bytes, row, low);

  SourceMap map{.grid = high.bounds(), .heights_alone = true};
  map.heights.reserve(high.pixels().size());
  for (std::size_t i = 0; i < high.pixels().size(); ++i) {
    const auto where = [&] {
      return concat("row ", i / high.width() + 1, ", column ", i % high.width() + 1, ": ");
    };
    const Rgba pixel = high.pixels()[i];
    if (!is_grey(pixel) || (deep && !is_grey(low.pixels()[i]))) {
      return Error(codes::heights_not_grey, {},
                   concat(where(), "the pixel has the colour ", int{pixel.r}, ',', int{pixel.g},
                          ',', int{pixel.b}));
    }
    const std::int32_t level = deep ? pixel.r << 8 | low.pixels()[i].r : pixel.r;
    if (!range && level > max_height) {
      return Error(codes::height_out_of_range, {},
                   concat(where(), "the height ", level, " is above ", max_height),
                   "say which heights black and white stand for, as in --height-range 0,32");
    }
    map.heights.push_back(static_cast<std::int16_t>(
        range ? height_of_level(level, deep ? 65535 : 255, *range) : level));
  }
  return map;
}

}  // namespace asset
