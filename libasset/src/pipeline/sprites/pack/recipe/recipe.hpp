#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/json.hpp"
#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// As an input's name, it leaves the file's name out of the frame and clip names.
inline constexpr std::string_view no_file_name = ".";

/// A file or a folder, and how to load it.
struct PackInput {
  std::filesystem::path path;
  SourceSettings settings;
  std::optional<std::string> name;  ///< Replaces a file's name, or prefixes a folder's names.
  /// For the cells of a sheet or the frames of a file, in order. An empty name drops that frame.
  std::optional<std::vector<std::string>> cell_names;
  /// Its entry in a recipe. The clips and geometry in it are read once the frames are known.
  std::optional<JsonValue> entry;
  std::vector<std::filesystem::path>
      character_files{};  ///< Text files whose characters a font needs.
};

/// Everything that the command line and its recipe files ask for.
struct PackRecipe {
  PackSettings settings;
  std::vector<PackInput> inputs;
  std::filesystem::path manifest;  ///< Where to write. Empty when nothing names an output.
  bool is_redirected = false;      ///< `-o` has replaced what the recipes say.
  bool is_for_preview = false;     ///< Earlier previews in its folders are then not art.

  struct File {
    std::unique_ptr<JsonDocument> document;
    JsonValue root;
    SourceSettings defaults;
  };
  struct MachineUse {
    std::filesystem::path path;
    std::string clip_prefix;
    std::int64_t max_steps;
  };
  std::vector<File> files;
  std::vector<MachineUse> machines;  ///< The machines to check against the clips.
  /// The names and globs under `frames` that have a nine-slice. Those frames are not cropped.
  std::vector<std::string> nine_slices;
  /// A recipe could not be read, so names that seem to be missing may not be.
  bool incomplete = false;
};

/// Flags and `output` override a recipe's top level, and an input's own keys override both. Fails
/// only on a wrong flag; faults in recipes go to the job's log, and the result holds the rest.
[[nodiscard]] Result<PackRecipe> gather_recipe(
    std::span<const std::filesystem::path> inputs, std::span<const FlagValue> flags, Job& job,
    const std::optional<std::filesystem::path>& output = {});

/// The same, but inputs that are all projects give a recipe for each of their packs and scales.
/// For them, `output` may be a folder with a separator at its end. The result is never empty.
[[nodiscard]] Result<std::vector<PackRecipe>> gather_recipes(
    std::span<const std::filesystem::path> inputs, std::span<const FlagValue> flags, Job& job,
    const std::optional<std::filesystem::path>& output = {});

}  // namespace asset
