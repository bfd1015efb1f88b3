#include "pipeline/sprites/pack/cut/cut_layout.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "image/image_ops.hpp"
#include "pipeline/sprites/pack/cut/make_sources.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "pipeline/sprites/pack/write/compose.hpp"

namespace asset {
namespace {

PackSettings without_margins(const PackSettings& settings) {
  PackSettings placing = placement_settings(settings);
  placing.padding = placing.extrude = 0;
  placing.clips_need_one_page = true;
  return placing;
}

std::int64_t area_if_whole(std::span<const Piece> sprites, const PackSettings& settings, Job& job) {
  PackSettings quick = placement_settings(settings);
  quick.effort = Effort::fast;
  std::int64_t area = 0;
  for (const Page& page :
       place_tightly(sprites, {}, PageRules::from(quick).value(), quick, job).pages)
    area += page.size.area();
  return area;
}

// A sprite as large as the page goes without the margins that would leave it.
Rect within_bin(Rect stored, const Rect& texels, Size bin) {
  const auto clip = [](std::int32_t& start, std::int32_t& length, std::int32_t sprite_start,
                       std::int32_t sprite_length, std::int32_t room) {
    if (length <= room) return;
    start = std::clamp(sprite_start - (room - sprite_length) / 2, start, start + length - room);
    length = room;
  };
  clip(stored.x, stored.width, texels.x, texels.width, bin.width);
  clip(stored.y, stored.height, texels.y, texels.height, bin.height);
  return stored;
}

/// Disjoint sets of stored rectangles, none larger than a limit.
class BoundedGroups {
 public:
  BoundedGroups(std::span<const CutPlan::Stored> stored, std::int64_t max_area)
      : parents_(stored.size()), max_area_(max_area) {
    std::iota(parents_.begin(), parents_.end(), 0U);
    for (const CutPlan::Stored& each : stored) areas_.push_back(each.rect.size().area());
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t root = root_of(a), other = root_of(b);
    if (root == other || areas_[root] + areas_[other] > max_area_) return;
    parents_[other] = root;
    areas_[root] += areas_[other];
  }

  [[nodiscard]] PieceSets sets() {
    PieceSets by_root(parents_.size());
    for (std::uint32_t i = 0; i < parents_.size(); ++i) by_root[root_of(i)].push_back(i);
    std::erase_if(by_root, [](const auto& set) { return set.size() < 2; });
    return by_root;
  }

 private:
  std::uint32_t root_of(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  std::vector<std::uint32_t> parents_;
  std::vector<std::int64_t> areas_;
  std::int64_t max_area_;
};

}  // namespace

CutLayout::CutLayout(std::span<const SourceSprite> sprites, std::span<const Font> fonts,
                     Pieces distinct, const PackSettings& settings, Job& job)
    : placing_(without_margins(settings)),
      rules_(PageRules::from(placing_).value()),
      sprite_of_frame_(distinct.of_frame),
      whole_area_(area_if_whole(distinct.all, settings, job)) {
  job.progress.begin("cutting", 3);
  CutSources sources =
      make_cut_sources(sprites, fonts, distinct, rules_.largest_sprite(), settings, job.workers);
  companions_ = std::move(sources.companions);
  for (const CutSource& source : sources.all) texels_.push_back(source.texels);
  job.progress.step();
  plan_ = plan_cuts(sources.all, {mixed_side(settings)}, settings.quads.value_or(default_quads),
                    settings.effort, job.workers);
  job.progress.step();
  const bool is_gapless = settings.padding == 0 && settings.extrude == 0;
  store(sources.all, distinct.all, is_gapless && mixed_side(settings) == 1, job.workers);
  job.progress.step();
}

void CutLayout::store(std::span<CutSource> sources, std::span<const Piece> distinct,
                      bool is_gapless, const Workers& workers) {
  // A piece needs its ring, and cannot be turned.
  std::vector<bool> shows_piece(plan_.stored.size());
  for (const std::vector<CutPlan::Quad>& quads : plan_.quads) {
    if (quads.size() == 1) continue;
    for (const CutPlan::Quad& quad : quads) shows_piece[quad.stored] = true;
  }
  stored_.assign(companions_.size() + 1, std::vector<Piece>(plan_.stored.size()));
  workers.for_each(sources.size(), [&](std::size_t sprite) {
    std::vector<Image> layers = std::move(sources[sprite].layers);
    const Rect& texels = texels_[sprite];
    Size bin = rules_.largest_sprite();
    if (!rules_.fits(texels.size())) std::swap(bin.width, bin.height);
    for (const CutPlan::Quad& quad : plan_.quads[sprite]) {
      if (plan_.stored[quad.stored].sprite != sprite) continue;
      Rect& rect = plan_.stored[quad.stored].rect;
      rect = is_gapless && !shows_piece[quad.stored] ? texels : within_bin(rect, texels, bin);
      // With their blocks, the rings of several pieces may each be the whole layer.
      const bool takes_all = plan_.quads[sprite].size() == 1 && rect == layers.front().bounds();
      for (std::size_t i = 0; i < layers.size(); ++i) {
        stored_[i][quad.stored] = {takes_all ? std::move(layers[i]) : crop(layers[i], rect),
                                   distinct[sprite].first_frame,
                                   distinct[sprite].upright || shows_piece[quad.stored]};
      }
    }
  });
}

bool CutLayout::cuts_any() const {
  return std::ranges::any_of(plan_.quads, [](const auto& quads) { return quads.size() > 1; });
}

PieceSets CutLayout::stored_for(const PieceSets& sprites) const {
  PieceSets sets;
  for (const std::vector<std::uint32_t>& of_sprites : sprites) {
    auto& set = sets.emplace_back();
    for (const std::uint32_t sprite : of_sprites) {
      for (const CutPlan::Quad& quad : plan_.quads[sprite]) set.push_back(quad.stored);
    }
    std::sort(set.begin(), set.end());
    set.erase(std::unique(set.begin(), set.end()), set.end());
  }
  return sets;
}

// Loans chain many sprites together, and the packer would try every link of such a chain anew.
Placement CutLayout::place(const PieceSets& together, Job& job) const {
  BoundedGroups groups(plan_.stored, rules_.largest_bin().area() * 7 / 8);
  for (std::uint32_t i = 1; i < plan_.stored.size(); ++i) {
    if (plan_.stored[i].sprite == plan_.stored[i - 1].sprite) groups.join(i - 1, i);
  }
  for (const std::vector<CutPlan::Quad>& quads : plan_.quads) {
    for (const CutPlan::Quad& quad : quads) groups.join(quads.front().stored, quad.stored);
  }
  for (const std::vector<std::uint32_t>& set : together) {
    for (const std::uint32_t stored : set) groups.join(set.front(), stored);
  }
  return place_tightly(stored_.front(), groups.sets(), rules_, placing_, job);
}

void CutLayout::put_on_pages(std::span<const CutPlan::Quad> quads, const Rect& texels,
                             const Placement& placement, Frame& frame) const {
  std::vector<FramePiece> pieces;
  for (const CutPlan::Quad& quad : quads) {
    const Placement::Spot& spot = placement.spots[quad.stored];
    const Rect& stored = plan_.stored[quad.stored].rect;
    Rect rect = shifted(quad.rect, {quad.shift.x - stored.x, quad.shift.y - stored.y});
    if (spot.turned) rect = {stored.height - rect.bottom(), rect.x, rect.height, rect.width};
    frame.rotated = spot.turned;
    pieces.push_back(
        {spot.page,
         shifted(rect, spot.rect.origin()),
         {frame.offset.x + quad.rect.x - texels.x, frame.offset.y + quad.rect.y - texels.y}});
  }
  if (pieces.size() == 1) {
    frame.page = pieces.front().page;
    frame.rect = pieces.front().rect;
    return;
  }
  // Each change of page costs a draw call.
  std::ranges::sort(pieces, {}, [](const FramePiece& piece) {
    return std::tuple(piece.page, piece.offset.y, piece.offset.x);
  });
  set_pieces(frame, std::move(pieces));
}

PackedAtlas CutLayout::compose(std::span<SourceSprite> sprites, const Placement& placement,
                               const Workers& workers) && {
  PackedAtlas packed{.distinct_sprites = texels_.size(), .whole_area = whole_area_};
  packed.manifest.pages = placement.pages;
  packed.manifest.frames.reserve(sprites.size());
  for (std::size_t id = 0; id < sprites.size(); ++id) {
    const std::uint32_t sprite = sprite_of_frame_[id];
    put_on_pages(plan_.quads[sprite], texels_[sprite], placement,
                 packed.manifest.frames.emplace_back(std::move(sprites[id].frame)));
  }
  for (const CutPlan::Stored& stored : plan_.stored) packed.area_bound += stored.rect.size().area();
  const PackSettings as_they_are{.padding = 0};
  packed.pages = compose_pages(std::move(stored_.front()), placement, as_they_are, workers);
  for (std::size_t i = 0; i < companions_.size(); ++i) {
    packed.companions[companions_[i]] =
        compose_pages(std::move(stored_[i + 1]), placement, as_they_are, workers);
  }
  return packed;
}

}  // namespace asset
