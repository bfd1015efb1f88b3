// Animated GIFs, a frame at a time. stb_image would hold all frames at once.

#include <algorithm>
#include <array>

#include "core/byte_reader.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/import/animation_canvas.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"

namespace asset::sprite_import {
namespace {

struct GifImage {
  std::size_t offset = 0;
  Rect area;
  std::span<const std::byte> palette;
  bool interlaced = false;
  std::size_t data_offset = 0;
  std::size_t data_bytes = 0;
  int disposal = 0;
  std::uint16_t delay_cs = 0;
  std::optional<std::uint8_t> clear_index;
};

struct GifFile {
  Size screen;
  std::span<const std::byte> palette;
  std::uint8_t background_index = 0;
  std::uint32_t passes = 1;
  std::vector<GifImage> images;
  std::optional<std::size_t> text_offset;
  bool cut_short = false;
  bool has_trailer = false;
  std::size_t end_offset = 0;
};

std::span<const std::byte> take_gif_palette(ByteReader& reader, std::uint8_t flags) {
  return reader.take((flags & 0x80) != 0 ? 6U << (flags & 7) : 0);
}

Bytes take_gif_blocks(ByteReader& reader) {
  Bytes joined;
  while (const auto length = reader.little<std::uint8_t>()) {
    const auto block = reader.take(length);
    joined.insert(joined.end(), block.begin(), block.end());
  }
  return joined;
}

void read_gif_extension(ByteReader& reader, GifFile& file, GifImage& next) {
  const auto label = reader.little<std::uint8_t>();
  if (label == 0x01) file.text_offset = reader.offset() - 2;
  const Bytes body = take_gif_blocks(reader);
  ByteReader fields(body);
  if (label == 0xF9) {
    const auto flags = fields.little<std::uint8_t>();
    next.disposal = flags >> 2 & 7;
    next.delay_cs = fields.little<std::uint16_t>();
    if ((flags & 1) != 0) next.clear_index = fields.little<std::uint8_t>();
  } else if (const auto program = as_text(fields.take(12));
             label == 0xFF && (program == "NETSCAPE2.0\1" || program == "ANIMEXTS1.0\1")) {
    const auto repeats = fields.little<std::uint16_t>();
    file.passes = repeats == 0 ? 0 : repeats + 1;
  }
}

// Lists the images without decoding them, as far as the file is sound.
GifFile scan_gif(std::span<const std::byte> bytes) {
  ByteReader reader(bytes, 6);
  const auto word = [&] { return std::int32_t{reader.little<std::uint16_t>()}; };
  GifFile file{{word(), word()}};
  const auto screen_flags = reader.little<std::uint8_t>();
  file.background_index = reader.little<std::uint8_t>();
  reader.skip(1);
  file.palette = take_gif_palette(reader, screen_flags);
  for (GifImage next; !reader.overran() && reader.remaining() > 0 && !file.has_trailer;) {
    next.offset = reader.offset();
    const auto introducer = reader.little<char>();
    if (introducer == ',') {
      next.area = {word(), word(), word(), word()};
      const auto flags = reader.little<std::uint8_t>();
      next.interlaced = (flags & 0x40) != 0;
      next.palette = (flags & 0x80) != 0 ? take_gif_palette(reader, flags) : file.palette;
      next.data_offset = reader.offset();
      reader.skip(1);
      while (const auto length = reader.little<std::uint8_t>()) reader.skip(length);
      next.data_bytes = reader.offset() - next.data_offset;
      file.images.push_back(std::exchange(next, {}));
    } else if (introducer == '!') {
      read_gif_extension(reader, file, next);
    } else if (introducer == ';') {
      file.has_trailer = true;
    } else if (introducer != 0) {  // Some writers end a block twice.
      break;
    }
  }
  file.cut_short = reader.overran();
  file.end_offset = reader.offset();
  return file;
}

// Whether the codes were sound, and enough to fill `out`.
bool expand_gif_lzw(std::span<const std::byte> data, int index_bits, std::span<std::uint8_t> out) {
  // A code stands for a run that is in the output already.
  struct Run {
    std::size_t start;
    std::size_t length;
  };
  constexpr std::uint32_t most_codes = 4096;
  std::vector<Run> runs(most_codes);
  const std::uint32_t clear = 1U << index_bits;
  std::uint32_t next = clear + 2;
  int width = index_bits + 1;
  Run previous{0, 0};
  std::uint32_t bits = 0;
  int held = 0;
  std::size_t read = 0;
  for (std::size_t written = 0; written < out.size();) {
    for (; held < width; held += 8) {
      if (read == data.size()) return false;
      bits |= std::to_integer<std::uint32_t>(data[read++]) << held;
    }
    const std::uint32_t code = bits & ((1U << width) - 1);
    bits >>= width;
    held -= width;
    if (code == clear) {
      next = clear + 2;
      width = index_bits + 1;
      previous = {0, 0};
      continue;
    }
    if (previous.length != 0 && next < most_codes)
      runs[next++] = {previous.start, previous.length + 1};
    if (code == clear + 1 || code >= next) return false;
    if (next >= 1U << width && next < most_codes) ++width;
    previous = {written, code < clear ? 1 : std::min(runs[code].length, out.size() - written)};
    for (std::size_t i = 0; i < previous.length; ++i)
      out[written++] = code < clear ? static_cast<std::uint8_t>(code) : out[runs[code].start + i];
  }
  return true;
}

Rgba gif_color(std::span<const std::byte> palette, std::size_t index) {
  ByteReader entry(palette, index * 3);
  const auto channel = [&] { return entry.little<std::uint8_t>(); };
  return {channel(), channel(), channel(), 255};
}

Result<Image> decode_gif_image(std::span<const std::byte> bytes, const GifImage& image) {
  // No code of 12 bits stands for more than 4096 pixels.
  constexpr std::int64_t most_pixels_a_byte = 4096;
  const Error damaged(codes::image_damaged, {.byte_offset = image.offset},
                      concat("the data of a GIF frame do not give its ", image.area.size(), " px"));
  ByteReader reader(bytes, image.data_offset);
  const int index_bits = reader.little<std::uint8_t>();
  const Size size = image.area.size();
  if (index_bits < 1 || index_bits > 11 ||
      size.area() > static_cast<std::int64_t>(image.data_bytes) * most_pixels_a_byte)
    return damaged;
  ASSET_CHECK(check_canvas(size, bytes.size()));
  std::vector<std::uint8_t> indices(static_cast<std::size_t>(size.area()));
  if (!expand_gif_lzw(take_gif_blocks(reader), index_bits, indices)) return damaged;

  std::array<Rgba, 256> colors{};
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (i != image.clear_index) colors[i] = gif_color(image.palette, i);
  }
  Image pixels(size);
  auto index = indices.begin();
  const auto fill_rows = [&](std::int32_t first, std::int32_t step) {
    for (std::int32_t y = first; y < size.height; y += step) {
      for (Rgba& pixel : pixels.row(y)) pixel = colors[*index++];
    }
  };
  if (image.interlaced) {
    for (const Point pass : {Point{0, 8}, {4, 8}, {2, 4}, {1, 2}}) fill_rows(pass.x, pass.y);
  } else {
    fill_rows(0, 1);
  }
  return pixels;
}

void warn_of_missing_trailer(const GifFile& file, LogSink& log) {
  if (file.has_trailer) return;
  log.warning(codes::image_truncated, {.byte_offset = file.end_offset},
              concat("the GIF breaks off after ", count_of(std::ssize(file.images), "frame"),
                     ", and may have had more"));
}

}  // namespace

void warn_if_cut_gif(const Import& import) {
  if (as_text(import.bytes).starts_with("GIF8"))
    warn_of_missing_trailer(scan_gif(import.bytes), import.log);
}

bool is_animated_gif(const Import& import) {
  return as_text(import.bytes).starts_with("GIF8") && scan_gif(import.bytes).images.size() > 1;
}

Result<void> import_gif(Import& import) {
  const GifFile file = scan_gif(import.bytes);
  if (file.cut_short) return cut_short("GIF", import.bytes.size());
  warn_of_missing_trailer(file, import.log);
  if (file.text_offset)
    import.left_out({.byte_offset = file.text_offset}, "the GIF's plain text is not drawn");

  // Some writers state a screen that is too small for the first image.
  const Rect first = file.images.front().area;
  const Size size{std::max(file.screen.width, first.right()),
                  std::max(file.screen.height, first.bottom())};
  ASSET_CHECK(check_canvas(size, import.bytes.size()));
  const auto count = std::ssize(file.images);
  ASSET_CHECK(import.check_room(count, count * size.area()));
  // Writers mean the background to be clear, unless nothing in the file is.
  const bool opaque = !file.palette.empty() &&
                      std::none_of(file.images.begin(), file.images.end(),
                                   [](const GifImage& image) { return image.clear_index; });
  AnimationCanvas canvas(size, opaque ? gif_color(file.palette, file.background_index) : Rgba{});
  for (const GifImage& image : file.images) {
    ASSET_TRY(const Image pixels, decode_gif_image(import.bytes, image));
    const Disposal disposal = image.disposal == 2                          ? Disposal::background
                              : image.disposal == 3 || image.disposal == 4 ? Disposal::previous
                                                                           : Disposal::keep;
    // Browsers take a delay below 2 as unstated, and files are made to suit them.
    const std::int64_t duration_us = image.delay_cs < 2 ? 0 : image.delay_cs * 10'000;
    ASSET_CHECK(canvas.show({pixels, image.area.origin(), true, disposal, duration_us}, import));
  }
  canvas.add_clip(file.passes, import);
  return {};
}

}  // namespace asset::sprite_import
