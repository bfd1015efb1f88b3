#include "bench/staged_art.hpp"

#include "bench/generated_art.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/folder_search.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"

namespace asset::bench {

namespace fs = std::filesystem;

Result<std::vector<fs::path>> stage_art(const cli::Arguments& arguments, const fs::path& folder,
                                        Job& job) {
  std::vector<fs::path> files;
  OutputSet art(folder / "art", job);
  if (arguments.has("INPUT")) {
    for (const FoundFile& file : search_folder(arguments.path("INPUT"), {}, job)) {
      job.inputs.excuse(file.path);  // A row takes only some of the pictures.
      if (!file.relative.ends_with(".png")) continue;
      ASSET_TRY(const Bytes bytes, job.inputs.read(file.path));
      ASSET_CHECK(art.add(files.emplace_back(folder / path_from_utf8(file.relative)), bytes));
    }
  } else {
    for (std::uint32_t i = 0; i < 600; ++i) {
      const auto side = [&](std::uint32_t which) {
        return static_cast<std::int32_t>(24 + mixed(i / 6, which) % 100 + mixed(i, which) % 8);
      };
      const Bytes png =
          encode_png(painted_sprite({side(0), side(1)}, i), Effort::fast, job.workers);
      ASSET_CHECK(
          art.add(files.emplace_back(folder / concat('s', i / 6, '_', i % 6, ".png")), png));
    }
  }
  ASSET_CHECK(art.commit());
  return files;
}

Result<void> pack_folder(const fs::path& art, const fs::path& manifest, Job& parent,
                         std::span<const FlagValue> flags) {
  Progress silent;
  Job job(parent.log, silent, {.threads = 1});
  ASSET_TRY(const PackRecipe recipe, gather_recipe(std::span(&art, 1), flags, job, manifest));
  ASSET_TRY(PackedAtlas atlas, pack_atlas(recipe, job));
  OutputSet outputs(manifest, job);
  ASSET_CHECK(add_atlas({&atlas, 1}, manifest, recipe.settings, outputs, job));
  return outputs.commit();
}

}  // namespace asset::bench
