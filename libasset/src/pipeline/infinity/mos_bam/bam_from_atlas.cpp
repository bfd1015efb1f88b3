#include "pipeline/infinity/mos_bam/bam_from_atlas.hpp"

#include <algorithm>
#include <numeric>

#include "core/file_log.hpp"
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

/// Returns the clips that are named for a cycle, by its number. Returns none if two have one
/// number, as when several BAM files were packed together.
std::map<std::size_t, const Clip*> clips_by_stated_cycle(std::span<const Clip> clips) {
  std::map<std::size_t, const Clip*> stated;
  for (const Clip& clip : clips) {
    const auto name = std::string_view(clip.name).substr(clip.name.rfind('/') + 1);
    const auto number = name.starts_with(cycle_prefix)
                            ? parse_number<std::uint16_t>(name.substr(cycle_prefix.size()))
                            : std::nullopt;
    if (number && !stated.emplace(*number, &clip).second) return {};
  }
  return stated;
}

/// Returns the directions that get a cycle, clockwise from south. The games store the western side
/// and mirror it, so art that has only the eastern side gives the western one.
std::vector<std::optional<Direction>> directions_of(const Clip& clip) {
  if (!clip.tracks.front().direction) return {std::nullopt};
  const bool has_west = std::any_of(clip.tracks.begin(), clip.tracks.end(), [](const auto& track) {
    return is_western(track.direction.value_or(Direction::e));
  });
  std::vector<std::optional<Direction>> directions;
  for (int step = 0; step < direction_count; ++step) {
    const Direction drawn = from_south(has_west ? step : direction_count - step);
    if (std::any_of(clip.tracks.begin(), clip.tracks.end(),
                    [&](const ClipTrack& track) { return track.direction == drawn; }))
      directions.emplace_back(from_south(step));
  }
  return directions;
}

/// Numbers all frames in the order of their names, and returns those that are in no clip.
BamCycle number_frames(const Manifest& atlas, CycleBuilder& builder) {
  // The first clip that shows each frame, and whether it does so only in a mirror.
  std::vector<std::pair<const Clip*, bool>> first_use(atlas.frames.size());
  for (const Clip& clip : atlas.clips) {
    for (const auto direction : directions_of(clip)) {
      const TrackChoice choice = track_for(clip, direction.value_or(Direction::e), false);
      for (const ClipFrame& entry : clip.tracks[choice.track].frames) {
        auto& use = first_use[static_cast<std::size_t>(entry.frame)];
        if (use.first == nullptr) use = {&clip, choice.mirrored};
      }
    }
  }
  BamCycle loose;
  for (const std::size_t frame : natural_order(atlas.frames)) {
    const auto [clip, mirrored] = first_use[frame];
    const std::uint32_t number = builder.number_of(frame, clip, mirrored);
    if (clip == nullptr) loose.emplace_back(number);
  }
  return loose;
}

void warn_of_dropped_durations(const Manifest& atlas, const Destination& output) {
  std::vector<const Clip*> slower;
  for (const Clip& clip : atlas.clips) {
    for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
      const auto repeats = repeats_at(as_played(clip, track), bam_frames_per_second);
      // A clip of one frame is a still picture.
      if (repeats.size() == 1 || *std::max_element(repeats.begin(), repeats.end()) == 1) continue;
      slower.push_back(&clip);
      break;
    }
  }
  if (slower.empty()) return;
  output.job.log.warning(
      codes::durations_dropped, {to_utf8(output.path)},
      concat("a BAM has no durations, so at the games' ", bam_frames_per_second,
             " frames a second the clip ", in_quotes(slower[0]->name),
             slower.size() > 1 ? concat(" and ", slower.size() - 1, " more") : "",
             " will play too fast"));
}

}  // namespace

std::string clip_name_of_cycle(std::size_t cycle) { return concat(cycle_prefix, cycle); }

Result<Converted> add_bam_from_atlas(const Manifest& atlas, const FramePixels& pixels_of,
                                     std::optional<double> frames_per_second,
                                     const MosBamEncoding& encoding, const Destination& output) {
  CycleBuilder builder(atlas, frames_per_second);
  const BamCycle loose = number_frames(atlas, builder);
  PlainBam bam;
  const auto append_cycles = [&](const Clip& clip) -> Result<void> {
    for (const auto direction : directions_of(clip)) {
      const TrackChoice choice = track_for(clip, direction.value_or(Direction::e), false);
      output.job.log.note(concat("cycle ", bam.cycles.size(), " is the clip ", in_quotes(clip.name),
                                 direction ? concat(", facing ", to_string(*direction)) : "",
                                 choice.mirrored ? ", mirrored" : ""));
      ASSET_TRY(bam.cycles.emplace_back(), builder.cycle_of(clip, choice));
    }
    return {};
  };
  const auto stated = clips_by_stated_cycle(atlas.clips);
  std::set<const Clip*> placed;
  for (const auto& [number, clip] : stated) {
    if (number < bam.cycles.size()) {
      return Error(
          codes::cycles_overlap, {},
          concat("the clip ", in_quotes(clip->name), " starts at cycle ", number,
                 ", but the directions of the clip before it reach cycle ", bam.cycles.size() - 1));
    }
    bam.cycles.resize(number);
    ASSET_CHECK(append_cycles(*clip));
    placed.insert(clip);
  }
  if (!stated.empty() && !encoding.palette_from.empty()) {
    ASSET_TRY(const Bam model, parse_file(output.job.inputs, encoding.palette_from, parse_bam));
    bam.cycles.resize(std::max(bam.cycles.size(), model.cycles.size()));
  }
  for (const std::size_t index : natural_order(atlas.clips)) {
    if (!placed.contains(&atlas.clips[index])) ASSET_CHECK(append_cycles(atlas.clips[index]));
  }
  if (!loose.empty() && (stated.empty() || stated.size() < atlas.clips.size()))
    bam.cycles.push_back(loose);
  if (!frames_per_second) warn_of_dropped_durations(atlas, output);
  ASSET_TRY(bam.frames, builder.frames(pixels_of, false));
  ASSET_TRY(Converted made, add_bam(bam, encoding, output));
  made.loss.pixels_only = !atlas.clips.empty();
  return made;
}

}  // namespace asset
