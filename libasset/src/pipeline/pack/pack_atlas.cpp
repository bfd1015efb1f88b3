#include "pipeline/pack/pack_atlas.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/import/names.hpp"
#include "pipeline/machine/check_machine.hpp"
#include "pipeline/pack/clips.hpp"
#include "pipeline/pack/codes.hpp"
#include "pipeline/pack/compose.hpp"
#include "pipeline/pack/frame_geometry.hpp"
#include "pipeline/pack/load_sprites.hpp"
#include "pipeline/pack/page_filler.hpp"
#include "pipeline/pack/placement.hpp"

namespace asset {
namespace {

// Engines stretch a nine-slice by its whole canvas, and read a grid sheet by whole cells.
void restore_margins(const PackRecipe& recipe, std::span<SourceSprite> sprites) {
  for (SourceSprite& sprite : sprites) {
    if (recipe.inputs[sprite.input].settings.trim && !sprite.frame.nine_slice &&
        recipe.settings.layout != PageLayout::grid)
      continue;
    Image canvas(sprite.frame.size);
    copy_pixels(sprite.pixels, sprite.pixels.bounds(), canvas,
                std::exchange(sprite.frame.offset, {}));
    sprite.pixels = std::move(canvas);
  }
}

void report_oversized(std::span<const SourceSprite> sprites, const PageRules& rules,
                      const PackSettings& settings, LogSink& log) {
  for (const SourceSprite& sprite : sprites) {
    const Size size = sprite.pixels.size();
    const bool may_turn =
        settings.rotate && settings.layout == PageLayout::tight && !sprite.frame.nine_slice;
    if (rules.fits(size) || (may_turn && rules.fits({size.height, size.width}))) continue;
    log.error(codes::sprite_too_large, {sprite.file},
              concat(in_quotes(sprite.frame.name), " is ", size, " px, but a page of ",
                     rules.largest_page(), " px holds at most ", rules.largest_sprite()));
  }
}

void check_machines(const PackRecipe& recipe, const std::vector<Clip>& clips, Job& job) {
  // After a fault, clips may be missing that the art has.
  const bool clips_are_whole = job.log.verdict().ok();
  for (const PackRecipe::MachineUse& use : recipe.machines) {
    const Result<Machine> machine = load_machine(use.path, &job.inputs);
    if (!machine) {
      machine.error().write_to(job.log);
    } else if (clips_are_whole) {
      check_machine(*machine, clips, use.clip_prefix, use.most_steps, job.log);
    }
  }
}

PieceSets pieces_of_clips(std::span<const Clip> clips, const Pieces& pieces) {
  PieceSets sets;
  for (const Clip& clip : clips) {
    auto& set = sets.emplace_back();
    for (const ClipTrack& track : clip.tracks) {
      for (const ClipFrame& entry : track.frames)
        set.push_back(pieces.of_frame[static_cast<std::size_t>(entry.frame)]);
    }
    std::sort(set.begin(), set.end());
    set.erase(std::unique(set.begin(), set.end()), set.end());
  }
  return sets;
}

std::vector<std::uint32_t> in_natural_order(std::span<const Piece> pieces,
                                            std::span<const SourceSprite> sprites) {
  std::vector<std::uint32_t> order(pieces.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return natural_less(sprites[pieces[a].first_frame].frame.name,
                        sprites[pieces[b].first_frame].frame.name);
  });
  return order;
}

void report_split_clips(std::span<const Clip> clips, const PieceSets& sets, const Pieces& pieces,
                        const Placement& placement, std::span<const SourceSprite> sprites,
                        const PageRules& rules, JobLog& log) {
  for (std::size_t i = 0; i < clips.size(); ++i) {
    std::set<std::uint32_t> pages;
    std::vector<Size> sizes;
    for (const std::uint32_t piece : sets[i]) {
      pages.insert(placement.spots[piece].page);
      sizes.push_back(placement.spots[piece].rect.size());
    }
    if (pages.size() == 1) continue;
    const std::string spread =
        concat("the clip ", in_quotes(clips[i].name), " lies on ", pages.size(), " pages");
    if (fit_one_page(sizes, rules)) {
      log.note(spread);
    } else {
      log.warning(codes::clip_split, {sprites[pieces.all[sets[i].front()].first_frame].file},
                  concat(spread, ", since it does not fit one of ", rules.largest_page(), " px"));
    }
  }
}

std::vector<Frame> placed_frames(std::span<SourceSprite> sprites, const Pieces& pieces,
                                 const Placement& placement) {
  std::vector<Frame> frames;
  frames.reserve(sprites.size());
  for (std::size_t id = 0; id < sprites.size(); ++id) {
    const Placement::Spot& spot = placement.spots[pieces.of_frame[id]];
    Frame& frame = frames.emplace_back(std::move(sprites[id].frame));
    frame.page = spot.page;
    frame.rect = spot.rect;
    frame.rotated = spot.turned;
    frame.cell = spot.cell;
  }
  return frames;
}

}  // namespace

Result<PackedAtlas> pack_atlas(const PackRecipe& recipe, Job& job) {
  SpriteSet set = load_sprites(recipe, job);
  apply_frame_geometry(recipe, set);
  std::vector<Clip> clips = gather_clips(recipe, set);
  apply_default_anchors(recipe, set, clips);
  restore_margins(recipe, set.sprites);
  check_machines(recipe, clips, job);
  if (job.log.verdict()) scale_geometry(set, clips);
  ASSET_TRY(PackedAtlas packed,
            pack_sprites(std::move(set.sprites), std::move(clips), recipe.settings, job));
  packed.manifest.fonts = std::move(set.fonts);
  return packed;
}

Result<PackedAtlas> pack_sprites(std::vector<SourceSprite> sprites, std::vector<Clip> clips,
                                 const PackSettings& settings, Job& job) {
  ASSET_TRY(const PageRules rules, PageRules::from(settings));
  report_oversized(sprites, rules, settings, job.log);
  ASSET_CHECK(job.log.verdict());

  Pieces pieces = merge_identical(sprites, settings, job.workers);
  const PieceSets together = pieces_of_clips(clips, pieces);
  const Placement placement =
      settings.layout == PageLayout::grid
          ? place_on_grids(pieces.all, in_natural_order(pieces.all, sprites), together, rules,
                           settings)
          : place_tightly(pieces.all, together, rules, settings, job);
  report_split_clips(clips, together, pieces, placement, sprites, rules, job.log);
  ASSET_CHECK(job.log.verdict());

  PackedAtlas packed{{placement.pages, placed_frames(sprites, pieces, placement), std::move(clips),
                      settings.alpha == AlphaMode::premultiply,
                      static_cast<float>(settings.scale)}};
  packed.distinct_sprites = pieces.all.size();
  for (const Piece& piece : pieces.all)
    packed.area_bound += rules.cell_of(piece.pixels.size()).area();
  packed.pages = compose_pages(std::move(pieces.all), placement, settings, job.workers);
  return packed;
}

}  // namespace asset
