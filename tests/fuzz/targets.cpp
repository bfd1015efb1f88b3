#include "fuzz/targets.hpp"

#include "fuzz/mend.hpp"
#include "pipeline/base/job/codes.hpp"

namespace asset::fuzz {

std::span<const Target> targets() {
  // Those that share a function differ in their seeds, so that each format gets its own time.
  static constexpr Target all[] = {
      {"json", try_json},
      {"png", try_png},
      {"ktx2", try_ktx2},
      {"atlas", try_atlas},
      {"machine", try_machine},
      {"save", try_save},
      {"depth", try_depth},
      {"baked_map", try_baked_map},
      {"world", try_world},
      {"tileset", try_tileset},
      {"packed", try_packed},
      {"wed", try_wed},
      {"archive", try_archive},
      {"mos_bam", try_mos_bam},
      {"export_manifest", try_export_manifest},
      {"aseprite", try_sprite_file},
      {"animation", try_sprite_file},
      {"sprite_list", try_sprite_file},
      {"font", try_font},
      {"psd", try_sprite_file},
      {"image", try_sprite_file},
      {"tiled", try_source_map},
      {"ldtk", try_source_map},
      {"tiled_world", try_source_map},
      {"tiled_project", try_tiled_project},
      {"flare_heights", try_source_map},
      {"recipe", try_recipe},
      {"tps", try_tps},
      {"pack_json", try_pack_json},
      {"tpproj", try_tpproj},
      {"nine_patch", try_nine_patch},
      {"scene", try_scene},
      {"output_record", try_output_record},
  };
  return all;
}

Verdict try_input(const Target& target, const Surroundings& surroundings, Bytes input) {
  mend_checksums(input);
  Trial trial(surroundings, input);
  if (const Result<void> outcome = target.run(trial); !outcome) {
    if (outcome.error().code() != codes::already_reported) outcome.error().write_to(trial);
    expect(!trial.complaint().empty(), "a refusal says why");
  }
  return {trial.complaint(), trial.digest()};
}

}  // namespace asset::fuzz
