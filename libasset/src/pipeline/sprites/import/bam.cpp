// The Infinity Engine's BAM, with cycles as clips and centres as anchors.

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/mos_bam/bam_from_atlas.hpp"
#include "pipeline/infinity/mos_bam/plain_bam.hpp"
#include "pipeline/sprites/import/formats.hpp"

namespace asset::sprite_import {

bool is_bam(const Import& import) {
  const std::string_view content = as_text(import.bytes);
  return content.starts_with("BAM V") || content.starts_with("BAMCV1");
}

Result<void> import_bam(Import& import) {
  ASSET_TRY(PlainBam bam, read_plain_bam(import.path, {&import.files, &import.log}));
  if (bam.frames.empty()) import.left_out({}, "this BAM has no frames, and gives nothing");
  constexpr std::int64_t duration_us =
      (1'000'000 + bam_frames_per_second / 2) / bam_frames_per_second;
  for (PlainFrame& plain : bam.frames) {
    if (plain.pixels.bounds().empty()) plain.pixels = Image({1, 1});
    ImportedFrame frame =
        ImportedFrame::whole(concat(import.frame_count()), std::move(plain.pixels));
    frame.frame.anchor = as_vec2(plain.center);
    frame.duration_us = duration_us;
    ASSET_CHECK(import.add_frame(std::move(frame)));
  }
  for (std::size_t cycle = 0; cycle < bam.cycles.size(); ++cycle) {
    std::vector<ClipFrame> frames;
    for (const std::optional<std::uint32_t> number : bam.cycles[cycle]) {
      ASSET_TRY(const FrameId id, number ? FrameId{*number} : import.blank_frame());
      frames.push_back({id, duration_us});
    }
    if (!frames.empty()) import.add_clip(clip_of(clip_name_of_cycle(cycle), std::move(frames)));
  }
  return {};
}

}  // namespace asset::sprite_import
