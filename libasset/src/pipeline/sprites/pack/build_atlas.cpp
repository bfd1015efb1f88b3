#include "pipeline/sprites/pack/build_atlas.hpp"

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/settle_formats.hpp"
#include "pipeline/sprites/pack/settle_settings.hpp"
#include "pipeline/sprites/pack/write/named_files.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

Result<void> settle_recipe(PackRecipe& recipe, std::span<const FlagValue> flags, Job& job) {
  take_output_settings(recipe, flags);
  // `-o` redirects every file that a recipe names.
  std::string& data_file = recipe.settings.data_file;
  if (recipe.is_redirected && std::ranges::none_of(flags, [](const FlagValue& flag) {
        return flag.setting->key == "dataFile";
      }))
    data_file.erase(0, data_file.rfind('/') + 1);
  if (const auto settled = settle_settings(recipe.settings, job.log); !settled) {
    if (!recipe.files.empty()) return settled.error().in_file(recipe.files.front().document->file);
    return as_usage_error(settled).error();
  }
  return {};
}

// Comes after packing, since the formats and the effort also decide the layout.
void keep_pages_to_draw(PackedAtlas& atlas, PackSettings& settings) {
  const auto plain = std::ranges::find_if_not(
      settings.formats, [](PageFormat format) { return block_format_of(format).has_value(); });
  settings.formats = {plain != settings.formats.end() ? *plain : settings.formats.front()};
  if (settings.has_format(PageFormat::png)) settings.effort = Effort::fast;
  atlas.companions.clear();
}

}  // namespace

Result<std::vector<BuiltAtlas>> build_atlases(std::vector<PackRecipe> recipes,
                                              std::span<const FlagValue> flags, Job& job) {
  std::vector<BuiltAtlas> built;
  std::optional<OutputSet> outputs;
  std::vector<fs::path> old_exports;
  for (PackRecipe& recipe : recipes) {
    ASSET_CHECK(settle_recipe(recipe, flags, job));
    const PackSettings settings = recipe.settings;
    const fs::path manifest = recipe.manifest;
    const bool is_redirected = recipe.is_redirected;
    // Pages that a killed run left among the inputs would be taken for sprites.
    if (!outputs) Journal(manifest, job).recover();
    ASSET_TRY(std::vector<PackedAtlas> sizes, pack_sizes(std::move(recipe), job));

    if (!outputs) outputs.emplace(manifest, job);
    if (outputs->has(manifest)) {
      return Error(codes::settings_conflict, {to_utf8(manifest)},
                   "two projects, packs or scales have this output", "give each its own name");
    }
    std::ranges::move(exports_outside(manifest), std::back_inserter(old_exports));
    outputs->set_owner(manifest, files_of_atlas(manifest));
    const std::size_t changed_before = outputs->changed_count();
    ASSET_TRY(AddedAtlas added, add_atlas(sizes, manifest, settings, *outputs, job));
    take_over_old_files(sizes.front().manifest, manifest, settings, is_redirected, *outputs);
    built.push_back({std::move(sizes.front()), std::move(added.costs), std::move(added.files),
                     outputs->changed_count() - changed_before});
  }
  if (!outputs) return built;
  for (const fs::path& file : old_exports) {
    if (outputs->has(file) || !is_there(file)) continue;
    job.log.warning(codes::page_count_changed, {to_utf8(file)},
                    "this export is no longer written, so it may not match the pages",
                    "delete it once the game no longer loads it");
  }
  ASSET_CHECK(outputs->commit());
  return built;
}

Result<FilesInMemory> build_atlas_in_memory(PackRecipe recipe, std::span<const FlagValue> flags,
                                            PagesWanted pages, Job& job) {
  ASSET_CHECK(settle_recipe(recipe, flags, job));
  PackSettings settings = recipe.settings;
  const fs::path manifest = recipe.manifest;
  ASSET_TRY(std::vector<PackedAtlas> sizes, pack_sizes(std::move(recipe), job));
  settings.exports.clear();
  if (pages == PagesWanted::to_draw) keep_pages_to_draw(sizes.front(), settings);
  FilesInMemory files;
  OutputSet outputs(manifest, job, &files);
  ASSET_CHECK(add_atlas(std::span(sizes).first(1), manifest, settings, outputs, job));
  ASSET_CHECK(outputs.commit());
  return files;
}

}  // namespace asset
