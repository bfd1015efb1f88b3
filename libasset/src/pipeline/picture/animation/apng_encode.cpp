#include "pipeline/picture/animation/apng_encode.hpp"

#include <algorithm>
#include <numeric>

#include "image/image_ops.hpp"
#include "pipeline/picture/pixels/changed_area.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset {
namespace {

// Seconds as a 16-bit numerator and denominator: exact where that fits, else the finest that does.
std::uint32_t delay_field(std::int64_t duration_us) {
  constexpr std::int64_t second_us = 1'000'000;
  constexpr std::int64_t most = UINT16_MAX;
  std::int64_t denominator = second_us / std::gcd(duration_us, second_us);
  denominator = std::min({denominator, most, most * second_us / duration_us});
  // Players take a delay of 0 to mean a default of their own.
  const std::int64_t numerator =
      std::max<std::int64_t>(1, (duration_us * denominator + second_us / 2) / second_us);
  return static_cast<std::uint32_t>(numerator << 16 | denominator);
}

}  // namespace

void ApngEncoder::add(Image frame, std::int64_t duration_us) {
  const bool first = frames_++ == 0;
  const Rect area = first ? frame.bounds() : changed_area(previous_, frame);

  Bytes control;
  append_big_endian(control, sequence_++);
  for (const std::int32_t field : {area.width, area.height, area.x, area.y}) {
    append_big_endian(control, field);
  }
  append_big_endian(control, delay_field(duration_us));
  control.resize(control.size() + 2);  // The frame stays, and replaces what lies beneath it.
  append_png_chunk(chunks_, "fcTL", control);

  // In pieces, because a chunk holds less than the largest picture may need.
  constexpr std::size_t max_chunk_bytes = 1 << 24;
  const Bytes stream = compress_png_rows(crop(frame, area), Effort::normal, workers_);
  for (std::span rest(stream); !rest.empty();) {
    const auto piece = rest.first(std::min(rest.size(), max_chunk_bytes));
    rest = rest.subspan(piece.size());
    Bytes body;
    if (!first) append_big_endian(body, sequence_++);
    body.insert(body.end(), piece.begin(), piece.end());
    append_png_chunk(chunks_, first ? "IDAT" : "fdAT", body);
  }
  previous_ = std::move(frame);
}

Bytes ApngEncoder::finish(std::uint32_t plays) {
  Bytes file = begin_png(previous_.size());
  Bytes control;
  append_big_endian(control, frames_);
  append_big_endian(control, plays);
  append_png_chunk(file, "acTL", control);
  file.insert(file.end(), chunks_.begin(), chunks_.end());
  append_png_chunk(file, "IEND", {});
  return file;
}

}  // namespace asset
