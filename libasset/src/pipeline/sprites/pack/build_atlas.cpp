#include "pipeline/sprites/pack/build_atlas.hpp"

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/sprites/pack/settle_settings.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"

namespace asset {

namespace fs = std::filesystem;

Result<BuiltAtlas> build_atlas(PackRecipe recipe, std::span<const FlagValue> flags, Job& job) {
  take_output_settings(recipe, flags);
  if (const auto settled = settle_settings(recipe.settings, job.log); !settled) {
    if (!recipe.files.empty()) return settled.error().in_file(recipe.files.front().document->file);
    const Diagnostic fault = settled.error().diagnostics().front();
    return Error(codes::usage, {}, fault.cause,
                 fault.remedy.empty() ? fault.code.remedy : fault.remedy);
  }
  const PackSettings settings = recipe.settings;
  const fs::path manifest = recipe.manifest;
  // Pages that a killed run left among the inputs would be taken for sprites.
  Journal(manifest, job).recover();
  ASSET_TRY(std::vector<PackedAtlas> sizes, pack_sizes(std::move(recipe), job));

  OutputSet outputs(manifest, job);
  outputs.set_owner(manifest, files_of_atlas(manifest));
  ASSET_TRY(AddedAtlas added, add_atlas(sizes, manifest, settings, outputs, job));
  ASSET_CHECK(outputs.commit());
  return BuiltAtlas{std::move(sizes.front()), added.page_bytes, std::move(added.files),
                    outputs.changed_count()};
}

}  // namespace asset
