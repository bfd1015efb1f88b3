#include "pipeline/infinity/mos_bam/atlas_cycles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"

namespace asset {
namespace {

PlainFrame without_margins(const PlainFrame& frame) {
  Point least{frame.pixels.width(), frame.pixels.height()}, most{-1, -1};
  for (std::int32_t y = 0; y < frame.pixels.height(); ++y) {
    const std::span<const Rgba> row = frame.pixels.row(y);
    for (std::int32_t x = 0; x < frame.pixels.width(); ++x) {
      if (row[x].a == 0) continue;
      least = {std::min(least.x, x), std::min(least.y, y)};
      most = {std::max(most.x, x), y};
    }
  }
  if (most.x < 0) return {Image({1, 1}), {}};
  return {crop(frame.pixels, {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1}),
          {frame.center.x - least.x, frame.center.y - least.y}};
}

}  // namespace

std::vector<ClipFrame> as_played(const Clip& clip, std::size_t track) {
  std::vector<ClipFrame> frames = clip.tracks[track].frames;
  if (clip.reverse) std::reverse(frames.begin(), frames.end());
  if (clip.mode != ClipMode::pingpong) return frames;
  for (std::size_t i = frames.size() - 1; i > 1; --i) frames.push_back(frames[i - 1]);
  return frames;
}

std::vector<std::int64_t> repeats_at(std::span<const ClipFrame> frames, double frames_per_second) {
  std::vector<std::int64_t> repeats;
  std::int64_t end_us = 0, entries = 0;
  for (const ClipFrame& frame : frames) {
    end_us += frame.duration_us;
    const std::int64_t ticks = std::llround(static_cast<double>(end_us) * frames_per_second / 1e6);
    entries += repeats.emplace_back(std::max<std::int64_t>(ticks - entries, 1));
  }
  return repeats;
}

std::uint32_t CycleBuilder::number_of(std::size_t frame, const Clip* clip, bool mirrored) {
  const auto whole = [](float at) {
    return static_cast<std::int32_t>(std::clamp(std::floor(at + 0.5F), -1e9F, 1e9F));
  };
  const Vec2 anchor = anchor_of(atlas_.frames[frame], clip);
  const auto next = static_cast<std::uint32_t>(numbers_.size());
  return numbers_.try_emplace({frame, whole(anchor.x), whole(anchor.y), mirrored}, next)
      .first->second;
}

Result<BamCycle> CycleBuilder::cycle_of(const Clip& clip, TrackChoice choice) {
  const std::vector<ClipFrame> frames = as_played(clip, choice.track);
  const std::vector<std::int64_t> repeats = repeats_at(frames, rate_.value_or(0));
  const std::int64_t length = std::accumulate(repeats.begin(), repeats.end(), std::int64_t{0});
  if (length > UINT16_MAX) return too_long(clip, "its cycle", UINT16_MAX);
  entries_ += length;
  if (entries_ > limits::frames) return too_long(clip, "all cycles together", limits::frames);
  BamCycle cycle;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    cycle.insert(cycle.end(), static_cast<std::size_t>(repeats[i]),
                 number_of(static_cast<std::size_t>(frames[i].frame), &clip, choice.mirrored));
  }
  return cycle;
}

Result<std::vector<PlainFrame>> CycleBuilder::frames(const FramePixels& pixels_of,
                                                     bool trimmed) const {
  std::int64_t pixels = 0;
  for (const auto& [key, number] : numbers_) {
    const Frame& frame = atlas_.frames[std::get<0>(key)];
    ASSET_CHECK(check_bam_pixels(frame.size.area()));
    pixels += trimmed ? frame.rect.size().area() : frame.size.area();
    ASSET_CHECK(check_bam_pixels(pixels));
  }
  std::vector<PlainFrame> frames(numbers_.size());
  for (const auto& [key, number] : numbers_) {
    const auto [index, x, y, mirrored] = key;
    PlainFrame& frame = frames[number];
    frame = {pixels_of(atlas_.frames[index]), {x, y}};
    if (trimmed) frame = without_margins(frame);
    if (!mirrored) continue;
    mirror_left_right(frame.pixels);
    frame.center.x = frame.pixels.width() - frame.center.x;
  }
  return frames;
}

Error CycleBuilder::too_long(const Clip& clip, std::string_view what, std::int64_t most) const {
  return {
      codes::beyond_format,
      {},
      concat("the clip ", in_quotes(clip.name), " makes ", what, " longer than ", most, " entries"),
      rate_ ? "lower --fps, so that frames repeat less often" : ""};
}

}  // namespace asset
