#include "pipeline/maps/bake/shared_atlas.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/ktx2.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/settle_formats.hpp"
#include "pipeline/sprites/pack/settle_settings.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"

namespace asset {
namespace {

bool is_plain_loop(const Clip& clip) {
  return clip.mode == ClipMode::loop && !clip.reverse && clip.repeat == 0 && !clip.anchor &&
         clip.markers.empty() && !clip.tracks.front().direction;
}

Result<void> check_canvas(const Frame& frame, const std::filesystem::path& manifest) {
  const Result<Size> size = checked_image_size(frame.size.width, frame.size.height);
  return size ? Result<void>() : size.error().in_file(to_utf8(manifest));
}

Result<TileArt> read_shared_art(const LoadedAtlas& loaded, const std::filesystem::path& manifest,
                                AlphaMode alpha) {
  if (!loaded.atlas.fonts().empty()) {
    return Error(codes::wrong_kind, {to_utf8(manifest)}, "this is no atlas of tiles: it has a font",
                 "name another atlas after --atlas");
  }
  const auto page_at = [&](std::uint32_t page) -> const Image& { return loaded.pages[page]; };
  TileArt art;
  for (const Frame& frame : loaded.atlas.frames()) {
    ASSET_CHECK(check_canvas(frame, manifest));
    SourceSprite& sprite = art.sprites[frame.name];
    sprite = {frame, restore_texels(frame, page_at), frame.size};
    sprite.frame.pieces.clear();
    sprite.frame.rotated = sprite.frame.flip_x = sprite.frame.flip_y = false;
    sprite.file = to_utf8(manifest);
    if (alpha != AlphaMode::keep) clear_hidden_color(sprite.pixels.pixels());
  }
  for (const Clip& clip : loaded.atlas.clips()) {
    if (!is_plain_loop(clip)) {
      return Error(codes::wrong_kind, {to_utf8(manifest)},
                   concat("this is no atlas of tiles: the clip ", in_quotes(clip.name),
                          " is more than a loop"),
                   "name another atlas after --atlas");
    }
    for (const ClipFrame& step : clip.tracks.front().frames)
      art.clips[clip.name].push_back({loaded.atlas.frame(step.frame).name, step.duration_us});
  }
  return art;
}

// Past the job's list of inputs, since the atlas may be an output too.
Result<LoadedAtlas> load_with_straight_alpha(const std::filesystem::path& manifest) {
  Disk disk;
  ASSET_TRY(const Bytes bytes, disk.read(manifest));
  LoadedAtlas loaded;
  ASSET_TRY(loaded.atlas, parse_atlas(bytes, to_utf8(manifest)));
  for (const Page& page : loaded.atlas.pages()) {
    if (!page.companions.empty()) {
      return Error(codes::wrong_kind, {to_utf8(manifest)},
                   "adding tiles would lose its companion pages, which only atlaspack can make",
                   "name another atlas after --atlas");
    }
    if (std::ranges::none_of(page.files, is_png)) {
      return Error(codes::wrong_kind, {to_utf8(manifest)},
                   "its pages have no PNG, so its tiles would lose quality with each bake",
                   "name another atlas after --atlas, or remove this one and bake with png too");
    }
    ASSET_TRY(Image pixels, read_page_file(page, manifest, {&disk}));
    if (loaded.atlas.files_premultiplied()) unpremultiply(pixels.pixels());
    loaded.pages.push_back(std::move(pixels));
  }
  return loaded;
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

}  // namespace

Result<bool> join_shared_atlas(const std::filesystem::path& manifest, PackSettings& settings,
                               PreparedMaps& prepared) {
  if (!is_there(manifest)) return true;
  ASSET_TRY(const LoadedAtlas loaded, load_with_straight_alpha(manifest));
  ASSET_TRY(TileArt shared,
            read_shared_art(loaded, manifest, settings.alpha.value_or(AlphaMode::clear)));
  const std::size_t before = shared.sprites.size() + shared.clips.size();

  TileArt& art = prepared.art;
  const ArtNames names = merge_tile_art(shared, std::move(art));
  for (PreparedMap& each : prepared.maps) rename_art(each.map, names);
  art = std::move(shared);
  bool gains_formats = false;
  if (!loaded.atlas.pages().empty()) {
    ASSET_TRY(gains_formats, merge_page_formats(loaded.atlas.pages().front(), manifest, settings));
  }
  // Like its formats, an atlas keeps its pieces.
  const bool is_cut = has_cut_frames(loaded.atlas.frames());
  const bool gains_pieces = settings.layout == PageLayout::pieces && (!is_cut || settings.quads);
  if (is_cut && settings.layout == PageLayout::tight) settings.layout = PageLayout::pieces;
  if (settings.layout == PageLayout::pieces) {
    if (const Result<void> seamless = check_pieces(settings); !seamless)
      return seamless.error().in_file(to_utf8(manifest));
  }
  return gains_formats || gains_pieces || art.sprites.size() + art.clips.size() > before;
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
