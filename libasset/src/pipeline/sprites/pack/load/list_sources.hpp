#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

struct SourceFile {
  std::filesystem::path path;
  std::size_t input = 0;  ///< Its position in the recipe's inputs.
  std::string stem;       ///< Its frame's name, with the prefix and without an extension.
  std::string extension;  ///< What follows the stem in that name; empty unless extensions are kept.
  bool is_nine_patch = false;
  std::string companion{};  ///< The companion to read in place of the pages of an atlas.
};

/// The image files that the inputs name or hold. Pages of atlases that lie in a searched folder are
/// outputs, and are passed over.
[[nodiscard]] std::vector<SourceFile> list_sources(const PackRecipe& recipe, Job& job);

}  // namespace asset
