#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cli/tool.hpp"
#include "core/text.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset::bench {

struct Scratch {
  Scratch() { std::filesystem::create_directories(path); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / concat("assetbench-", system::process_id());
};

/// Puts the PNGs of INPUT and nothing else, or generated sprites, into `folder`.
[[nodiscard]] Result<std::vector<std::filesystem::path>> stage_art(
    const cli::Arguments& arguments, const std::filesystem::path& folder, Job& job);

/// As `atlaspack pack` does, on one thread.
[[nodiscard]] Result<void> pack_folder(const std::filesystem::path& art,
                                       const std::filesystem::path& manifest, Job& parent,
                                       std::span<const FlagValue> flags = {});

}  // namespace asset::bench
