#include "pipeline/infinity/convert/loss.hpp"

#include <algorithm>
#include <array>
#include <asset/infinity/codes.hpp>

#include "core/text.hpp"
#include "image/png.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/picture/pixels/codes.hpp"

namespace asset {
namespace {

// Whether the file can hold more than one picture of 8 bits per channel.
bool may_hold_more(const std::filesystem::path& input) {
  constexpr std::size_t png_depth_at = 24;
  const std::string head = head_of(input, 4096);
  if (head.starts_with(png_signature))
    return head.size() > png_depth_at &&
           (head[png_depth_at] == 16 || head.find("acTL") < head.find("IDAT"));
  const std::string extension = lower_ascii(to_utf8(input.extension()));
  return head.starts_with("GIF8") || head.starts_with("RIFF") || head.starts_with("8BPS") ||
         extension == ".ase" || extension == ".aseprite";
}

}  // namespace

void complete_loss(Loss& loss, const std::filesystem::path& input, Job& job) {
  constexpr std::array damage{codes::infinity_truncated, codes::infinity_damaged,
                              codes::page_missing,       codes::page_number_invalid,
                              codes::outside_page,       codes::frame_ends_early};
  loss.source_damaged =
      std::ranges::any_of(damage, [&](const Code& code) { return job.log.has_warned(code); });
  loss.pixels_only = loss.pixels_only || may_hold_more(input);
  if (loss.came_out_empty) {
    job.log.warning(codes::image_invisible, {to_utf8(input)},
                    "the image came out empty: it has colour, but is transparent everywhere",
                    "save it without an alpha channel");
  }
}

}  // namespace asset
