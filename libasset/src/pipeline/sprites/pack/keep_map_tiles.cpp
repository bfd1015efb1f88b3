#include "pipeline/sprites/pack/keep_map_tiles.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "pipeline/sprites/pack/load/tile_art.hpp"
#include "pipeline/sprites/pack/place/grow_pages.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

// The frames that an animated tile only borrows from the sprites may change with those.
void report_taken_names(const TileArt& tiles, const MapTiles& listed, const LoadedArt& art,
                        const std::string& manifest, LogSink& log) {
  const auto report = [&](std::string_view noun, const std::string& name, const std::string& file) {
    log.error(codes::map_tiles_lost, {file},
              concat("its ", noun, ' ', in_quotes(name), " would replace another, which maps draw ",
                     "from ", manifest),
              "rename it, or delete the manifest, pack, and bake the maps again");
  };
  for (const SourceSprite& sprite : art.sprites) {
    const auto tile = tiles.sprites.find(sprite.frame.name);
    if (tile != tiles.sprites.end() && listed.frames.contains(tile->first) &&
        !look_the_same(tile->second, sprite))
      report("frame", sprite.frame.name, sprite.file);
  }
  const auto sprite_at = [&](FrameId id) -> const SourceSprite& {
    return art.sprites[static_cast<std::size_t>(id)];
  };
  for (const Clip& clip : art.clips) {
    const auto tile = tiles.clips.find(clip.name);
    if (tile != tiles.clips.end() &&
        tile->second != steps_of_loop(clip, [&](FrameId id) { return sprite_at(id).frame.name; }))
      report("clip", clip.name, sprite_at(clip.tracks.front().frames.front().frame).file);
  }
}

Result<TileArt> scaled_tiles(TileArt tiles, double scale, const PackSettings& settings) {
  if (scale == 1) return tiles;
  const PackSettings scaling{.max_size = {limits::image_side, limits::image_side},
                             .alpha = settings.alpha,
                             .scale = scale,
                             .filter = settings.filter};
  for (auto& [name, tile] : tiles.sprites) {
    std::string file = std::move(tile.file);
    ASSET_TRY(tile, make_sprite(std::move(tile.frame), std::move(tile.pixels), scaling));
    tile.file = std::move(file);
  }
  return tiles;
}

}  // namespace

Result<MapTiles> keep_map_tiles(const std::filesystem::path& manifest,
                                std::span<LoadedArt* const> sizes, PackSettings& settings,
                                Job& job) {
  MapTiles listed = read_manifest_notes(manifest).map_tiles;
  if (listed.empty()) return MapTiles();
  const std::string file = to_utf8(manifest);
  const Result<Atlas> atlas = read_previous_atlas(manifest);
  const Result<TileArt> tiles =
      atlas ? read_tile_art(*atlas, manifest, listed, settings) : atlas.error();
  // Its maps cannot load such an atlas either, so no more is lost by replacing it.
  if (!tiles) {
    const Diagnostic fault = tiles.error().diagnostics().front();
    job.log.warning(codes::map_tiles_lost, fault.place,
                    "the tiles that maps added to the atlas are gone: " + fault.cause);
    return MapTiles();
  }
  if (!settings.has_format(PageFormat::png)) {
    return Error(codes::map_tiles_lost, {file},
                 "maps have added tiles to this atlas, and each later run reads those from its PNG",
                 "add png to --format, or delete the manifest and give the maps another atlas");
  }
  report_taken_names(*tiles, listed, *sizes.front(), file, job.log);
  settings.extrude = std::max(settings.extrude, listed.extrude);
  const std::vector<double> scales = settings.scales();
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    // Maps name the first size, so it keeps their texels.
    ASSET_TRY(TileArt sized, scaled_tiles(*tiles, scales[i] / scales.front(), settings));
    grow_pages_for(sized, settings, i);
    add_tile_art(std::move(sized), *sizes[i]);
  }
  job.log.note(concat("keeps ", count_of(std::ssize(tiles->sprites), "frame"), " that maps added"));
  return listed;
}

}  // namespace asset
