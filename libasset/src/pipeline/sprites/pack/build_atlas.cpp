#include "pipeline/sprites/pack/build_atlas.hpp"

#include <map>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/repeated_job.hpp"
#include "pipeline/sprites/pack/settle_settings.hpp"
#include "pipeline/sprites/pack/write/encode_pages.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

struct OneSize {
  PackedAtlas atlas;
  fs::path manifest;
  ExportedFiles exports{};
  std::int64_t page_bytes = 0;
};

ExportedFiles run_exporters(const OneSize& size, const fs::path& first_manifest,
                            const PackSettings& settings, OutputSet& outputs, Job& job) {
  const Manifest& atlas = size.atlas.manifest;
  std::map<std::uint32_t, Image> pages;
  const auto pixels_of = [&](const Frame& frame) {
    const auto [page, is_new] = pages.try_emplace(frame.page);
    if (is_new) {
      page->second = whole_page(size.atlas.pages[frame.page]);
      if (atlas.premultiplied) unpremultiply(page->second.pixels());
    }
    return restore_frame(frame, page->second);
  };
  const ExportSource source{atlas,
                            atlas_name(first_manifest),
                            atlas_name(size.manifest),
                            {to_utf8(size.manifest)},
                            size.atlas.machines,
                            settings.filter == ResampleFilter::nearest,
                            pixels_of,
                            size.manifest.parent_path(),
                            outputs};
  const bool is_first = size.manifest == first_manifest;
  ExportedFiles files;
  for (const Exporter* exporter : settings.exports) {
    if (is_first) report_lacks(*exporter, source, job.log);
    if (!is_first && !exporter->for_each_size) continue;
    for (ExportedFile& file : exporter->write(source, job)) files.push_back(std::move(file));
  }
  return files;
}

// The first size's manifest names those of the others, so it goes last.
Result<void> add_sizes(std::span<OneSize> sizes, const PackSettings& settings, OutputSet& outputs,
                       std::vector<fs::path>& paths, Job& job) {
  const fs::path folder = sizes.front().manifest.parent_path();
  for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
    const bool is_first = &*size == &sizes.front();
    RepeatedJob again(job);
    ASSET_TRY(size->page_bytes,
              add_pages(size->atlas, folder, settings, outputs, is_first ? job : again.job));
    for (const Page& page : size->atlas.manifest.pages)
      paths.push_back(folder / path_from_utf8(page.image));
    std::vector<NamedFile> named;
    for (const auto& [name, bytes] : size->exports) {
      paths.push_back(folder / path_from_utf8(name));
      named.push_back({name});
      if (!bytes) continue;
      ASSET_CHECK(outputs.add(paths.back(), bytes_of(*bytes)));
      named.back().crc32 = crc32_of(bytes_of(*bytes));
    }
    std::string text = format_manifest(size->atlas.manifest, named, job.workers);
    if (is_first) {
      ASSET_CHECK(outputs.add(paths.emplace_back(size->manifest), bytes_of(text)));
    } else {
      sizes.front().exports.push_back({to_utf8(size->manifest.filename()), std::move(text)});
    }
  }
  return {};
}

}  // namespace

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
  Journal(manifest).settle();
  ASSET_TRY(std::vector<PackedAtlas> packed, pack_sizes(std::move(recipe), job));

  OutputSet outputs(manifest, job);
  std::vector<OneSize> sizes;
  sizes.reserve(packed.size());
  for (PackedAtlas& atlas : packed) {
    const std::string stem =
        concat(atlas_name(manifest),
               sizes.empty() ? "" : concat('@', Json(atlas.manifest.scale).text(), 'x'));
    name_pages(atlas.manifest, stem, settings.format);
    OneSize& size = sizes.emplace_back(OneSize{
        std::move(atlas), manifest.parent_path() / path_from_utf8(concat(stem, manifest_suffix))});
    // The sizes have the same names, so the first has reported all that there is to say.
    RepeatedJob again(job);
    size.exports =
        run_exporters(size, manifest, settings, outputs, sizes.size() == 1 ? job : again.job);
    ASSET_CHECK(job.log.verdict());
  }

  std::vector<fs::path> paths;
  const std::vector<fs::path> previous = mark_previous_files(manifest, outputs);
  ASSET_CHECK(add_sizes(sizes, settings, outputs, paths, job));
  ASSET_CHECK(outputs.commit());
  remove_emptied_folders(previous, manifest.parent_path());
  return BuiltAtlas{std::move(sizes.front().atlas), sizes.front().page_bytes, std::move(paths),
                    outputs.changed_count()};
}

}  // namespace asset
