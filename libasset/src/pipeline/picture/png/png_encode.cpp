#include "pipeline/picture/png/png_encode.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "image/png.hpp"
#include "pipeline/picture/deflate/deflate.hpp"
#include "pipeline/picture/deflate/pixel_deflate.hpp"
#include "pipeline/picture/png/png_filter.hpp"

namespace asset {
namespace {

struct Compressor {
  int pixel_tries;  ///< For `deflate_pixels`; with 0 it is not used.
  int level;        ///< For libdeflate.
};

struct Tuning {
  Compressor whole;
  Compressor trial;
  int trial_rows;  ///< Of each band.
};

constexpr Tuning tuning_for(Effort effort) {
  return effort == Effort::fast     ? Tuning{{1, 1}, {1, 1}, 2}
         : effort == Effort::normal ? Tuning{{6, 5}, {4, 5}, 4}
                                    : Tuning{{0, 10}, {0, 6}, 16};
}

// No one filter suits all art, so each band of this many rows gets its own.
constexpr int band_rows = 128;

/// Rows that one thread compresses.
struct Strip {
  const RowSource* picture = nullptr;
  std::int32_t top = 0;
  std::int32_t rows = 0;
  Bytes deflated{};
  std::size_t filtered_bytes = 0;
  std::uint32_t filtered_adler32 = 0;
  std::uint32_t pixel_crc32 = 0;
};

void plan_strips(const RowSource& picture, std::vector<Strip>& strips) {
  // Large enough that restarting the compressor costs almost nothing.
  constexpr std::int32_t min_pixels = 1 << 18;
  constexpr std::int32_t max_pixels = 1 << 24;
  const auto [width, height] = picture.size;
  const std::int32_t bands = std::max(1, min_pixels / band_rows / width);
  const std::int32_t rows = std::clamp(max_pixels / width, 1, bands * band_rows);
  for (std::int32_t top = 0; top < height; top += rows) {
    strips.push_back({&picture, top, std::min(rows, height - top)});
  }
}

/// A strip's samples, after the row above it.
struct Samples {
  const std::uint8_t* row_above;
  std::size_t row_bytes;
  std::size_t pixel_bytes;

  // Writes each row's filter byte and samples to its own place in `strip`, and returns them all.
  FilteredRows filter(PngFilter kind, int first, int count, std::uint8_t* strip) const {
    for (int y = first; y < first + count; ++y) {
      std::uint8_t* out = strip + y * (row_bytes + 1);
      const std::uint8_t* above = row_above + y * row_bytes;
      *out = static_cast<std::uint8_t>(kind);
      filter_png_row(kind, above + row_bytes, above, out + 1, row_bytes, pixel_bytes);
    }
    return filtered(first, count, strip);
  }

  FilteredRows filtered(int first, int count, const std::uint8_t* strip) const {
    return {{strip + first * (row_bytes + 1), count * (row_bytes + 1)}, row_bytes + 1, pixel_bytes};
  }
};

// On small inputs `deflate_pixels` has poor cost estimates, and its setup time dominates.
Compressor suited_to(std::size_t bytes, Compressor wanted) {
  constexpr std::size_t min_bytes = 1 << 14;
  return bytes >= min_bytes ? wanted : Compressor{0, wanted.level};
}

Bytes compress_rows(const FilteredRows& rows, Compressor compressor, bool ends_stream) {
  if (compressor.pixel_tries > 0) return deflate_pixels(rows, compressor.pixel_tries, ends_stream);
  Bytes stream = deflate_raw(std::as_bytes(rows.bytes), compressor.level);
  if (!ends_stream) keep_deflate_open(stream);
  return stream;
}

PngFilter choose_filter(const Samples& samples, int first, int count, const Tuning& tuning,
                        std::uint8_t* scratch) {
  const int rows = std::min(count, tuning.trial_rows);
  const int top = first + (count - rows) / 2;
  const Compressor compressor = suited_to(rows * samples.row_bytes, tuning.trial);
  const auto size_of = [&](const FilteredRows& trial) {
    return std::ssize(compress_rows(trial, compressor, true));
  };
  PngFilter best = PngFilter::none;
  std::ptrdiff_t least = PTRDIFF_MAX;
  for (const PngFilter kind : {PngFilter::none, PngFilter::sub, PngFilter::up, PngFilter::paeth}) {
    std::ptrdiff_t size = size_of(samples.filter(kind, top, rows, scratch));
    // A sample's first row has nothing to copy from, and so is unlike the band's.
    if (rows > 2 && rows < count) size -= size_of(samples.filtered(top, 1, scratch));
    if (size < least) {
      least = size;
      best = kind;
    }
    // Art of few colours repeats whole pixels, and any other filter would spoil that too.
    if (kind == PngFilter::sub && size > least + least / 10 + 64) break;
  }
  return best;
}

void drop_alpha(std::span<Rgba> pixels) {
  auto* out = reinterpret_cast<std::uint8_t*>(pixels.data());
  for (const Rgba pixel : pixels) {
    *out++ = pixel.r;
    *out++ = pixel.g;
    *out++ = pixel.b;
  }
}

void compress_strip(Strip& strip, const Tuning& tuning) {
  const RowSource& picture = *strip.picture;
  const auto width = static_cast<std::size_t>(picture.size.width);
  const auto storage = std::make_unique_for_overwrite<Rgba[]>(width * (strip.rows + 1));
  const std::span pixels(storage.get(), width * (strip.rows + 1));
  if (strip.top == 0 || picture.each_row_once) {
    std::fill_n(pixels.data(), width, Rgba{});
    picture.fill(strip.top, pixels.subspan(width));
  } else {
    picture.fill(strip.top - 1, pixels);
  }
  strip.pixel_crc32 = crc32_of(std::as_bytes(pixels.subspan(width)));
  if (picture.opaque) drop_alpha(pixels);

  const std::size_t pixel_bytes = picture.opaque ? 3 : 4;
  const Samples samples{reinterpret_cast<std::uint8_t*>(pixels.data()), width * pixel_bytes,
                        pixel_bytes};
  strip.filtered_bytes = (samples.row_bytes + 1) * strip.rows;
  const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(strip.filtered_bytes);
  for (int first = 0; first < strip.rows; first += band_rows) {
    const int count = std::min(band_rows, strip.rows - first);
    samples.filter(choose_filter(samples, first, count, tuning, filtered.get()), first, count,
                   filtered.get());
  }
  if (strip.top != 0 && picture.each_row_once) samples.filter(PngFilter::sub, 0, 1, filtered.get());
  strip.filtered_adler32 = libdeflate_adler32(1, filtered.get(), strip.filtered_bytes);
  strip.deflated = compress_rows(samples.filtered(0, strip.rows, filtered.get()),
                                 suited_to(strip.filtered_bytes, tuning.whole),
                                 strip.top + strip.rows == picture.size.height);
}

// Makes the strips of one picture, end to end, a zlib stream.
void wrap_as_zlib(std::span<Strip> strips) {
  uLong adler = 1;
  for (const Strip& strip : strips) {
    adler =
        adler32_combine(adler, strip.filtered_adler32, static_cast<z_off_t>(strip.filtered_bytes));
  }
  Bytes& first = strips.front().deflated;
  first.insert(first.begin(), {std::byte{0x78}, std::byte{0x9C}});
  append_big_endian(strips.back().deflated, static_cast<std::uint32_t>(adler));
}

EncodedPng assemble(std::span<Strip> strips) {
  constexpr std::size_t chunk_overhead = 12;
  const RowSource& picture = *strips.front().picture;
  wrap_as_zlib(strips);
  EncodedPng png{begin_png(picture.size, picture.opaque)};
  std::size_t total = png.bytes.size() + chunk_overhead;
  for (const Strip& strip : strips) total += strip.deflated.size() + chunk_overhead;
  png.bytes.reserve(total);
  for (Strip& strip : strips) {
    append_png_chunk(png.bytes, "IDAT", strip.deflated);
    strip.deflated = Bytes();
    const auto pixel_bytes = static_cast<z_off_t>(sizeof(Rgba) * picture.size.width * strip.rows);
    png.pixel_crc32 =
        static_cast<std::uint32_t>(crc32_combine(png.pixel_crc32, strip.pixel_crc32, pixel_bytes));
  }
  append_png_chunk(png.bytes, "IEND", {});
  return png;
}

std::vector<Strip> compress_picture(const RowSource& picture, Effort effort,
                                    const Workers& workers) {
  std::vector<Strip> strips;
  plan_strips(picture, strips);
  workers.for_each(strips.size(),
                   [&](std::size_t i) { compress_strip(strips[i], tuning_for(effort)); });
  return strips;
}

enum class ColorType : std::uint8_t { rgb = 2, indexed = 3, rgba = 6 };

Bytes png_head(Size size, ColorType type) {
  const auto signature = bytes_of(png_signature);
  Bytes file(signature.begin(), signature.end());
  Bytes header;
  append_big_endian(header, size.width);
  append_big_endian(header, size.height);
  for (const int field : {8, static_cast<int>(type), 0, 0, 0})
    header.push_back(static_cast<std::byte>(field));
  append_png_chunk(file, "IHDR", header);
  return file;
}

}  // namespace

RowSource rows_of(const Image& image) {
  return {image.size(), [&image](std::int32_t top, std::span<Rgba> rows) {
            std::copy_n(image.row(top).data(), rows.size(), rows.data());
          }};
}

void paste(const Image& part, std::span<Rgba> rows, std::int32_t width, Point at) {
  for (std::int32_t y = 0; y < part.height(); ++y)
    std::copy_n(part.row(y).data(), part.width(),
                &rows[static_cast<std::size_t>(at.y + y) * width + at.x]);
}

std::vector<EncodedPng> encode_pngs(std::span<const RowSource> pictures, Effort effort, Job& job) {
  std::vector<Strip> strips;
  std::vector<std::size_t> starts{0};
  for (const RowSource& picture : pictures) {
    plan_strips(picture, strips);
    starts.push_back(strips.size());
  }
  job.run_stage("compressing", strips.size(),
                [&](std::size_t i) { compress_strip(strips[i], tuning_for(effort)); });
  std::vector<EncodedPng> files(pictures.size());
  job.workers.for_each(files.size(), [&](std::size_t i) {
    files[i] = assemble(std::span(strips).subspan(starts[i], starts[i + 1] - starts[i]));
  });
  return files;
}

EncodedPng encode_png_and_checksum(const RowSource& picture, Effort effort,
                                   const Workers& workers) {
  std::vector<Strip> strips = compress_picture(picture, effort, workers);
  return assemble(strips);
}

Bytes compress_png_rows(const Image& image, Effort effort, const Workers& workers) {
  const RowSource picture = rows_of(image);
  std::vector<Strip> strips = compress_picture(picture, effort, workers);
  wrap_as_zlib(strips);
  Bytes stream;
  for (const Strip& strip : strips)
    stream.insert(stream.end(), strip.deflated.begin(), strip.deflated.end());
  return stream;
}

Bytes encode_indexed_png(Size size, std::span<const Rgba> palette,
                         std::span<const std::uint8_t> indices, Effort effort) {
  Bytes colors, alphas, rows;
  for (const Rgba color : palette) {
    colors.insert(colors.end(), {std::byte{color.r}, std::byte{color.g}, std::byte{color.b}});
    alphas.push_back(std::byte{color.a});
  }
  while (!alphas.empty() && alphas.back() == std::byte{255}) alphas.pop_back();
  // Differences of indices mean nothing, so no row is filtered.
  rows.reserve(indices.size() + size.height);
  for (; !indices.empty(); indices = indices.subspan(size.width)) {
    const auto row = std::as_bytes(indices.first(size.width));
    rows.push_back(static_cast<std::byte>(PngFilter::none));
    rows.insert(rows.end(), row.begin(), row.end());
  }
  Bytes file = png_head(size, ColorType::indexed);
  append_png_chunk(file, "PLTE", colors);
  if (!alphas.empty()) append_png_chunk(file, "tRNS", alphas);
  append_png_chunk(file, "IDAT", deflate_zlib(rows, tuning_for(effort).whole.level + 2));
  append_png_chunk(file, "IEND", {});
  return file;
}

Bytes begin_png(Size size, bool opaque) {
  return png_head(size, opaque ? ColorType::rgb : ColorType::rgba);
}

void append_png_chunk(Bytes& file, std::string_view type, std::span<const std::byte> body) {
  append_big_endian(file, static_cast<std::uint32_t>(body.size()));
  for (const std::byte letter : bytes_of(type)) file.push_back(letter);
  file.insert(file.end(), body.begin(), body.end());
  append_big_endian(file, crc32_of(body, crc32_of(bytes_of(type))));
}

void append_big_endian(Bytes& bytes, std::uint32_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<std::byte>(value >> shift));
}

}  // namespace asset
