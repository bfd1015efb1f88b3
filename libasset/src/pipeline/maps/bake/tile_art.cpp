#include "pipeline/maps/bake/tile_art.hpp"

#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "iso/grid.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "pipeline/sprites/pack/load/trim.hpp"
#include "pipeline/sprites/pack/place/grow_pages.hpp"

namespace asset {
namespace {

struct CutFrame {
  const SourceFrame* source;
  Result<SourceSprite> sprite = SourceSprite();
  Rect visible{};
  Rect solid{};  // Without soft shadows and glows.
};

void cut_frame(CutFrame& cut, const PackSettings& settings) {
  constexpr int solid_alpha = 192;
  const SourceFrame& source = *cut.source;
  Image canvas(source.rect.size());
  const Rect on_sheet = intersection(source.rect, source.picture->pixels.bounds());
  copy_pixels(source.picture->pixels, on_sheet, canvas, {});
  cut.visible = alpha_bounds(canvas, 1);
  cut.solid = alpha_bounds(canvas, solid_alpha);
  cut.sprite = make_sprite(std::move(canvas), settings);
  if (!cut.sprite) return;
  SourceSprite& sprite = *cut.sprite;
  sprite.frame.name = source.name;
  sprite.file = source.picture->file;
  if (settings.source.trim && settings.layout != PageLayout::grid) return;
  Image whole(sprite.frame.size);
  copy_pixels(sprite.pixels, sprite.pixels.bounds(), whole, std::exchange(sprite.frame.offset, {}));
  sprite.pixels = std::move(whole);
}

void measure_tile(SourceTile& source, const std::map<std::string_view, CutFrame>& cuts) {
  MapTile& tile = source.tile;
  RectF solid;
  for (const SourceFrame& frame : source.frames) {
    const Vec2 canvas = to_vec2(frame.rect.size());
    const auto on_tile = [&](const Rect& rect) {
      const Vec2 corner = to_vec2({rect.x, rect.y});
      const Vec2 size = to_vec2(rect.size());
      return RectF{corner.x * tile.size.x / canvas.x, corner.y * tile.size.y / canvas.y,
                   size.x * tile.size.x / canvas.x, size.y * tile.size.y / canvas.y};
    };
    tile.visible = united(tile.visible, on_tile(cuts.at(frame.name).visible));
    solid = united(solid, on_tile(cuts.at(frame.name).solid));
  }
  if (solid.width == 0) solid = tile.visible;
  tile.base = {solid.x + solid.width / 2, solid.y + solid.height};
}

void report_invisible_pictures(std::span<CutFrame* const> cuts, LogSink& log) {
  std::set<const SourcePicture*> seen;
  for (const CutFrame* cut : cuts) {
    const SourcePicture& picture = *cut->source->picture;
    if (!seen.insert(&picture).second || has_visible_pixel(picture.pixels)) continue;
    if (!picture.had_visible_pixel && !has_color(picture.pixels)) continue;
    log.write(invisible_image_warning(picture.file, picture.had_visible_pixel));
  }
}

// The first of `name`, `name~2`, `name~3` ... that is free or holds the same.
template <class Value, class Same>
std::string add_under_free_name(std::map<std::string, Value>& all, const std::string& name,
                                Value value, Same same) {
  std::string candidate = name;
  for (int attempt = 2; all.contains(candidate); ++attempt) {
    if (same(all.at(candidate), value)) return candidate;
    candidate = concat(name, '~', attempt);
  }
  all.emplace(candidate, std::move(value));
  return candidate;
}

}  // namespace

Result<TileArt> cut_tile_art(SourceMap& map, PackSettings settings, bool pages_may_grow, Job& job) {
  if (pages_may_grow) settings.max_size = {limits::image_side, limits::image_side};
  std::map<std::string_view, CutFrame> cuts;
  std::vector<CutFrame*> work;
  for (const auto& [id, source] : map.tiles) {
    for (const SourceFrame& frame : source.frames) {
      const auto [entry, is_new] = cuts.try_emplace(frame.name, CutFrame{&frame});
      if (is_new) work.push_back(&entry->second);
    }
  }
  job.run_stage("cutting", work.size(), [&](std::size_t i) { cut_frame(*work[i], settings); });

  report_invisible_pictures(work, job.log);

  TileArt art;
  for (auto& [name, cut] : cuts) {
    ASSET_TRY(art.sprites[std::string(name)], std::move(cut.sprite));
  }
  for (auto& [id, source] : map.tiles) {
    measure_tile(source, cuts);
    if (!source.tile.animated) continue;
    for (const SourceFrame& frame : source.frames)
      art.clips[source.tile.art].push_back({frame.name, frame.duration_us});
  }
  return art;
}

ArtNames merge_tile_art(TileArt& all, TileArt&& part) {
  ArtNames names;
  for (auto& [name, sprite] : part.sprites) {
    const std::string& added = names.frames[name] =
        add_under_free_name(all.sprites, name, std::move(sprite), look_the_same);
    all.sprites.at(added).frame.name = added;
  }
  for (auto& [name, steps] : part.clips) {
    for (TileArt::Step& step : steps) step.frame = names.frames.at(step.frame);
    names.clips[name] = add_under_free_name(all.clips, name, std::move(steps), std::equal_to<>());
  }
  return names;
}

void rename_art(SourceMap& map, const ArtNames& names) {
  for (auto& [id, source] : map.tiles)
    source.tile.art = (source.tile.animated ? names.clips : names.frames).at(source.tile.art);
}

Result<PackedAtlas> pack_tile_art(TileArt&& art, PackSettings settings, bool pages_may_grow,
                                  Job& job) {
  if (pages_may_grow) grow_pages_for(art, settings);
  LoadedArt all;
  add_tile_art(std::move(art), all);
  return pack_sprites(std::move(all.sprites), std::move(all.clips), settings, job);
}

}  // namespace asset
