#include "pipeline/picture/animation/gif_encode.hpp"

#include <algorithm>
#include <bit>
#include <initializer_list>

#include "pipeline/picture/animation/gif_lzw.hpp"
#include "pipeline/picture/palette/quantize.hpp"
#include "pipeline/picture/pixels/changed_area.hpp"

namespace asset {
namespace {

constexpr std::int64_t least_gif_delay_cs = 2;

/// What becomes of a frame's rectangle when its time is over.
enum class GifDisposal : std::uint8_t { keep = 1, wipe = 2 };

Rect around_both(const Rect& a, const Rect& b) {
  const Point least{std::min(a.x, b.x), std::min(a.y, b.y)};
  return rect_at(least, {std::max(a.right(), b.right()) - least.x,
                         std::max(a.bottom(), b.bottom()) - least.y});
}

void append_gif_bytes(Bytes& file, std::initializer_list<int> values) {
  for (const int value : values) file.push_back(static_cast<std::byte>(value));
}

void append_gif_words(Bytes& file, std::initializer_list<int> values) {
  for (const int value : values) append_gif_bytes(file, {value & 0xFF, value >> 8});
}

void append_gif_text(Bytes& file, std::string_view text) {
  for (const char letter : text) file.push_back(static_cast<std::byte>(letter));
}

void append_gif_control(Bytes& file, GifDisposal disposal, int delay_cs) {
  constexpr int has_transparent_index = 1;
  append_gif_bytes(file, {0x21, 0xF9, 4, static_cast<int>(disposal) << 2 | has_transparent_index});
  append_gif_words(file, {delay_cs});
  append_gif_bytes(file, {0, 0});  // That index, and the end of the extension.
}

/// The descriptor, palette and data that turn `area` of `canvas` into that of `frame`.
Bytes gif_image(const Image& canvas, const Image& frame, const Rect& area) {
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
  const int bits = std::max(2, static_cast<int>(std::bit_width(quantized.palette.size() - 1)));
  quantized.palette.resize(std::size_t{1} << bits);

  constexpr int has_own_palette = 0x80;
  Bytes image;
  append_gif_text(image, ",");
  append_gif_words(image, {area.x, area.y, area.width, area.height});
  append_gif_bytes(image, {has_own_palette | (bits - 1)});
  for (const Rgba color : quantized.palette) append_gif_bytes(image, {color.r, color.g, color.b});
  append_gif_lzw(image, quantized.indices, bits);
  return image;
}

}  // namespace

void GifEncoder::add(Image frame, std::int64_t duration_us) {
  for (Rgba& pixel : frame.pixels()) {
    pixel = pixel.a < 128 ? Rgba{} : Rgba{pixel.r, pixel.g, pixel.b, 255};
  }
  if (waiting_cs() >= least_gif_delay_cs) write_waiting(frame, waiting_cs());
  waiting_ = std::move(frame);
  added_us_ += duration_us;
}

std::int64_t GifEncoder::waiting_cs() const { return (added_us_ + 5'000) / 10'000 - written_cs_; }

void GifEncoder::write_waiting(const Image& next, std::int64_t delay_cs) {
  const bool is_first = frames_.empty();
  if (is_first) {
    first_ = waiting_;
    canvas_ = Image(waiting_.size());
  }
  // Drawing cannot make a pixel transparent. Only the frame before can, by wiping its rectangle.
  const std::optional<Rect> vanishing =
      area_where(waiting_, next, [](Rgba now, Rgba then) { return now.a > then.a; });
  Rect area = is_first ? waiting_.bounds() : changed_area(canvas_, waiting_);
  if (vanishing) area = around_both(area, *vanishing);
  const Bytes image = gif_image(canvas_, waiting_, area);

  // A delay too long for its field is shared out over copies of the frame.
  written_cs_ += delay_cs;
  for (std::int64_t copies = (delay_cs + UINT16_MAX - 1) / UINT16_MAX; copies > 0; --copies) {
    const std::int64_t share_cs = delay_cs / copies;
    delay_cs -= share_cs;
    append_gif_control(frames_, vanishing && copies == 1 ? GifDisposal::wipe : GifDisposal::keep,
                       static_cast<int>(share_cs));
    frames_.insert(frames_.end(), image.begin(), image.end());
  }

  canvas_ = std::move(waiting_);
  if (!vanishing) return;
  for (int y = area.y; y < area.bottom(); ++y) {
    std::ranges::fill(canvas_.row(y).subspan(area.x, area.width), Rgba{});
  }
}

Bytes GifEncoder::finish(std::uint32_t plays) {
  // Not every player clears the screen before it starts again.
  const bool returns_to_first = plays != 1 && !frames_.empty();
  write_waiting(returns_to_first ? first_ : waiting_, std::max(waiting_cs(), least_gif_delay_cs));

  constexpr int eight_bits_a_channel = 0x70;
  Bytes file;
  append_gif_text(file, "GIF89a");
  append_gif_words(file, {canvas_.width(), canvas_.height()});
  append_gif_bytes(file, {eight_bits_a_channel, 0, 0});
  if (plays != 1) {
    // The count is of the plays after the first, and 0 means without end.
    const std::uint32_t repeats = plays == 0 ? 0 : std::min<std::uint32_t>(plays - 1, UINT16_MAX);
    append_gif_bytes(file, {0x21, 0xFF, 11});
    append_gif_text(file, "NETSCAPE2.0");
    append_gif_bytes(file, {3, 1});
    append_gif_words(file, {static_cast<int>(repeats)});
    append_gif_bytes(file, {0});
  }
  file.insert(file.end(), frames_.begin(), frames_.end());
  append_gif_text(file, ";");
  return file;
}

}  // namespace asset
