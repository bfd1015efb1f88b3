#include "pipeline/picture/animation/gif_encode.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <new>

#include "pipeline/picture/palette/quantize.hpp"
#include "pipeline/picture/pixels/changed_area.hpp"

namespace asset {
namespace {

constexpr std::int64_t min_gif_delay_cs = 2;

// Writing to memory fails only when the memory runs out.
void expect_gif_ok(int status) {
  if (status == GIF_ERROR) throw std::bad_alloc();
}

int append_to_bytes(GifFileType* gif, const GifByteType* data, int count) {
  auto& output = *static_cast<GifEncoder::Output*>(gif->UserData);
  try {
    const auto bytes = std::as_bytes(std::span(data, count));
    output.bytes.insert(output.bytes.end(), bytes.begin(), bytes.end());
  } catch (const std::bad_alloc&) {
    output.failed = true;
  }
  return count;
}

/// The pixels that turn `area` of `canvas` into that of `frame`. The others are transparent.
Quantized quantize_changes(const Image& canvas, const Image& frame, const Rect& area) {
  std::vector<Rgba> changes;
  changes.reserve(static_cast<std::size_t>(area.size().area()) + 1);
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      changes.push_back(frame.at(x, y) == canvas.at(x, y) ? Rgba{} : frame.at(x, y));
    }
  }
  // Entry 0 is transparent even if no pixel is: some readers otherwise wipe to an opaque colour.
  changes.emplace_back();
  Quantized quantized = quantize(changes, 256, Effort::normal);
  quantized.indices.pop_back();
  return quantized;
}

void put_gif_image(GifFileType* gif, const GraphicsControlBlock& control, const Rect& area,
                   Quantized& image) {
  GifByteType extension[4];
  EGifGCBToExtension(&control, extension);
  expect_gif_ok(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension));
  const int bits = std::max(2, static_cast<int>(std::bit_width(image.palette.size() - 1)));
  std::vector<GifColorType> colors;
  colors.reserve(image.palette.size());
  for (const Rgba color : image.palette) colors.push_back({color.r, color.g, color.b});
  colors.resize(std::size_t{1} << bits);
  const ColorMapObject palette{
      .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors.data()};
  expect_gif_ok(EGifPutImageDesc(gif, area.x, area.y, area.width, area.height, false, &palette));
  expect_gif_ok(EGifPutLine(gif, image.indices.data(), static_cast<int>(image.indices.size())));
}

}  // namespace

GifEncoder::GifEncoder(Size size)
    : gif_(EGifOpen(&output_, append_to_bytes, nullptr),
           [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }),
      canvas_(size) {
  if (!gif_) throw std::bad_alloc();
  EGifSetGifVersion(gif_.get(), true);
  expect_gif_ok(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
  header_bytes_ = std::ssize(output_.bytes);
}

void GifEncoder::add(Image frame, std::int64_t duration_us) {
  for (Rgba& pixel : frame.pixels()) {
    pixel = pixel.a < 128 ? Rgba{} : Rgba{pixel.r, pixel.g, pixel.b, 255};
  }
  if (pending_cs() >= min_gif_delay_cs) write_pending(frame, pending_cs());
  pending_ = std::move(frame);
  added_us_ += duration_us;
}

std::int64_t GifEncoder::pending_cs() const { return (added_us_ + 5'000) / 10'000 - written_cs_; }

void GifEncoder::write_pending(const Image& next, std::int64_t delay_cs) {
  const bool is_first = written_cs_ == 0;
  if (is_first) first_ = pending_;
  // Drawing cannot make a pixel transparent. Only the frame before can, by wiping its rectangle.
  const std::optional<Rect> vanishing =
      area_where(pending_, next, [](Rgba now, Rgba then) { return now.a > then.a; });
  Rect area = is_first ? pending_.bounds() : changed_area(canvas_, pending_);
  if (vanishing) area = bounding_rect(area, *vanishing);
  Quantized image = quantize_changes(canvas_, pending_, area);

  // A delay too long for its field is shared out over copies of the frame.
  written_cs_ += delay_cs;
  for (std::int64_t copies = (delay_cs + UINT16_MAX - 1) / UINT16_MAX; copies > 0; --copies) {
    const std::int64_t share_cs = delay_cs / copies;
    delay_cs -= share_cs;
    put_gif_image(gif_.get(),
                  {.DisposalMode = vanishing && copies == 1 ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
                   .DelayTime = static_cast<int>(share_cs),
                   .TransparentColor = 0},
                  area, image);
  }

  canvas_ = std::move(pending_);
  if (!vanishing) return;
  for (int y = area.y; y < area.bottom(); ++y) {
    std::ranges::fill(canvas_.row(y).subspan(area.x, area.width), Rgba{});
  }
}

Bytes GifEncoder::finish(std::uint32_t plays) {
  // Not every player clears the screen before it starts again.
  const bool returns_to_first = plays != 1 && written_cs_ != 0;
  write_pending(returns_to_first ? first_ : pending_, std::max(pending_cs(), min_gif_delay_cs));

  const std::ptrdiff_t frames_end = std::ssize(output_.bytes);
  if (plays != 1) {
    // The count is of the plays after the first, and 0 means without end.
    const std::uint32_t repeats = plays == 0 ? 0 : std::min<std::uint32_t>(plays - 1, UINT16_MAX);
    const GifByteType loop[] = {1, static_cast<GifByteType>(repeats),
                                static_cast<GifByteType>(repeats >> 8)};
    expect_gif_ok(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    expect_gif_ok(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    expect_gif_ok(EGifPutExtensionBlock(gif_.get(), sizeof loop, loop));
    expect_gif_ok(EGifPutExtensionTrailer(gif_.get()));
  }
  // The loop count is known last, but belongs before the frames.
  std::rotate(output_.bytes.begin() + header_bytes_, output_.bytes.begin() + frames_end,
              output_.bytes.end());
  gif_.reset();
  if (output_.failed) throw std::bad_alloc();
  return std::move(output_.bytes);
}

}  // namespace asset
