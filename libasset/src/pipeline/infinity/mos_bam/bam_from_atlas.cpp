#include "pipeline/infinity/mos_bam/bam_from_atlas.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/file_log.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"

namespace asset {
namespace {

constexpr std::string_view cycle_prefix = "cycle_";

template <class Named>
std::vector<std::size_t> natural_order(const std::vector<Named>& items) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return natural_less(items[a].name, items[b].name);
  });
  return order;
}

/// Returns each clip's cycle number, or nothing unless every clip has a distinct one.
std::vector<std::uint16_t> stated_cycle_numbers(std::span<const Clip> clips) {
  std::vector<std::uint16_t> numbers;
  std::set<std::uint16_t> seen;
  for (const Clip& clip : clips) {
    const auto name = std::string_view(clip.name).substr(clip.name.rfind('/') + 1);
    const auto number = name.starts_with(cycle_prefix)
                            ? parse_number<std::uint16_t>(name.substr(cycle_prefix.size()))
                            : std::nullopt;
    if (!number || clip.tracks.size() != 1 || !seen.insert(*number).second) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<const ClipTrack*> clockwise_from_south(const Clip& clip) {
  std::vector<const ClipTrack*> tracks;
  for (const ClipTrack& track : clip.tracks) tracks.push_back(&track);
  std::stable_partition(tracks.begin(), tracks.end(),
                        [](const ClipTrack* track) { return track->direction >= Direction::s; });
  return tracks;
}

std::vector<ClipFrame> as_played(const Clip& clip, const ClipTrack& track) {
  std::vector<ClipFrame> frames = track.frames;
  if (clip.reverse) std::reverse(frames.begin(), frames.end());
  if (clip.mode != ClipMode::pingpong) return frames;
  for (std::size_t i = frames.size() - 1; i > 1; --i) frames.push_back(frames[i - 1]);
  return frames;
}

/// Numbers the frames. A frame that clips give several centres is stored once per centre.
class CycleBuilder {
 public:
  CycleBuilder(const Manifest& atlas, std::optional<double> frames_per_second)
      : atlas_(atlas), rate_(frames_per_second), first_clip_(atlas.frames.size()) {
    for (const Clip& clip : atlas.clips) {
      for (const ClipTrack& track : clip.tracks) {
        for (const ClipFrame& entry : track.frames) {
          const Clip*& first = first_clip_[static_cast<std::size_t>(entry.frame)];
          if (first == nullptr) first = &clip;
        }
      }
    }
    for (const std::size_t frame : natural_order(atlas.frames)) {
      const std::uint32_t number = number_of(frame, first_clip_[frame]);
      if (first_clip_[frame] == nullptr) loose_.emplace_back(number);
    }
  }

  Result<BamCycle> cycle_of(const Clip& clip, const ClipTrack& track) {
    BamCycle cycle;
    std::int64_t end_us = 0;
    for (const ClipFrame& entry : as_played(clip, track)) {
      end_us += entry.duration_us;
      const double ticks = std::round(static_cast<double>(end_us) * rate_.value_or(0) / 1e6);
      const double length = std::max(ticks, static_cast<double>(cycle.size() + 1));
      if (length > UINT16_MAX) return too_long(clip, "its cycle", UINT16_MAX);
      if (entries_ + static_cast<std::int64_t>(length) > limits::frames)
        return too_long(clip, "all cycles together", limits::frames);
      cycle.resize(static_cast<std::size_t>(length),
                   number_of(static_cast<std::size_t>(entry.frame), &clip));
    }
    entries_ += std::ssize(cycle);
    return cycle;
  }

  /// Returns the frames that are in no clip.
  [[nodiscard]] const BamCycle& loose() const { return loose_; }

  [[nodiscard]] Result<std::vector<PlainFrame>> frames(const FramePixels& pixels_of) const {
    std::int64_t pixels = 0;
    for (const auto& [key, number] : numbers_) {
      pixels += atlas_.frames[std::get<0>(key)].size.area();
      ASSET_CHECK(check_bam_pixels(pixels));
    }
    std::vector<PlainFrame> frames(numbers_.size());
    for (const auto& [key, number] : numbers_) {
      const auto [frame, x, y] = key;
      frames[number] = {pixels_of(atlas_.frames[frame]), {x, y}};
    }
    return frames;
  }

 private:
  [[nodiscard]] Error too_long(const Clip& clip, std::string_view what, std::int64_t most) const {
    return {codes::beyond_format,
            {},
            concat("the clip ", in_quotes(clip.name), " makes ", what, " longer than ", most,
                   " entries"),
            rate_ ? "lower --fps, so that frames repeat less often" : ""};
  }

  std::uint32_t number_of(std::size_t frame, const Clip* clip) {
    const auto whole = [](float at) {
      return static_cast<std::int32_t>(std::clamp(std::floor(at + 0.5F), -1e9F, 1e9F));
    };
    const Vec2 anchor = anchor_of(atlas_.frames[frame], clip);
    const auto next = static_cast<std::uint32_t>(numbers_.size());
    return numbers_.try_emplace({frame, whole(anchor.x), whole(anchor.y)}, next).first->second;
  }

  const Manifest& atlas_;
  std::optional<double> rate_;
  std::vector<const Clip*> first_clip_;
  std::map<std::tuple<std::size_t, std::int32_t, std::int32_t>, std::uint32_t> numbers_;
  BamCycle loose_;
  std::int64_t entries_ = 0;
};

}  // namespace

std::string clip_name_of_cycle(std::size_t cycle) { return concat(cycle_prefix, cycle); }

Result<Converted> add_bam_from_atlas(const Manifest& atlas, const FramePixels& pixels_of,
                                     std::optional<double> frames_per_second,
                                     const MosBamEncoding& encoding, const Destination& output) {
  CycleBuilder builder(atlas, frames_per_second);
  const std::vector<std::uint16_t> stated = stated_cycle_numbers(atlas.clips);
  PlainBam bam;
  if (!stated.empty() && !encoding.palette_from.empty()) {
    ASSET_TRY(const Bam model, parse_file(output.job.inputs, encoding.palette_from, parse_bam));
    bam.cycles.resize(model.cycles.size());
  }
  for (const std::size_t index : natural_order(atlas.clips)) {
    const Clip& clip = atlas.clips[index];
    for (const ClipTrack* track : clockwise_from_south(clip)) {
      const std::size_t number = stated.empty() ? bam.cycles.size() : stated[index];
      bam.cycles.resize(std::max(bam.cycles.size(), number + 1));
      ASSET_TRY(bam.cycles[number], builder.cycle_of(clip, *track));
      output.job.log.note(concat("cycle ", number, " is the clip ", in_quotes(clip.name),
                                 track->direction ? ", facing " : "",
                                 track->direction ? to_string(*track->direction) : ""));
    }
  }
  if (stated.empty() && !builder.loose().empty()) bam.cycles.push_back(builder.loose());
  ASSET_TRY(bam.frames, builder.frames(pixels_of));
  ASSET_TRY(Converted made, add_bam(bam, encoding, output));
  made.loss.pixels_only = !atlas.clips.empty();
  return made;
}

}  // namespace asset
