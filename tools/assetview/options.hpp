#pragma once

// The flags that the commands share.

#include "cli/tool.hpp"
#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// The kinds of file that a command writes, besides still pictures.
enum class AlsoWrites : std::uint8_t { nothing, animations, web_pages };
enum class Zoom : std::uint8_t { whole, fractional };

/// `own`, then `--zoom`, `--background` and `--no-verify`.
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
/// Returns a bitmask of the `--overlay` values, indexed as `names`.
[[nodiscard]] Result<unsigned> read_overlays(const cli::Arguments& arguments,
                                             std::span<const std::string_view> names);
[[nodiscard]] std::vector<std::filesystem::path> read_page_folders(const cli::Arguments& arguments);

/// Fails if `flag` was given. `reason` completes "--flag does not apply ...".
[[nodiscard]] Result<void> refuse_flag(const cli::Arguments& arguments, std::string_view flag,
                                       std::string_view reason);

/// Writes the file and reports it, or passes on the error.
[[nodiscard]] Result<cli::Outcome> write_view(const Output& output,
                                              const Result<Rendering>& rendering, Job& job);

}  // namespace asset::view
