#include "pipeline/sprites/pack/pack_atlas.hpp"

#include <algorithm>
#include <numeric>

#include "anim/machine_binding.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/repeated_job.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/sprites/machine/check_machine.hpp"
#include "pipeline/sprites/pack/cut/cut_layout.hpp"
#include "pipeline/sprites/pack/keep_map_tiles.hpp"
#include "pipeline/sprites/pack/load/clips.hpp"
#include "pipeline/sprites/pack/load/frame_geometry.hpp"
#include "pipeline/sprites/pack/load/load_sprites.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "pipeline/sprites/pack/place/page_filler.hpp"
#include "pipeline/sprites/pack/place/placement.hpp"
#include "pipeline/sprites/pack/place/shared_layout.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/texture_groups.hpp"
#include "pipeline/sprites/pack/write/alpha_loss.hpp"
#include "pipeline/sprites/pack/write/companion_pages.hpp"
#include "pipeline/sprites/pack/write/compose.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

void report_oversized(std::span<const SourceSprite> sprites, Size largest, const PageRules& rules,
                      const PackSettings& settings, LogSink& log) {
  const auto fits = [&](Size size) {
    return size.width <= largest.width && size.height <= largest.height;
  };
  for (const SourceSprite& sprite : sprites) {
    const Size size = sprite.pixels.size();
    const bool may_turn =
        settings.rotate && settings.layout != PageLayout::grid && !sprite.must_stay_upright();
    if (fits(size) || (may_turn && fits({size.height, size.width}))) continue;
    log.error(codes::sprite_too_large, {sprite.file},
              concat(in_quotes(sprite.frame.name), " is ", size, " px, but a page of ",
                     rules.largest_page(), " px holds at most ", largest));
  }
}

std::vector<NamedMachine> check_machines(const PackRecipe& recipe, const std::vector<Clip>& clips,
                                         Job& job) {
  // After an error, some clips may have failed to load.
  const bool clips_are_complete = job.log.verdict().ok();
  std::vector<NamedMachine> machines;
  std::map<std::filesystem::path, std::size_t> seen;
  for (const PackRecipe::MachineUse& use : recipe.machines) {
    const Result<Bytes> text = job.inputs.read(use.path);
    const Result<Machine> machine = text ? parse_machine(*text, to_utf8(use.path)) : text.error();
    if (!machine) {
      machine.error().write_to(job.log);
      continue;
    }
    if (clips_are_complete) check_machine(*machine, clips, use.clip_prefix, use.max_steps, job.log);
    const auto [known, is_new] = seen.try_emplace(normal_path(use.path), machines.size());
    if (is_new) machines.push_back({machine_name_of(use.path), *machine, *text});
    machines[known->second].clip_prefixes.push_back(use.clip_prefix);
  }
  sort_by_name(machines);
  return machines;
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

void report_split_clips(std::span<const Clip> clips, const PieceSets& sets,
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
      const FrameId first = clips[i].tracks.front().frames.front().frame;
      log.warning(codes::clip_split, {sprites[static_cast<std::size_t>(first)].file},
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

/// The art at one scale.
struct Art : LoadedArt {
  double scale = 1;
  std::vector<NamedMachine> machines{};
};

Art load_art(const PackRecipe& recipe, Job& job) {
  SpriteSet set = load_sprites(recipe, job);
  apply_frame_geometry(recipe, set);
  std::vector<Clip> clips = gather_clips(recipe, set, job.log);
  apply_default_anchors(recipe, set, clips);
  settle_margins(recipe, set.sprites);
  attach_companions(recipe, set, job);
  std::vector<NamedMachine> machines = check_machines(recipe, clips, job);
  if (job.log.verdict()) scale_geometry(set, clips, job.log);
  return {{std::move(set.sprites), std::move(clips), std::move(set.fonts)},
          recipe.settings.scale,
          std::move(machines)};
}

// If a whole clip does not fit a page, each of its directions may still fit one.
PieceSets sets_to_keep(std::span<const Clip> clips, const Pieces& pieces, PieceSets of_clips) {
  std::vector<Clip> directions;
  for (const Clip& clip : clips) {
    for (const ClipTrack& track : clip.tracks) directions.push_back({.tracks = {track}});
  }
  PieceSets sets = pieces_of_clips(directions, pieces);
  std::ranges::move(of_clips, std::back_inserter(sets));
  return sets;
}

// Adds what does not depend on the layout.
PackedAtlas completed(PackedAtlas packed, Art art, const PackSettings& settings) {
  packed.manifest.clips = std::move(art.clips);
  packed.manifest.premultiplied = settings.alpha == AlphaMode::premultiply;
  packed.manifest.scale = static_cast<float>(art.scale);
  packed.manifest.fonts = std::move(art.fonts);
  packed.machines = std::move(art.machines);
  return packed;
}

PackedAtlas compose_atlas(Art art, Pieces pieces, const Placement& placement,
                          const PageRules& rules, const PackSettings& settings, Job& job) {
  PackedAtlas packed{{placement.pages, placed_frames(art.sprites, pieces, placement)}};
  packed.distinct_sprites = pieces.all.size();
  for (const Piece& piece : pieces.all)
    packed.area_bound += rules.cell_of(piece.pixels.size()).area();
  packed.companions = compose_companions(pieces.all, placement, settings, job.workers);
  packed.pages = compose_pages(std::move(pieces.all), placement, settings, job.workers);
  return completed(std::move(packed), std::move(art), settings);
}

// Keeps the sprites whole if none is cut, since their rings could only make the pages larger.
PackedAtlas pack_in_pieces(Art art, Pieces whole, bool reports_clips, const PageRules& rules,
                           const PackSettings& settings, Job& job) {
  const PieceSets sprites_of_clips = pieces_of_clips(art.clips, whole);
  CutLayout layout(art.sprites, art.fonts, whole, settings, job);
  if (!layout.cuts_any()) {
    const Placement placement =
        place_tightly(whole.all, sprites_of_clips, rules, placement_settings(settings), job);
    if (reports_clips)
      report_split_clips(art.clips, sprites_of_clips, placement, art.sprites, rules, job.log);
    PackedAtlas packed =
        compose_atlas(std::move(art), std::move(whole), placement, rules, settings, job);
    packed.whole_area = layout.whole_area();
    return packed;
  }
  whole = {};
  const PieceSets of_clips = layout.stored_for(sprites_of_clips);
  const Placement placement = layout.place(of_clips, job);
  if (reports_clips)
    report_split_clips(art.clips, of_clips, placement, art.sprites, layout.rules(), job.log);
  PackedAtlas pages = std::move(layout).compose(art.sprites, placement, job.workers);
  return completed(std::move(pages), std::move(art), settings);
}

// `previous` is the manifest whose layout is kept, or empty.
Result<std::vector<PackedAtlas>> pack_art(std::span<Art> sizes, const PackSettings& settings,
                                          const std::filesystem::path& previous, Job& job) {
  const PackSettings placing = placement_settings(settings);
  ASSET_TRY(const PageRules rules, PageRules::from(placing));
  std::optional<SharedLayout> shared;
  const bool is_cut = settings.layout == PageLayout::pieces;
  if (sizes.size() > 1 && !is_cut) {
    ASSET_TRY(shared, SharedLayout::from(placing));
  }
  const Art& first = sizes.front();
  report_alpha_loss(first.sprites, settings, job.log);
  std::vector<std::span<SourceSprite>> sprites;
  for (Art& art : sizes) {
    report_oversized(art.sprites,
                     shared ? shared->largest_sprite(sprites.size()) : rules.largest_sprite(),
                     rules, settings, job.log);
    ASSET_CHECK(job.log.verdict());
    sprites.emplace_back(art.sprites);
  }

  std::vector<Pieces> merged = merge_identical(sprites, settings, job.workers);
  std::vector<PackedAtlas> packed;
  packed.reserve(sizes.size());
  if (is_cut) {
    // The best cuts differ with the scale, so each size has its own.
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      packed.push_back(
          pack_in_pieces(std::move(sizes[i]), std::move(merged[i]), i == 0, rules, settings, job));
    }
    return packed;
  }
  const Pieces& pieces = merged.front();
  const PieceSets of_clips = pieces_of_clips(first.clips, pieces);
  const PieceSets together =
      settings.clips_need_one_page ? sets_to_keep(first.clips, pieces, of_clips) : of_clips;
  const PreviousLayout kept = previous.empty()
                                  ? PreviousLayout()
                                  : read_previous_layout(previous, first.sprites, pieces, job.log);
  std::vector<Placement> placements;
  if (shared) {
    placements = shared->place(merged, kept, together, job);
  } else if (settings.layout == PageLayout::grid) {
    placements = {place_on_grids(pieces.all, in_natural_order(pieces.all, first.sprites), together,
                                 rules, placing)};
  } else {
    placements = {place_as_before(pieces.all, kept, together, rules, placing, job)};
  }
  report_split_clips(first.clips, of_clips, placements.front(), first.sprites, rules, job.log);
  ASSET_CHECK(job.log.verdict());

  for (std::size_t i = 0; i < sizes.size(); ++i) {
    packed.push_back(compose_atlas(std::move(sizes[i]), std::move(merged[i]), placements[i], rules,
                                   settings, job));
  }
  return packed;
}

Result<PackedAtlas> pack_one_size(Art art, const PackSettings& settings, Job& job) {
  if (!settings.more_scales.empty())
    return Error(codes::usage, {}, "only atlaspack makes several sizes", "give one scale");
  ASSET_TRY(std::vector<PackedAtlas> packed, pack_art({&art, 1}, settings, {}, job));
  return std::move(packed.front());
}

}  // namespace

Result<PackedAtlas> pack_atlas(const PackRecipe& recipe, Job& job) {
  return pack_one_size(load_art(recipe, job), recipe.settings, job);
}

Result<PackedAtlas> pack_sprites(std::vector<SourceSprite> sprites, std::vector<Clip> clips,
                                 const PackSettings& settings, Job& job) {
  return pack_one_size({{std::move(sprites), std::move(clips)}, settings.scale}, settings, job);
}

Result<std::vector<PackedAtlas>> pack_sizes(PackRecipe recipe, Job& job) {
  PackSettings settings = recipe.settings;
  std::vector<Art> sizes;
  sizes.push_back(load_art(recipe, job));
  recipe.machines.clear();
  // Each size is made from the sources, so it has the frames that its scale alone would give.
  for (const double scale : settings.more_scales) {
    ASSET_CHECK(job.log.verdict());
    recipe.settings.scale = scale;
    RepeatedJob again(job);
    sizes.push_back(load_art(recipe, again.job));
    ASSET_CHECK(job.log.verdict());
    const auto name = [](const SourceSprite& sprite) { return name_of(sprite); };
    if (!std::ranges::equal(sizes.front().sprites, sizes.back().sprites, {}, name, name)) {
      return Error(
          codes::settings_conflict, {},
          concat("the inputs give other frames at the scale ", scale, " than at ", settings.scale),
          "pack once for each scale");
    }
  }
  std::vector<LoadedArt*> each_size;
  each_size.reserve(sizes.size());
  for (Art& art : sizes) each_size.push_back(&art);
  ASSET_TRY(MapTiles map_tiles, keep_map_tiles(recipe.manifest, each_size, settings, job));
  const std::vector<GdxTraits> traits = libgdx_traits(recipe, sizes.front().sprites);
  std::vector<PackedAtlas> packed;
  if (needs_texture_groups(traits, settings)) {
    for (Art& art : sizes) {
      settings.scale = art.scale;
      ASSET_TRY(
          packed.emplace_back(),
          pack_texture_groups(std::move(art.sprites), std::move(art.clips), traits, settings, job));
      packed.back().manifest.fonts = std::move(art.fonts);
      packed.back().machines = std::move(art.machines);
    }
  } else {
    ASSET_TRY(packed, pack_art(sizes, settings, settings.keep_layout ? recipe.manifest : "", job));
  }
  for (PackedAtlas& atlas : packed) atlas.libgdx = traits;
  packed.front().map_tiles = std::move(map_tiles);
  return packed;
}

}  // namespace asset
