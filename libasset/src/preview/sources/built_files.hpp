#pragma once

// The runtime loads only built files. These functions build a source in memory, and give a reader
// that serves the result in the source's place, so that diagnostics name the user's file.

#include <asset/sprite/atlas.hpp>
#include <memory>

#include "pipeline/sprites/pack/build_atlas.hpp"

namespace asset::view {

/// The arguments for one of the runtime's loaders.
struct BuiltFile {
  std::filesystem::path path;
  LoadOptions options;
  /// The same file under the name that packing or baking gives it.
  std::filesystem::path built_path = path;
  std::shared_ptr<FileReader> memory{};  ///< What `options` reads, if a source was built.
};

struct PackChoices {
  std::vector<FlagValue> flags{};
  std::string atlas{};  ///< Which of a project's; by default the first.
  PagesWanted pages = PagesWanted::to_draw;

  /// The name of a flag that was given, or nothing.
  [[nodiscard]] std::string_view any_flag() const;
};

struct BakeChoices {
  std::string level{};
  std::string height_layer{};
  std::string actor_layer{};

  [[nodiscard]] std::string_view any_flag() const;
};

/// Packs `path` as `atlaspack pack` would, unless it is packed. Faults go to the job's log.
[[nodiscard]] Result<BuiltFile> built_atlas_of(const std::filesystem::path& path,
                                               const PackChoices& choices,
                                               const LoadOptions& options, Job& job);
/// Bakes `path` as `isobake bake` would, unless it is baked. The result is a map or a world's
/// index.
[[nodiscard]] Result<BuiltFile> built_map_of(const std::filesystem::path& path,
                                             const BakeChoices& choices, const LoadOptions& options,
                                             Job& job);

[[nodiscard]] Result<bool> is_world(const BuiltFile& file);

}  // namespace asset::view
