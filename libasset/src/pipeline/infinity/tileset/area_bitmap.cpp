#include "pipeline/infinity/tileset/area_bitmap.hpp"

#include <asset/infinity/tile_size.hpp>
#include <cstdlib>

#include "core/byte_reader.hpp"
#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {

std::string_view to_string(AreaBitmap kind) {
  return std::array{"search map", "light map", "night light map",
                    "height map"}[static_cast<std::size_t>(kind)];
}

std::string_view file_ending_of(AreaBitmap kind) {
  return std::array{"SR.BMP", "LM.BMP", "LN.BMP", "HT.BMP"}[static_cast<std::size_t>(kind)];
}

Size area_bitmap_size(Size cells) {
  const auto [width, height] = bitmap_patch_px;
  return {cells.width * infinity::cell_px / width,
          (cells.height * infinity::cell_px + height - 1) / height};
}

bool is_area_bitmap_size(Size size, Size cells) {
  const Size wanted = area_bitmap_size(cells);
  return size.width == wanted.width && std::abs(size.height - wanted.height) <= 2;
}

bool is_in_game_format(std::span<const std::byte> bmp, AreaBitmap kind) {
  ByteReader header(bmp, 28);
  const auto bits = header.little<std::uint16_t>();
  return image_format(bmp) == ImageFormat::bmp && header.little<std::uint32_t>() == 0 &&
         (bits == 4 || (bits == 8 && kind != AreaBitmap::search));
}

Bytes format_indexed_bmp(Size size, std::span<const std::uint8_t> indices,
                         std::span<const Rgba> palette) {
  const std::size_t bits = palette.size() > 16 ? 8 : 4;
  const std::size_t entries = std::size_t{1} << bits;
  const auto width = static_cast<std::size_t>(size.width);
  const std::size_t row_bytes = (width * bits + 31) / 32 * 4;
  const std::size_t pixels_at = 54 + 4 * entries;
  const std::size_t pixel_bytes = row_bytes * size.height;
  ByteWriter bmp;
  bmp.text("BM").u32(pixels_at + pixel_bytes).zeros(4).u32(pixels_at);
  bmp.u32(40).u32(size.width).u32(size.height).u16(1).u16(bits).zeros(4).u32(pixel_bytes).zeros(16);
  for (const Rgba color : palette) bmp.u8(color.b).u8(color.g).u8(color.r).zeros(1);
  bmp.zeros(4 * (entries - palette.size()));
  for (std::size_t y = size.height; y-- > 0;) {
    Bytes row(row_bytes);
    for (std::size_t x = 0; x < width; ++x)
      row[x * bits / 8] |= std::byte{indices[y * width + x]} << (8 - bits - x * bits % 8);
    bmp.raw(row);
  }
  return bmp.take();
}

std::optional<std::filesystem::path> find_area_bitmap(
    const std::filesystem::path& wed, AreaBitmap kind,
    std::span<const std::filesystem::path> folders, Job& job) {
  FileFinder finder(&job.inputs);
  const auto find = [&](std::string_view area, AreaBitmap which) {
    return finder.find(wed.parent_path(), folders, concat(area, file_ending_of(which)));
  };
  // A final N need not mean night, so the whole name comes first.
  const std::string name = to_utf8(wed.stem());
  if (auto own = find(name, kind); own || !lower_ascii(name).ends_with('n')) return own;
  return find(name.substr(0, name.size() - 1),
              kind == AreaBitmap::light ? AreaBitmap::night_light : kind);
}

Result<Image> read_area_bitmap(const std::filesystem::path& path, AreaBitmap kind, Size cells,
                               Job& job) {
  const auto parse = [&](const Bytes& bytes, LogSink* log) -> Result<Image> {
    ASSET_TRY(Image image, decode_image(bytes));
    if (!is_area_bitmap_size(image.size(), cells)) {
      log->warning(codes::area_bitmap_unfit, {},
                   concat("the ", to_string(kind), " is ", image.size(), " px, but an area of ",
                          cells, " cells needs ", area_bitmap_size(cells), " px"));
    }
    if (kind == AreaBitmap::search && !is_in_game_format(bytes, kind)) {
      log->warning(codes::area_bitmap_unfit, {},
                   "the search map is not an uncompressed BMP of 16 colours");
    }
    return image;
  };
  return parse_file(job.inputs, path, parse, &job.log);
}

}  // namespace asset
