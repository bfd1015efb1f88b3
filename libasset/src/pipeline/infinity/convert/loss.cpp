#include "pipeline/infinity/convert/loss.hpp"

#include <algorithm>
#include <array>
#include <asset/infinity/codes.hpp>

#include "core/byte_reader.hpp"
#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/picture/decode/decode_animation.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/pixels/codes.hpp"

namespace asset {
namespace {

std::int64_t count_frames(const std::filesystem::path& input, ImageFormat format) {
  const Result<Bytes> bytes = Disk().read(input);
  if (!bytes) return 1;
  constexpr std::size_t aseprite_frames_at = 6;
  if (format == ImageFormat::aseprite)
    return ByteReader(*bytes, aseprite_frames_at).little<std::uint16_t>();
  if (format == ImageFormat::png && !is_apng(*bytes)) return 1;
  const auto open = format == ImageFormat::gif    ? open_gif
                    : format == ImageFormat::webp ? open_webp
                                                  : open_apng;
  const Result<Animation> animation = open(*bytes);
  return animation ? animation->frame_count : 1;
}

// Whether the file holds more than one picture of 8 bits per channel. Warns of dropped frames.
bool holds_more(const std::filesystem::path& input, Job& job) {
  using enum ImageFormat;
  constexpr std::size_t png_depth_at = 24;
  const std::string head = head_of(input, 256);
  const ImageFormat format = image_format(bytes_of(head));
  const bool may_be_animated =
      format == png || format == gif || format == webp || format == aseprite;
  if (const std::int64_t frames = may_be_animated ? count_frames(input, format) : 1; frames > 1) {
    job.log.warning(codes::passed_over, {to_utf8(input)},
                    concat("only the first of its ", frames, " frames was used"),
                    "for a BAM of all frames, pack it with atlaspack and convert the atlas");
    return true;
  }
  return format == psd || format == aseprite ||
         (format == png && head.size() > png_depth_at && head[png_depth_at] == 16);
}

}  // namespace

void complete_loss(Loss& loss, const std::filesystem::path& input, Job& job) {
  constexpr std::array damage{codes::infinity_truncated, codes::infinity_damaged,
                              codes::page_missing,       codes::page_number_invalid,
                              codes::outside_page,       codes::frame_ends_early};
  loss.source_damaged =
      std::ranges::any_of(damage, [&](const Code& code) { return job.log.has_warned(code); });
  loss.pixels_only = holds_more(input, job) || loss.pixels_only;
  if (loss.came_out_empty) {
    job.log.warning(codes::image_invisible, {to_utf8(input)},
                    "the image came out empty: it has colour, but is transparent everywhere",
                    "save it without an alpha channel");
  }
}

}  // namespace asset
