// Animated PNGs. Each frame is wrapped as a PNG of its own, which `decode_png` then decodes.

#include "core/byte_reader.hpp"
#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/png.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/picture/decode/animation_canvas.hpp"
#include "pipeline/picture/decode/decode_animation.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset {
namespace {

struct ApngFrame {
  std::size_t offset = 0;
  std::span<const std::byte> control;  ///< Its `fcTL`, after the sequence number.
  std::vector<std::span<const std::byte>> data{};
};

struct ApngFile {
  std::span<const std::byte> header;
  std::span<const std::byte> palette;
  std::span<const std::byte> transparency;
  std::uint32_t stated_frames = 0;
  std::uint32_t passes = 0;
  std::vector<ApngFrame> frames;
};

Error apng_fault(std::size_t offset, std::string cause) {
  return {codes::image_damaged, {.byte_offset = offset}, std::move(cause)};
}

Result<ApngFile> scan_apng(std::span<const std::byte> bytes) {
  ApngFile file;
  std::uint32_t sequence = 0;
  for (ByteReader reader(bytes, png_signature.size());;) {
    const std::size_t offset = reader.offset();
    const auto typed = reader.take(std::uint64_t{reader.big<std::uint32_t>()} + 4);
    const auto crc = reader.big<std::uint32_t>();
    if (reader.overran()) return truncated_picture("animated PNG", bytes.size());
    const std::string_view type = as_text(typed.first(4));
    ByteReader body(typed, 4);
    if (type == "IEND") return file;
    if (type != "IHDR" && type != "PLTE" && type != "tRNS" && type != "acTL" && type != "fcTL" &&
        type != "IDAT" && type != "fdAT")
      continue;
    if (crc != crc32_of(typed))
      return apng_fault(offset, concat("the ", type, " chunk fails its checksum"));
    if ((type == "fcTL" || type == "fdAT") && body.big<std::uint32_t>() != sequence++)
      return apng_fault(offset, concat("the ", type, " chunk is out of sequence"));
    if (type == "acTL") {
      file.stated_frames = body.big<std::uint32_t>();
      file.passes = body.big<std::uint32_t>();
    }
    const auto rest = body.take(body.remaining());
    if (type == "IHDR") file.header = rest;
    // These two are copied for each frame. The decoder treats all that are too long alike.
    const auto table = rest.first(std::min<std::size_t>(rest.size(), 1024));
    if (type == "PLTE") file.palette = table;
    if (type == "tRNS") file.transparency = table;
    if (type == "fcTL") file.frames.push_back({offset, rest});
    // Pixels before the first fcTL are only for viewers that cannot animate.
    if ((type == "IDAT" || type == "fdAT") && !file.frames.empty())
      file.frames.back().data.push_back(rest);
  }
}

Result<Image> decode_apng_frame(const ApngFile& file, const ApngFrame& frame) {
  const auto signature = bytes_of(png_signature);
  Bytes png(signature.begin(), signature.end());
  append_png_chunk(png, "IHDR",
                   ByteWriter().raw(frame.control.first(8)).raw(file.header.subspan(8)).take());
  if (!file.palette.empty()) append_png_chunk(png, "PLTE", file.palette);
  if (!file.transparency.empty()) append_png_chunk(png, "tRNS", file.transparency);
  for (const auto part : frame.data) append_png_chunk(png, "IDAT", part);
  append_png_chunk(png, "IEND", {});
  Result<Image> image = decode_png(png);
  if (image) return image;
  return apng_fault(frame.offset,
                    "a frame cannot be decoded: " + image.error().diagnostics().front().cause);
}

std::int32_t read_png_length(ByteReader& reader) {
  return static_cast<std::int32_t>(
      std::min<std::uint32_t>(reader.big<std::uint32_t>(), limits::image_side + 1));
}

}  // namespace

bool is_apng(std::span<const std::byte> bytes) {
  if (!as_text(bytes).starts_with(png_signature)) return false;
  for (ByteReader reader(bytes, png_signature.size()); !reader.overran();) {
    const auto length = reader.big<std::uint32_t>();
    const std::string_view type = as_text(reader.take(4));
    if (type == "IDAT") break;
    if (type == "acTL") return reader.big<std::uint32_t>() > 1;
    reader.skip(std::uint64_t{length} + 4);
  }
  return false;
}

Result<Animation> open_apng(std::span<const std::byte> bytes) {
  ASSET_TRY(ApngFile file, scan_apng(bytes));
  if (file.frames.empty() || file.frames.size() != file.stated_frames) {
    return apng_fault(png_signature.size(), concat("the file states ", file.stated_frames,
                                                   " frames, but has ", file.frames.size()));
  }
  ByteReader header(file.header);
  const Size size{read_png_length(header), read_png_length(header)};
  ASSET_CHECK(check_canvas(size, bytes.size()));
  if (header.overran()) return apng_fault(png_signature.size(), "the header is too short");
  Animation animation{size, file.stated_frames, file.passes};
  animation.next_frame = [size, file = std::move(file), canvas = std::optional<AnimationCanvas>(),
                          index = std::size_t{0}]() mutable -> Result<AnimationFrame> {
    if (!canvas) canvas.emplace(size, Rgba{});
    const ApngFrame& frame = file.frames[index++];
    ByteReader control(frame.control);
    const Size patch{read_png_length(control), read_png_length(control)};
    const Point at{read_png_length(control), read_png_length(control)};
    const std::int64_t numerator = control.big<std::uint16_t>();
    const std::int64_t stated_denominator = control.big<std::uint16_t>();
    const auto disposal = control.big<std::uint8_t>();
    const auto blend = control.big<std::uint8_t>();
    if (control.overran() || disposal > 2 || blend > 1)
      return apng_fault(frame.offset, "the fcTL chunk is too short, or has an unknown operation");
    if (!contains(rect_at({}, size), rect_at(at, patch))) {
      return apng_fault(frame.offset, concat("a frame lies at ", rect_at(at, patch),
                                             ", but the image is ", size, " px"));
    }
    ASSET_TRY(const Image pixels, decode_apng_frame(file, frame));
    const std::int64_t denominator = stated_denominator != 0 ? stated_denominator : 100;
    const std::int64_t duration_us = std::min(
        (numerator * 1'000'000 + denominator / 2) / denominator, limits::frame_duration_us);
    return AnimationFrame{canvas->show({pixels, at, blend == 1, static_cast<Disposal>(disposal)}),
                          duration_us};
  };
  return animation;
}

}  // namespace asset
