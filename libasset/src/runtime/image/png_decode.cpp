// The fast path for PNGs that are valid, not interlaced and of at max_value 8 bits a sample. libpng
// decodes the rest, and so decides what is an error.

#include <algorithm>
#include <array>
#include <asset/core/file_reader.hpp>
#include <asset/image/codes.hpp>
#include <memory>

#include "core/byte_reader.hpp"
#include "core/file_kind.hpp"
#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "image/png_unfilter.hpp"

namespace asset {
namespace {

enum ColorType : std::uint8_t { grey = 0, rgb = 2, indexed = 3, grey_alpha = 4, rgba = 6 };

struct PngChunks {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  unsigned depth = 0;
  std::uint8_t color_type = 0;
  std::span<const std::byte> palette;
  std::span<const std::byte> transparency;
  std::vector<std::span<const std::byte>> data;
  std::uint64_t data_bytes = 0;
  /// Whole, not interlaced, with good checksums and no critical chunk out of place.
  bool well_formed = true;
  std::optional<std::size_t> truncated_at;

  [[nodiscard]] unsigned channels() const {
    return color_type == rgba ? 4 : color_type == rgb ? 3 : color_type == grey_alpha ? 2 : 1;
  }
  [[nodiscard]] std::uint64_t row_bytes() const {
    return (std::uint64_t{width} * channels() * depth + 7) / 8;
  }
};

void read_header(std::span<const std::byte> body, PngChunks& png) {
  ByteReader header(body);
  png.width = header.big<std::uint32_t>();
  png.height = header.big<std::uint32_t>();
  png.depth = header.big<std::uint8_t>();
  png.color_type = header.big<std::uint8_t>();
  png.well_formed = as_text(header.take(header.remaining())) == std::string_view("\0\0\0", 3);
}

// A chunk name that is not all letters is damaged, and may once have been tRNS.
bool is_ancillary(std::string_view type) {
  const auto is_lowercase = [](int letter) { return letter >= 'a' && letter <= 'z'; };
  return is_lowercase(type[0]) && std::all_of(type.begin(), type.end(), [&](char letter) {
           return is_lowercase(letter | 32);
         });
}

PngChunks read_chunks(std::span<const std::byte> bytes) {
  PngChunks png;
  ByteReader reader(bytes, png_signature.size());
  for (std::string_view previous; previous != "IEND";) {
    const std::size_t start = reader.offset();
    const auto length = reader.big<std::uint32_t>();
    const auto checked = reader.take(std::uint64_t{length} + 4);
    const auto crc = reader.big<std::uint32_t>();
    if (reader.overran()) {
      png.well_formed = false;
      png.truncated_at = start;
      break;
    }
    const std::string_view type = as_text(checked.first(4));
    const auto body = checked.subspan(4);
    const bool before_data = png.data.empty();
    bool in_place = true;
    if (previous.empty()) {
      if (type == "IHDR") read_header(body, png);
      in_place = type == "IHDR";
    } else if (type == "PLTE") {
      in_place = before_data && png.palette.empty() && png.transparency.empty();
      png.palette = body;
    } else if (type == "tRNS") {
      in_place = before_data && png.transparency.empty();
      png.transparency = body;
    } else if (type == "IDAT") {
      in_place = before_data || previous == "IDAT";
      png.data.push_back(body);
      png.data_bytes += body.size();
    } else {
      in_place = type == "IEND" || is_ancillary(type);
    }
    png.well_formed = png.well_formed && in_place && crc == crc32_of(checked);
    previous = type;
  }
  return png;
}

bool is_common_kind(const PngChunks& png) {
  const bool packed = png.depth == 1 || png.depth == 2 || png.depth == 4;
  if (png.color_type == indexed) {
    const std::size_t colors = png.palette.size() / 3;
    return (packed || png.depth == 8) && png.palette.size() % 3 == 0 && colors >= 1 &&
           colors <= 1U << png.depth && png.transparency.size() <= colors;
  }
  if (!png.transparency.empty()) return false;
  if (png.color_type == grey) return packed || png.depth == 8;
  return png.depth == 8 &&
         (png.color_type == rgb || png.color_type == grey_alpha || png.color_type == rgba);
}

// The colour of each value that a one-channel sample can have.
std::array<Rgba, 256> sample_colors(const PngChunks& png) {
  std::array<Rgba, 256> colors{};
  const unsigned max_value = (1U << png.depth) - 1;
  for (unsigned value = 0; value <= max_value; ++value) {
    const auto level =
        static_cast<std::uint8_t>(png.color_type == grey ? value * 255 / max_value : 0);
    colors[value] = {level, level, level, 255};
    if (png.color_type == indexed && value < png.palette.size() / 3) {
      ByteReader entry(png.palette, value * 3);
      colors[value] = {entry.big<std::uint8_t>(), entry.big<std::uint8_t>(),
                       entry.big<std::uint8_t>(), 255};
      if (value < png.transparency.size()) {
        colors[value].a = std::to_integer<std::uint8_t>(png.transparency[value]);
      }
    }
  }
  return colors;
}

void expand_row(const PngChunks& png, const std::array<Rgba, 256>& colors,
                const std::uint8_t* samples, std::span<Rgba> out) {
  if (png.color_type == rgb) {
    for (Rgba& pixel : out) {
      pixel = {samples[0], samples[1], samples[2], 255};
      samples += 3;
    }
  } else if (png.color_type == grey_alpha) {
    for (Rgba& pixel : out) {
      pixel = {samples[0], samples[0], samples[0], samples[1]};
      samples += 2;
    }
  } else if (png.depth == 8) {
    for (Rgba& pixel : out) pixel = colors[*samples++];
  } else {
    for (std::size_t x = 0, bit = 0; x < out.size(); ++x, bit += png.depth) {
      out[x] = colors[samples[bit / 8] >> (8 - png.depth - bit % 8) & ((1U << png.depth) - 1)];
    }
  }
}

bool inflate_rows(const PngChunks& png, std::span<std::byte> rows) {
  if (png.data.size() == 1) return inflate_zlib(png.data[0], rows);
  Bytes joined;
  joined.reserve(png.data_bytes);
  for (const auto part : png.data) joined.insert(joined.end(), part.begin(), part.end());
  return inflate_zlib(joined, rows);
}

std::optional<Image> decode_common_kind(const PngChunks& png, Size size) {
  const std::size_t length = png.row_bytes();
  const std::size_t total = (length + 1) * png.height;
  const std::unique_ptr<std::uint8_t[]> rows(new std::uint8_t[total]);  // Not zeroed.
  if (!inflate_rows(png, std::as_writable_bytes(std::span(rows.get(), total)))) return std::nullopt;

  const bool is_rgba = png.color_type == rgba;
  const auto colors = png.channels() == 1 ? sample_colors(png) : std::array<Rgba, 256>{};
  const std::vector<std::uint8_t> zeros(length);
  const std::uint8_t* above = zeros.data();
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    std::uint8_t* row = rows.get() + (length + 1) * y;
    const auto filter = static_cast<PngFilter>(*row++);
    if (filter > PngFilter::paeth) return std::nullopt;
    std::uint8_t* out = is_rgba ? reinterpret_cast<std::uint8_t*>(image.row(y).data()) : row;
    unfilter_png_row(filter, row, above, out, length, png.channels());
    if (!is_rgba) expand_row(png, colors, out, image.row(y));
    above = out;
  }
  return image;
}

Error truncated(std::size_t chunk_start, std::size_t file_bytes) {
  return {codes::image_truncated,
          {.byte_offset = chunk_start},
          concat("the PNG ends after ", file_bytes, " bytes, before its pixels do")};
}

}  // namespace

Result<Image> decode_png(std::span<const std::byte> bytes) {
  if (!as_text(bytes).starts_with(png_signature)) {
    if (!as_text(bytes).starts_with(png_signature.substr(0, 4))) {
      return wrong_kind_error(bytes, "a PNG image");
    }
    if (bytes.size() < png_signature.size()) return truncated(0, bytes.size());
    return Error(codes::image_damaged, {.byte_offset = 4},
                 "the PNG's line endings were converted as if it were text",
                 "copy it again as a binary file");
  }
  const PngChunks png = read_chunks(bytes);
  if (png.width != 0 && png.height != 0) {
    ASSET_TRY(const Size size, checked_image_size(png.width, png.height));
    if (!can_inflate_to(bytes.size(), png.row_bytes() * png.height)) {
      return Error(
          codes::image_truncated, {},
          concat(bytes.size(), " bytes cannot hold the ", size, " px that the PNG states"));
    }
    if (png.well_formed && is_common_kind(png)) {
      if (auto image = decode_common_kind(png, size)) return *std::move(image);
    }
  }
  auto image = decode_png_with_libpng(bytes);
  if (!image && png.truncated_at && image.error().code() == codes::image_truncated) {
    return truncated(*png.truncated_at, bytes.size());
  }
  return image;
}

}  // namespace asset
