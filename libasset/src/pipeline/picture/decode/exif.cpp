#include <libexif/exif-data.h>

#include <memory>
#include <new>

#include "core/byte_reader.hpp"
#include "core/text.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/picture/decode/still_formats.hpp"

namespace asset {
namespace {

// The body of the EXIF chunk of a PNG or WebP file, or nothing.
std::string_view exif_chunk(std::span<const std::byte> file) {
  const bool is_png = as_text(file).starts_with(png_signature);
  if (!is_png && !as_text(file).starts_with("RIFF")) return {};
  for (ByteReader chunks(file, is_png ? 8 : 12); !chunks.overran();) {
    std::uint32_t length = is_png ? chunks.big<std::uint32_t>() : 0;
    const std::string_view type = as_text(chunks.take(4));
    if (!is_png) length = chunks.little<std::uint32_t>();
    const std::string_view body = as_text(chunks.take(length));
    if (type == "eXIf" || type == "EXIF") return body;
    chunks.skip(is_png ? 4 : length % 2);
  }
  return {};
}

}  // namespace

int exif_orientation(std::span<const std::byte> file) {
  // libexif takes a whole JPEG, or the data behind the header that a JPEG gives it.
  constexpr std::string_view header("Exif\0\0", 6);
  std::string wrapped(exif_chunk(file));
  if (wrapped.empty() && !as_text(file).starts_with("\xFF\xD8")) return 1;
  if (!wrapped.empty())
    file = bytes_of(wrapped.insert(0, wrapped.starts_with(header) ? "" : header));
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(file.data()),
                              static_cast<unsigned>(file.size())),
      exif_data_unref);
  if (!data) throw std::bad_alloc();
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

void apply_orientation(Image& image, int orientation) {
  if (orientation == 5 || orientation == 6) image = turned_clockwise(image);
  if (orientation == 7 || orientation == 8) image = turned_anticlockwise(image);
  if (orientation == 3 || orientation == 4) mirror_top_bottom(image);
  if (orientation == 2 || orientation == 3 || orientation == 5 || orientation == 7)
    mirror_left_right(image);
}

}  // namespace asset
