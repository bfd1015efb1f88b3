#pragma once

// The files that `--page-file` and `--data-file` name. A game loads them by these names, and
// another packer may have written them before.

#include "pipeline/sprites/pack/recipe/settings.hpp"
#include "pipeline/sprites/pack/write/packed_atlas.hpp"

namespace asset {

/// Names the pages, and fails if the patterns cannot tell them apart. Where `folder` has more
/// numbered data files than the atlas has pages, adds empty pages, since the game may load each.
[[nodiscard]] Result<void> name_pages(PackedAtlas& atlas, const std::filesystem::path& folder,
                                      std::string_view stem, const PackSettings& settings,
                                      LogSink& log);

/// Lets `outputs` replace another packer's files of these names, and keep them as backups. If `-o`
/// chose the names, the old data file must name the old page to prove that they are an atlas.
void take_over_old_files(const Manifest& atlas, const std::filesystem::path& manifest,
                         const PackSettings& settings, bool is_redirected, OutputSet& outputs);

}  // namespace asset
