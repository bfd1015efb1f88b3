#include "pipeline/maps/bake/shared_atlas.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/ktx2.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/settle_formats.hpp"
#include "pipeline/sprites/pack/settle_settings.hpp"
#include "sprite/page_files.hpp"

namespace asset {
namespace {

Result<void> check_takes_tiles(const Atlas& atlas, const std::filesystem::path& manifest) {
  const auto refusal = [&](const char* cause, std::string_view other_way = {}) {
    return Error(codes::wrong_kind, {to_utf8(manifest)}, cause,
                 concat("name another atlas after --atlas", other_way));
  };
  for (const Page& page : atlas.pages()) {
    if (!page.companions.empty())
      return refusal("adding tiles would lose its companion pages, which only atlaspack can make");
    if (std::ranges::none_of(page.files, is_png)) {
      return refusal("its pages have no PNG, so its tiles would lose quality with each bake",
                     ", or remove this one and bake with png too");
    }
  }
  if (!atlas.fonts().empty()) return refusal("this is no atlas of tiles: it has a font");
  return {};
}

MapTiles all_names_of(const Atlas& atlas) {
  MapTiles all;
  for (const Frame& frame : atlas.frames()) all.frames.insert(frame.name);
  for (const Clip& clip : atlas.clips()) all.clips.insert(clip.name);
  return all;
}

void list_new_tiles(const TileArt& art, const MapTiles& known, MapTiles& listed) {
  for (const auto& [name, sprite] : art.sprites) {
    if (!known.frames.contains(name)) listed.frames.insert(name);
  }
  for (const auto& [name, steps] : art.clips) {
    if (!known.clips.contains(name)) listed.clips.insert(name);
  }
}

bool is_zstd_ktx2(const std::filesystem::path& path) {
  const std::string head = head_of(path, ktx2::level_index_offset);
  return head.starts_with(ktx2::signature) &&
         ByteReader(bytes_of(head), ktx2::scheme_offset).little<std::uint32_t>() ==
             ktx2::scheme_zstd;
}

// Adds the page's formats, levels and zstd to `settings`. Returns whether those ask for more.
Result<bool> merge_page_formats(const Page& page, const std::filesystem::path& manifest,
                                PackSettings& settings) {
  std::vector<PageFormat> stored;
  bool has_zstd = false;
  for (const PageFile& file : page.files) {
    ASSET_TRY(const auto format, parse_page_formats(file.format));
    stored.push_back(format.front());
    has_zstd = has_zstd || is_zstd_ktx2(manifest.parent_path() / path_from_utf8(file.image));
  }
  const auto is_stored = [&](PageFormat format) { return std::ranges::count(stored, format) != 0; };
  const bool gains_zstd =
      settings.zstd == true && !has_zstd && block_format_of(std::ranges::max(settings.formats));
  std::erase_if(settings.formats, is_stored);
  const bool gains = !settings.formats.empty() || settings.mipmaps > page.mipmaps || gains_zstd;
  settings.formats.insert(settings.formats.end(), stored.begin(), stored.end());
  settings.mipmaps = std::max(settings.mipmaps, page.mipmaps);
  if (has_zstd) settings.zstd = true;
  return gains;
}

// Like its formats, an atlas keeps its pieces. Returns whether `settings` ask for other ones.
Result<bool> merge_pieces(const Atlas& atlas, const std::filesystem::path& manifest,
                          PackSettings& settings) {
  const bool is_cut = has_cut_frames(atlas.frames());
  const bool gains = settings.layout == PageLayout::pieces && (!is_cut || settings.quads);
  if (is_cut && settings.layout == PageLayout::tight) settings.layout = PageLayout::pieces;
  if (settings.layout != PageLayout::pieces) return false;
  const Result<void> seamless = check_pieces(settings);
  if (seamless) return gains;
  return Error(codes::settings_conflict, {to_utf8(manifest)},
               concat("a shared atlas keeps its pieces and its formats, and ",
                      seamless.error().diagnostics().front().cause),
               "name another atlas after --atlas, or delete this one and bake its maps again");
}

}  // namespace

Result<SharedAtlas> join_shared_atlas(const std::filesystem::path& manifest, bool was_own,
                                      PackSettings& settings, PreparedMaps& prepared) {
  TileArt& art = prepared.art;
  SharedAtlas joined{read_manifest_notes(manifest).map_tiles, static_cast<float>(settings.scale)};
  joined.tiles.extrude = settings.extrude = std::max(settings.extrude, joined.tiles.extrude);
  if (!is_there(manifest)) {
    list_new_tiles(art, {}, joined.tiles);
    return joined;
  }
  ASSET_TRY(const Atlas atlas, read_previous_atlas(manifest));
  ASSET_CHECK(check_takes_tiles(atlas, manifest));
  joined.scale = atlas.scale();
  if (atlas.files_premultiplied()) settings.alpha = AlphaMode::premultiply;
  const MapTiles known = all_names_of(atlas);
  ASSET_TRY(TileArt shared, read_tile_art(atlas, manifest, known, settings));

  const ArtNames names = merge_tile_art(shared, std::move(art));
  for (PreparedMap& each : prepared.maps) rename_art(each.map, names);
  art = std::move(shared);
  list_new_tiles(art, was_own ? MapTiles() : known, joined.tiles);
  bool gains_formats = false;
  if (!atlas.pages().empty()) {
    ASSET_TRY(gains_formats, merge_page_formats(atlas.pages().front(), manifest, settings));
  }
  ASSET_TRY(const bool gains_pieces, merge_pieces(atlas, manifest, settings));
  joined.gains = gains_formats || gains_pieces || art.sprites.size() > known.frames.size() ||
                 art.clips.size() > known.clips.size();
  return joined;
}

Result<PackSettings> with_exports_of(const std::filesystem::path& manifest, PackSettings settings,
                                     LogSink& log) {
  if (read_manifest_notes(manifest).needs_recipe) {
    return Error(
        codes::output_claimed, {to_utf8(manifest)},
        "adding tiles would lose the file names or the libGDX settings that it was packed with",
        "name another atlas after --atlas");
  }
  for (const ListedFile& file : files_of_atlas(manifest)) {
    const std::string name = relative_below(manifest.parent_path(), file.path);
    const std::string suffix = name.substr(atlas_name(manifest).size());
    // These need the recipe's machines or the sources.
    if (suffix == ".ids.hpp" || suffix.ends_with(".machine.json") || suffix.starts_with('@')) {
      return Error(codes::output_claimed, {to_utf8(manifest)},
                   concat("adding tiles would outdate ", name, ", which only atlaspack can make"),
                   "name another atlas after --atlas");
    }
    const auto exporter = std::ranges::find(exporters(), suffix, &Exporter::suffix);
    if (exporter != exporters().end()) settings.exports.push_back(&*exporter);
    if (suffix != ".css") continue;
    const bool is_pixel_art =
        head_of(file.path, limits::file_bytes).find("image-rendering") != std::string::npos;
    settings.filter = is_pixel_art ? ResampleFilter::nearest : ResampleFilter::smooth;
  }
  if (!settings.exports.empty() || settings.formats.size() > 1 || settings.mipmaps > 0)
    ASSET_CHECK(settle_settings(settings, log));
  return settings;
}

}  // namespace asset
