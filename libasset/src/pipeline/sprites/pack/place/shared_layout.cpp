#include "pipeline/sprites/pack/place/shared_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

// A coarser grid would waste much of the pages.
constexpr std::int32_t coarsest_unit_px = 32;

std::int32_t units_over(std::int32_t length, std::int32_t unit) {
  return (length + unit - 1) / unit;
}

// Returns the smallest integers in the ratio of the scales. 0.333 counts as a third.
std::vector<std::int32_t> whole_ratio(std::span<const double> scales) {
  const double largest = *std::ranges::max_element(scales);
  for (std::int32_t largest_unit_px = 1; largest_unit_px <= coarsest_unit_px; ++largest_unit_px) {
    std::vector<std::int32_t> ratio;
    for (const double scale : scales) {
      const double exact = largest_unit_px * scale / largest;
      if (std::abs(exact - std::round(exact)) < 0.002 * exact)
        ratio.push_back(static_cast<std::int32_t>(std::lround(exact)));
    }
    if (ratio.size() == scales.size()) return ratio;
  }
  return {};
}

}  // namespace

SharedLayout::SharedLayout(std::vector<std::int32_t> unit_px, std::int32_t extrude,
                           PackSettings in_units, const PageRules& rules)
    : unit_px_(std::move(unit_px)),
      extrude_(extrude),
      settings_(std::move(in_units)),
      rules_(rules) {}

Result<SharedLayout> SharedLayout::from(const PackSettings& settings) {
  std::vector<std::int32_t> unit_px = whole_ratio(settings.scales());
  if (unit_px.empty()) {
    return Error(codes::settings_conflict, {},
                 concat("the scales are in no ratio of whole numbers up to ", coarsest_unit_px,
                        ", so they cannot share a layout"),
                 "use scales such as 1,0.75,0.5, or pack once for each");
  }
  if (settings.power_of_two && !std::ranges::all_of(unit_px, std::has_single_bit<unsigned>)) {
    return Error(codes::settings_conflict, {},
                 "at these scales, the pages of one layout cannot all be powers of two",
                 "use scales such as 1,0.5,0.25, or leave out --pot");
  }
  ASSET_CHECK(PageRules::from(settings));
  const auto [finest, coarsest] = std::ranges::minmax(unit_px);
  PackSettings in_units = settings;
  in_units.padding = units_over(settings.padding, finest);
  in_units.border = units_over(settings.border, finest);
  in_units.extrude = 0;
  in_units.max_size = {settings.max_size.width / coarsest, settings.max_size.height / coarsest};
  const Result<PageRules> rules = PageRules::from(in_units);
  if (!rules || std::min(rules->largest_sprite().width, rules->largest_sprite().height) * finest <=
                    2 * settings.extrude) {
    return Error(
        codes::settings_conflict, {},
        concat("a page of at most ", settings.max_size, " px has no room at these scales"));
  }
  return SharedLayout(std::move(unit_px), settings.extrude, std::move(in_units), *rules);
}

Size SharedLayout::in_units(Size sprite, std::size_t size) const {
  return {units_over(sprite.width + 2 * extrude_, unit_px_[size]),
          units_over(sprite.height + 2 * extrude_, unit_px_[size])};
}

Size SharedLayout::largest_sprite(std::size_t size) const {
  const Size units = rules_.largest_sprite();
  return {units.width * unit_px_[size] - 2 * extrude_,
          units.height * unit_px_[size] - 2 * extrude_};
}

std::vector<Placement> SharedLayout::place(std::span<const Pieces> sizes, PreviousLayout previous,
                                           const PieceSets& together, Job& job) const {
  // The placeholders have pixels, so that similar sprites still lie side by side.
  std::vector<Piece> stand_ins(sizes.front().all.size());
  job.workers.for_each(stand_ins.size(), [&](std::size_t i) {
    Size room;
    for (std::size_t size = 0; size < sizes.size(); ++size) {
      const Size needed = in_units(sizes[size].all[i].pixels.size(), size);
      room = {std::max(room.width, needed.width), std::max(room.height, needed.height)};
    }
    const Piece& piece = sizes.front().all[i];
    stand_ins[i] = {resample(piece.pixels, room, ResampleFilter::nearest), piece.first_frame,
                    piece.upright};
  });

  const std::int32_t first_unit = unit_px_.front();
  for (Size& page : previous.pages)
    page = {units_over(page.width, first_unit), units_over(page.height, first_unit)};
  std::erase_if(previous.claims, [&](const PreviousLayout::Claim& claim) {
    return (claim.at.x - extrude_) % first_unit != 0 || (claim.at.y - extrude_) % first_unit != 0;
  });
  for (PreviousLayout::Claim& claim : previous.claims)
    claim.at = {(claim.at.x - extrude_) / first_unit, (claim.at.y - extrude_) / first_unit};

  std::vector placements(sizes.size(),
                         place_as_before(stand_ins, previous, together, rules_, settings_, job));
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    const std::int32_t unit = unit_px_[size];
    for (Page& page : placements[size].pages)
      page.size = {page.size.width * unit, page.size.height * unit};
    for (std::size_t i = 0; i < stand_ins.size(); ++i) {
      Placement::Spot& spot = placements[size].spots[i];
      const Size upright = sizes[size].all[i].pixels.size();
      spot.rect = rect_at({spot.rect.x * unit + extrude_, spot.rect.y * unit + extrude_},
                          spot.turned ? Size{upright.height, upright.width} : upright);
    }
  }
  return placements;
}

}  // namespace asset
