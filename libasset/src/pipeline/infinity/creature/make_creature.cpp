#include "pipeline/infinity/creature/make_creature.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"
#include "pipeline/infinity/convert/convert_mos_bam.hpp"
#include "pipeline/infinity/creature/codes.hpp"
#include "pipeline/infinity/mos_bam/atlas_cycles.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using CyclesByAction = std::map<std::string_view, std::vector<BamCycle>>;

Result<void> check_creature_name(const fs::path& output, const CreatureType& type) {
  std::size_t longest = 0;
  for (const CreatureFile& file : type.files)
    longest = std::max(longest, file.suffix.size() + (type.first_eastern > 0 ? 1 : 0));
  const std::size_t room = infinity::resref_bytes - longest;
  const std::string name = to_utf8(output.filename());
  if (is_safe_resref(name) && name.size() <= room && name.find('.') == std::string::npos) return {};
  return Error(codes::tileset_name_unfit, {to_utf8(output)},
               concat("the game cannot find the files of a creature named ", in_quotes(name)),
               concat("end the output in a name of up to ", room,
                      " ASCII letters, with no extension, as in mymod/MBUG"));
}

/// Warns of the main directions for which another has to be shown, and of art that is too fast.
void check_clip(const Clip& clip, double frames_per_second, LogSink& log) {
  std::vector<std::string_view> missing;
  for (int step = 0; step <= direction_count / 2; step += 2) {
    const auto drawn = clip.tracks[track_for(clip, from_south(step), false).track].direction;
    if (drawn != from_south(step) && drawn != from_south(direction_count - step))
      missing.push_back(to_string(from_south(step)));
  }
  if (!missing.empty()) {
    log.warning(codes::direction_missing, {},
                fmt::format("the clip {} has no art facing {}, so the nearest is shown",
                            in_quotes(clip.name), fmt::join(missing, ", ")));
  }
  std::int64_t length_us = 0;
  const std::vector<ClipFrame> frames = as_played(clip, 0);
  for (const ClipFrame& frame : frames) length_us += frame.duration_us;
  const double ticks = static_cast<double>(length_us) * frames_per_second / 1e6;
  if (static_cast<double>(frames.size()) > 1.25 * ticks + 1) {
    log.warning(codes::durations_dropped, {},
                concat("the clip ", in_quotes(clip.name), " has ", frames.size(), " frames in ",
                       length_us / 1000, " ms, so it will play too slowly at ", frames_per_second,
                       " frames a second"),
                "render it at that rate");
  }
}

Result<CyclesByAction> cycles_of_actions(const std::map<std::string_view, Clip>& clips,
                                         const CreatureType& type, CycleBuilder& builder) {
  CyclesByAction cycles;
  const int step = type.directions == 8 ? 2 : 1;
  for (const auto& [action, clip] : clips) {
    for (int i = 0; i < type.directions; ++i) {
      const Direction facing = from_south(i * step);
      ASSET_TRY(cycles[action].emplace_back(),
                builder.cycle_of(clip, track_for(clip, facing, is_western(facing))));
    }
  }
  return cycles;
}

/// As in the games' own files, a cycle whose pixels are in another file keeps its length, with
/// blank frames.
Result<Container> format_creature_file(const CreatureFile& file, const CreatureType& type,
                                       bool is_eastern_file, const CyclesByAction& all,
                                       const IndexedFrames& indexed, Converted& made) {
  const std::vector<std::string_view> held =
      split(file.holds.empty() ? file.actions : file.holds, ' ');
  std::vector<BamFrame> frames;
  std::vector<BamCycle> cycles;
  std::map<std::optional<std::uint32_t>, std::uint32_t> numbers;
  const BamFrame blank{{1, 1}, {}, {indexed.palette.clear_index()}};
  for (const std::string_view action : split(file.actions, ' ')) {
    for (int i = 0; i < type.directions; ++i) {
      const bool is_here = std::find(held.begin(), held.end(), action) != held.end() &&
                           is_eastern_file == (type.first_eastern > 0 && i >= type.first_eastern);
      BamCycle& cycle = cycles.emplace_back();
      for (const std::optional<std::uint32_t> frame : all.at(action)[i]) {
        const auto shown = is_here ? frame : std::nullopt;
        const auto [entry, is_new] =
            numbers.try_emplace(shown, static_cast<std::uint32_t>(frames.size()));
        if (is_new) frames.push_back(shown ? indexed.frames[*shown] : blank);
        cycle.emplace_back(entry->second);
      }
    }
  }
  made.frames = frames.size();
  made.cycles = cycles.size();
  return palette_bam(frames, cycles, indexed.palette);
}

// The numbers are those of a creature of human size.
std::string format_creature_ini(std::string_view name, const CreatureType& type) {
  return concat("[general]\nanimation_type=", type.ini_type,
                "\nmove_scale=9\nellipse=16\npersonal_space=3\n\n", type.ini_section,
                "\nresref=", upper_ascii(name), '\n');
}

Result<MadeCreature> write_creature(const fs::path& atlas_path, const fs::path& output,
                                    const CreatureType& type, const ClipChoices& choices,
                                    const Conversion& conversion, Job& job) {
  ASSET_CHECK(check_creature_name(output, type));
  ASSET_TRY(const AtlasWithPages atlas, read_atlas_with_pages(atlas_path, job));
  FileLog log(&job.log, to_utf8(atlas_path));
  ASSET_TRY(const auto clips, clips_for_actions(atlas.manifest.clips, type, choices, log));
  const double rate = conversion.frames_per_second.value_or(bam_frames_per_second);
  MadeCreature creature{fs::path(output).concat(".INI")};
  for (const auto& [action, clip] : clips) creature.clips[action] = clip.name;
  for (const Clip& clip : atlas.manifest.clips) {
    if (std::any_of(clips.begin(), clips.end(),
                    [&](const auto& entry) { return entry.second.name == clip.name; }))
      check_clip(clip, rate, log);
  }
  CycleBuilder builder(atlas.manifest, rate);
  ASSET_TRY(const CyclesByAction cycles, cycles_of_actions(clips, type, builder));
  ASSET_TRY(const std::vector<PlainFrame> frames, builder.frames(atlas.frame_pixels(), true));

  // The games draw all of a creature's files with one palette, and only as a V1.
  MosBamEncoding encoding = conversion.bam_encoding(Storage::palette);
  Fidelity fidelity;
  ASSET_TRY(const IndexedFrames indexed, index_bam_frames(frames, encoding, fidelity, output, job));

  OutputSet outputs(creature.ini, job);
  outputs.set_owner(creature.ini);
  for (const CreatureFile& file : type.files) {
    for (const bool is_eastern_file : {false, true}) {
      if (is_eastern_file && type.first_eastern == 0) continue;
      Converted& made = creature.files.emplace_back(Converted{
          fs::path(output).concat(concat(file.suffix, is_eastern_file ? "E" : "", ".BAM")), "bam"});
      ASSET_TRY(Container bam,
                format_creature_file(file, type, is_eastern_file, cycles, indexed, made));
      bam.storage = encoding.storage.value_or(Storage::palette);
      const Bytes bytes = format_container(bam, encoding.effort);
      made.format = bam.format();
      made.bytes = bytes.size();
      made.loss = fidelity.loss();
      made.loss.pixels_only = true;
      ASSET_CHECK(outputs.add(made.output, bytes));
    }
  }
  ASSET_CHECK(
      outputs.add(creature.ini, bytes_of(format_creature_ini(to_utf8(output.filename()), type))));
  ASSET_CHECK(outputs.commit());
  return creature;
}

}  // namespace

Result<MadeCreature> make_creature(const fs::path& atlas, const fs::path& output,
                                   const CreatureType& type, const ClipChoices& choices,
                                   const Conversion& conversion, Job& job) {
  Result<MadeCreature> made = write_creature(atlas, output, type, choices, conversion, job);
  if (!made) return made.error().in_file(to_utf8(atlas));
  return made;
}

}  // namespace asset
