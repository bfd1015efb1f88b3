#pragma once

#include <asset/core/result.hpp>
#include <asset/iso/tile_map.hpp>
#include <span>
#include <string_view>

#include "fuzz/trial.hpp"

namespace asset::fuzz {

struct Target {
  std::string_view name;  ///< Also of its folders of seeds and findings.
  /// Fails when the input is refused. What is accepted, it uses as a game or a tool would.
  Result<void> (*run)(Trial&);
};

[[nodiscard]] std::span<const Target> targets();

struct Verdict {
  std::string complaint;  ///< Empty for an input that gave no warning and no error.
  std::uint32_t digest = 0;
};

/// Mends the input's checksums, and runs the target.
Verdict try_input(const Target& target, const Surroundings& surroundings, Bytes input);

/// Of every picture that a target draws.
inline constexpr Size picture_size{48, 32};

Result<void> try_json(Trial& trial);
Result<void> try_png(Trial& trial);
Result<void> try_ktx2(Trial& trial);
Result<void> try_atlas(Trial& trial);
Result<void> try_machine(Trial& trial);
Result<void> try_save(Trial& trial);
Result<void> try_depth(Trial& trial);
Result<void> try_baked_map(Trial& trial);
Result<void> try_world(Trial& trial);
Result<void> load_and_draw_map(const std::filesystem::path& path, const LoadOptions& options);

Result<void> try_tileset(Trial& trial);
Result<void> try_packed(Trial& trial);
Result<void> try_wed(Trial& trial);
Result<void> try_archive(Trial& trial);
Result<void> try_mos_bam(Trial& trial);
Result<void> try_export_manifest(Trial& trial);

Result<void> try_sprite_file(Trial& trial);
Result<void> try_font(Trial& trial);
Result<void> try_tiled_project(Trial& trial);
Result<void> try_source_map(Trial& trial);
Result<void> try_recipe(Trial& trial);
Result<void> try_tps(Trial& trial);
Result<void> try_pack_json(Trial& trial);
Result<void> try_tpproj(Trial& trial);
Result<void> try_nine_patch(Trial& trial);
Result<void> try_scene(Trial& trial);
Result<void> try_output_record(Trial& trial);

}  // namespace asset::fuzz
