#pragma once

// The flags that the commands share, and the files that they name.

#include <asset/sprite/atlas.hpp>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "cli/tool.hpp"
#include "pipeline/picture/animation/animation.hpp"
#include "pipeline/picture/encode/encode_image.hpp"
#include "preview/pictures/painter.hpp"

namespace asset::view {

/// `own`, then `--zoom`, `--background` and `--no-verify`.
[[nodiscard]] std::vector<cli::Flag> with_shared_flags(std::vector<cli::Flag> own);

[[nodiscard]] Result<Look> read_look(const cli::Arguments& arguments);
/// `--zoom` where it may be a fraction, or 1.
[[nodiscard]] Result<double> read_zoom(const cli::Arguments& arguments);
[[nodiscard]] Result<Rgba> read_background(const cli::Arguments& arguments);
/// `--time`, or 0.
[[nodiscard]] Result<std::int64_t> read_time_us(const cli::Arguments& arguments);
/// Loads the operand `ATLAS`.
[[nodiscard]] Result<LoadedAtlas> read_atlas(const cli::Arguments& arguments, Job& job);

struct Output {
  std::filesystem::path path;
  std::optional<ImageFileFormat> still;  ///< None for the command's other kind of file.
  std::optional<AnimationFormat> animation{};
};

/// Reads `--output`, which must end in a still picture's extension or in `other_extension`.
[[nodiscard]] Result<Output> read_output(const cli::Arguments& arguments,
                                         std::string_view other_extension);
/// The same for a command that draws either a still picture or an animation.
[[nodiscard]] Result<Output> read_still_or_animation(const cli::Arguments& arguments);
/// Fails if `flag` was given. `reason` completes "--flag does not apply ...".
[[nodiscard]] Result<void> refuse_flag(const cli::Arguments& arguments, std::string_view flag,
                                       std::string_view reason);

/// Writes the file, and reports it. `content` says in a few words what it shows.
[[nodiscard]] Result<cli::Outcome> write_view(const Output& output,
                                              std::span<const std::byte> bytes,
                                              std::string_view content, const JsonObject& facts,
                                              Job& job);

}  // namespace asset::view
