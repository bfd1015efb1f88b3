#pragma once

// The flags that the commands share.

#include "cli/tool.hpp"
#include "preview/pictures/placed_world.hpp"
#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// The kinds of file that a command writes, besides still pictures.
enum class AlsoWrites : std::uint8_t { nothing, animations, animations_and_web_pages };
enum class Zoom : std::uint8_t { whole, fractional };

inline const cli::Operand sprites_operand{
    "ATLAS", "An atlas, or an Aseprite file, a picture, a folder, a recipe or a project"};
inline const cli::Operand any_file_operand{
    "FILE", "Sprites or a map, as a source or built; a WED; or a *.scene.json"};

/// `own`, then the flags that say how a source of sprites is packed.
[[nodiscard]] std::vector<cli::Flag> with_pack_flags(std::vector<cli::Flag> own);
/// `own`, then the flags that say how a map is baked, and which part of a world is shown.
[[nodiscard]] std::vector<cli::Flag> with_bake_flags(std::vector<cli::Flag> own);
/// `own`, then `--zoom`, `--background`, `--no-verify` and the flags of packing.
[[nodiscard]] std::vector<cli::Flag> with_sprite_flags(std::vector<cli::Flag> own);
/// `own`, then `--time`, `--zoom`, `--crop` and `--background`.
[[nodiscard]] std::vector<cli::Flag> with_map_flags(std::vector<cli::Flag> own);

/// Reads `--output`, `--crop`, `--zoom` and `--background`.
[[nodiscard]] Result<Output> read_output(const cli::Arguments& arguments, AlsoWrites also,
                                         Zoom zoom);
/// `--zoom` where it may be a fraction, or 1.
[[nodiscard]] Result<double> read_zoom(const cli::Arguments& arguments);
/// `--time`, or 0.
[[nodiscard]] Result<std::int64_t> read_time_us(const cli::Arguments& arguments);
/// The same, but no longer than a scene may last.
[[nodiscard]] Result<std::int64_t> read_scene_time_us(const cli::Arguments& arguments);
[[nodiscard]] LoadOptions read_load_options(const cli::Arguments& arguments, Job& job);
[[nodiscard]] PackChoices read_pack_choices(const cli::Arguments& arguments);
[[nodiscard]] BakeChoices read_bake_choices(const cli::Arguments& arguments);
[[nodiscard]] Result<WorldChoice> read_world_choice(const cli::Arguments& arguments);
/// Loads the operand `ATLAS`, and packs it first if it is a source.
[[nodiscard]] Result<LoadedAtlas> load_atlas_operand(const cli::Arguments& arguments, Job& job);
/// Returns a bitmask of the `--overlay` values, indexed as `names`.
[[nodiscard]] Result<unsigned> read_overlays(const cli::Arguments& arguments,
                                             std::span<const std::string_view> names);
[[nodiscard]] std::vector<std::filesystem::path> read_page_folders(const cli::Arguments& arguments);

/// Fails if `flag` was given. `reason` completes "--flag does not apply ...".
[[nodiscard]] Result<void> refuse_flag(const cli::Arguments& arguments, std::string_view flag,
                                       std::string_view reason);

/// Writes the file and reports it, or passes on the error. Even when forced, it replaces no input.
[[nodiscard]] Result<cli::Outcome> write_view(const Output& output,
                                              const Result<Rendering>& rendering, Job& job);

}  // namespace asset::view
