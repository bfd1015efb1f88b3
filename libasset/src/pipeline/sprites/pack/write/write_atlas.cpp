#include "pipeline/sprites/pack/write/write_atlas.hpp"

#include <algorithm>
#include <map>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/repeated_job.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/recipe/page_choice.hpp"
#include "pipeline/sprites/pack/write/companion_pages.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"
#include "pipeline/sprites/pack/write/named_files.hpp"
#include "sprite/page_files.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

struct OneSize {
  PackedAtlas& atlas;
  fs::path manifest;
  ExportedFiles exports{};
};

// Sets each page's `image` to one of its files.
void show_format(Manifest& atlas, std::size_t format) {
  for (Page& page : atlas.pages) {
    page.image = page.files[format].image;
    page.crc32 = page.files[format].crc32;
  }
}

ExportedFiles run_exporters(const OneSize& size, const fs::path& first_manifest,
                            const PackSettings& settings, OutputSet& outputs, Job& job) {
  const Manifest& atlas = size.atlas.manifest;
  std::map<std::uint32_t, Image> pages;
  const auto page_at = [&](std::uint32_t number) -> const Image& {
    const auto [page, is_new] = pages.try_emplace(number);
    if (is_new) {
      page->second = whole_page(size.atlas.pages[number]);
      if (atlas.premultiplied) unpremultiply(page->second.pixels());
    }
    return page->second;
  };
  const auto pixels_of = [&](const Frame& frame) { return restore_frame(frame, page_at); };
  const ExportSource source{atlas,
                            atlas_name(first_manifest),
                            atlas_name(size.manifest),
                            {to_utf8(size.manifest)},
                            size.atlas.machines,
                            settings.filter == ResampleFilter::nearest,
                            pixels_of,
                            size.manifest.parent_path(),
                            outputs,
                            size.atlas.libgdx,
                            settings.data_file,
                            settings.image_prefix};
  const bool is_first = size.manifest == first_manifest;
  ExportedFiles files;
  for (const Exporter* exporter : settings.exports) {
    if (is_first) report_lacks(*exporter, source, job.log);
    if (!is_first && !exporter->for_each_size) continue;
    show_format(size.atlas.manifest,
                choose_page_format(*exporter, settings.formats, settings.mipmaps).value());
    for (ExportedFile& file : exporter->write(source, job)) files.push_back(std::move(file));
  }
  return files;
}

bool spans_pages(const Frame& frame) {
  return std::ranges::any_of(frame.pieces,
                             [&](const FramePiece& piece) { return piece.page != frame.page; });
}

// Gives the pages their checksums.
Result<std::vector<FormatCost>> add_pages(PackedAtlas& atlas, const fs::path& folder,
                                          PackSettings settings, OutputSet& outputs, Job& job) {
  // The two sides of a cut must get the same colours.
  settings.one_palette = std::ranges::any_of(atlas.manifest.frames, spans_pages);
  std::vector<std::vector<PageFile>*> files;
  files.reserve(atlas.manifest.pages.size());
  for (Page& page : atlas.manifest.pages) files.push_back(&page.files);
  ASSET_TRY(auto costs,
            add_page_files(atlas.pages, files, TexelKind::color, folder, settings, outputs, job));
  ASSET_CHECK(add_companion_files(atlas, folder, settings, outputs, costs, job));
  show_format(atlas.manifest, 0);
  return costs;
}

bool needs_recipe(const PackedAtlas& atlas, const PackSettings& settings) {
  const auto exports = [&](std::string_view name) {
    return std::ranges::count(settings.exports, name, &Exporter::name) != 0;
  };
  const auto is_stated = [](const GdxTraits& traits) {
    return traits.texture != GdxTexture{} || traits.indexes != GdxTraits{}.indexes;
  };
  return !settings.page_file.empty() || !settings.data_file.empty() ||
         !settings.image_prefix.empty() || exports("libgdx-legacy") ||
         (exports("libgdx") && std::ranges::any_of(atlas.libgdx, is_stated));
}

// The first size's manifest names those of the others, so it goes last.
Result<AddedAtlas> add_sizes(std::span<OneSize> sizes, const PackSettings& settings,
                             OutputSet& outputs, Job& job) {
  AddedAtlas added;
  const fs::path folder = sizes.front().manifest.parent_path();
  for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
    const bool is_first = &*size == &sizes.front();
    RepeatedJob again(job);
    ASSET_TRY(added.costs,
              add_pages(size->atlas, folder, settings, outputs, is_first ? job : again.job));
    for (const Page& page : size->atlas.manifest.pages) {
      for (const PageFile& file : all_files_of(page))
        added.files.push_back(folder / path_from_utf8(file.image));
    }
    std::vector<NamedFile> named;
    for (const auto& [name, bytes] : size->exports) {
      added.files.push_back(folder / path_from_utf8(name));
      named.push_back({name});
      if (!bytes) continue;
      ASSET_CHECK(outputs.add(added.files.back(), bytes_of(*bytes)));
      named.back().crc32 = crc32_of(bytes_of(*bytes));
    }
    std::string text =
        format_manifest(size->atlas.manifest, named, job.workers,
                        {size->atlas.map_tiles, needs_recipe(size->atlas, settings)});
    if (is_first) {
      added.manifest_crc32 = crc32_of(bytes_of(text));
      ASSET_CHECK(outputs.add(added.files.emplace_back(size->manifest), bytes_of(text)));
    } else {
      sizes.front().exports.push_back({to_utf8(size->manifest.filename()), std::move(text)});
    }
  }
  return added;
}

}  // namespace

Result<AddedAtlas> add_atlas(std::span<PackedAtlas> atlases, const fs::path& manifest,
                             const PackSettings& settings, OutputSet& outputs, Job& job) {
  std::vector<OneSize> sizes;
  for (PackedAtlas& atlas : atlases) {
    const std::string stem =
        concat(atlas_name(manifest),
               sizes.empty() ? "" : concat('@', Json(atlas.manifest.scale).text(), 'x'));
    ASSET_CHECK(name_pages(atlas, manifest.parent_path(), stem, settings, job.log));
    atlas.libgdx.resize(atlas.manifest.frames.size());
    OneSize& size = sizes.emplace_back(
        OneSize{atlas, manifest.parent_path() / path_from_utf8(concat(stem, manifest_suffix))});
    // The sizes have the same names, so the first has reported all that there is to say.
    RepeatedJob again(job);
    size.exports =
        run_exporters(size, manifest, settings, outputs, sizes.size() == 1 ? job : again.job);
    ASSET_CHECK(job.log.verdict());
    const ExportedFiles copies =
        pack_machines(atlases.front().machines, atlas_name(manifest), atlas.manifest);
    if (sizes.size() == 1) size.exports.insert(size.exports.end(), copies.begin(), copies.end());
  }
  return add_sizes(sizes, settings, outputs, job);
}

}  // namespace asset
