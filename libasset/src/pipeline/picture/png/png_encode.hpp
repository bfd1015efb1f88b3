#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// A picture that is made a few rows at a time, so that it need never be held whole.
struct RowSource {
  Size size;
  /// Sets every pixel of `rows`, whole rows from `top` down. Called from several threads.
  std::function<void(std::int32_t top, std::span<Rgba> rows)> fill;
  /// Promises that every alpha is 255. The file then holds RGB only.
  bool opaque = false;
  /// `fill` is not asked for the row above each strip. The file grows by a few bytes.
  bool each_row_once = false;
};

/// `image` must outlive the result.
[[nodiscard]] RowSource rows_of(const Image& image);

/// Copies `part` to `at` in rows of `width` pixels, which must hold it.
void paste(const Image& part, std::span<Rgba> rows, std::int32_t width, Point at);

struct EncodedPng {
  Bytes bytes;
  std::uint32_t pixel_crc32 = 0;
};

/// 8-bit PNGs, compressed in strips on all threads as one stage of the job's progress. The bytes
/// do not depend on the number of threads.
[[nodiscard]] std::vector<EncodedPng> encode_pngs(std::span<const RowSource> pictures,
                                                  Effort effort, Job& job);

/// The same bytes for one image, with no progress reported.
[[nodiscard]] EncodedPng encode_png_and_checksum(const RowSource& picture, Effort effort,
                                                 const Workers& workers);
[[nodiscard]] inline Bytes encode_png(const RowSource& picture, Effort effort,
                                      const Workers& workers) {
  return encode_png_and_checksum(picture, effort, workers).bytes;
}
[[nodiscard]] inline Bytes encode_png(const Image& image, Effort effort, const Workers& workers) {
  return encode_png(rows_of(image), effort, workers);
}

/// With a palette of straight alpha, and one index for each pixel.
[[nodiscard]] Bytes encode_indexed_png(Size size, std::span<const Rgba> palette,
                                       std::span<const std::uint8_t> indices, Effort effort);

// For formats built on PNG's chunks.

/// The zlib stream of the image's filtered RGBA rows.
[[nodiscard]] Bytes compress_png_rows(const Image& image, Effort effort, const Workers& workers);
/// The signature and the IHDR chunk.
[[nodiscard]] Bytes begin_png(Size size, bool opaque = false);
void append_png_chunk(Bytes& file, std::string_view type, std::span<const std::byte> body);
void append_big_endian(Bytes& bytes, std::uint32_t value);

}  // namespace asset
