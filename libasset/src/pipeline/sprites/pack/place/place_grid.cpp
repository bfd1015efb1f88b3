#include <algorithm>
#include <map>

#include "pipeline/sprites/pack/place/placement.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"

namespace asset {
namespace {

class GridPlacer {
 public:
  GridPlacer(std::size_t piece_count, const PageRules& rules, const PackSettings& settings)
      : placement{{}, std::vector<Placement::Spot>(piece_count)},
        rules_(rules),
        settings_(settings) {}

  // `continues[piece]` says that a piece is in one set with the one before it.
  void add_sheets(Size frame, std::span<const std::uint32_t> pieces,
                  const std::vector<bool>& continues) {
    const Size max_grid = max_grid_for(frame);
    const auto capacity = static_cast<std::size_t>(max_grid.area());
    const auto sheets_for = [&](std::size_t count) { return (count + capacity - 1) / capacity; };
    while (!pieces.empty()) {
      std::size_t count = std::min(capacity, pieces.size());
      std::size_t whole_sets = count;
      while (whole_sets > 0 && whole_sets < pieces.size() && continues[pieces[whole_sets]])
        --whole_sets;
      if (whole_sets > 0 && (settings_.clips_need_one_page ||
                             sheets_for(pieces.size() - whole_sets) < sheets_for(pieces.size())))
        count = whole_sets;
      add_sheet(best_layout(frame, static_cast<std::uint32_t>(count), max_grid),
                pieces.first(count));
      pieces = pieces.subspan(count);
    }
  }

  Placement placement;

 private:
  // No square whose texels mix may hold two cells. One spacing serves both axes, so the cells are
  // whole squares only if both sides need the same to get there. Otherwise a square fits between.
  [[nodiscard]] std::int32_t spacing_for(Size frame) const {
    const std::int32_t least = settings_.padding + 2 * settings_.extrude;
    const std::int32_t side = mixed_side(settings_);
    if ((frame.width - frame.height) % side != 0) return least + side - 1;
    return next_multiple(frame.width + least, side) - frame.width;
  }

  [[nodiscard]] SheetLayout layout_of(Size frame, std::uint32_t columns, std::uint32_t rows) const {
    return {static_cast<std::uint32_t>(frame.width),
            static_cast<std::uint32_t>(frame.height),
            columns,
            rows,
            static_cast<std::uint32_t>(spacing_for(frame)),
            static_cast<std::uint32_t>(settings_.border + settings_.extrude)};
  }

  [[nodiscard]] Size max_grid_for(Size frame) const {
    const Size page = rules_.largest_page();
    const std::int32_t spacing = spacing_for(frame);
    const std::int32_t change = spacing - 2 * (settings_.border + settings_.extrude);
    return {(page.width + change) / (frame.width + spacing),
            (page.height + change) / (frame.height + spacing)};
  }

  [[nodiscard]] Size page_of(const SheetLayout& layout) const {
    const auto extent = [&](std::uint32_t count, std::uint32_t length) {
      return static_cast<std::int32_t>(
          layout.sheet_border + count * (length + layout.frame_spacing) - layout.frame_spacing);
    };
    return rules_.page_around(
        {extent(layout.columns, layout.frame_width), extent(layout.rows, layout.frame_height)});
  }

  // Minimises the area, with a slight preference for a square.
  [[nodiscard]] SheetLayout best_layout(Size frame, std::uint32_t count, Size max_grid) const {
    SheetLayout best;
    std::int64_t best_cost = INT64_MAX;
    for (std::uint32_t columns = std::min<std::uint32_t>(count, max_grid.width); columns > 0;
         --columns) {
      const std::uint32_t rows = (count + columns - 1) / columns;
      if (rows > static_cast<std::uint32_t>(max_grid.height)) break;
      const SheetLayout layout = layout_of(frame, columns, rows);
      const Size page = page_of(layout);
      const std::int64_t side_difference = page.width - page.height;
      if (const std::int64_t cost = page.area() + side_difference * side_difference / 32;
          cost < best_cost) {
        best_cost = cost;
        best = layout;
      }
    }
    return best;
  }

  void add_sheet(const SheetLayout& layout, std::span<const std::uint32_t> pieces) {
    const Size page = page_of(layout);
    for (std::uint32_t cell = 0; cell < pieces.size(); ++cell) {
      placement.spots[pieces[cell]] = {static_cast<std::uint32_t>(placement.pages.size()),
                                       *frame_rect(layout, cell, page), false, cell};
    }
    placement.pages.push_back({.size = page, .layout = layout});
  }

  const PageRules& rules_;
  const PackSettings& settings_;
};

}  // namespace

Placement place_on_grids(std::span<const Piece> pieces, std::span<const std::uint32_t> order,
                         const PieceSets& together, const PageRules& rules,
                         const PackSettings& settings) {
  std::vector<std::size_t> set_of(pieces.size(), SIZE_MAX);
  for (std::size_t set = 0; set < together.size(); ++set) {
    for (const std::uint32_t piece : together[set]) set_of[piece] = set;
  }
  std::map<std::pair<std::int32_t, std::int32_t>, std::vector<std::uint32_t>> by_size;
  std::vector<bool> continues(pieces.size());
  for (const std::uint32_t piece : order) {
    auto& same_size = by_size[{pieces[piece].pixels.width(), pieces[piece].pixels.height()}];
    continues[piece] = !same_size.empty() && set_of[piece] != SIZE_MAX &&
                       set_of[piece] == set_of[same_size.back()];
    same_size.push_back(piece);
  }
  GridPlacer placer(pieces.size(), rules, settings);
  for (const auto& [size, same_size] : by_size)
    placer.add_sheets({size.first, size.second}, same_size, continues);
  return std::move(placer.placement);
}

}  // namespace asset
