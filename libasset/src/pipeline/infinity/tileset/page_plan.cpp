#include "pipeline/infinity/tileset/page_plan.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/rects/max_rects.hpp"

namespace asset {
namespace {

using infinity::TileRecord;

// An archive drops the header, so the tile size must be derivable from this many records.
constexpr std::uint32_t size_revealing_records = 32;
constexpr std::size_t max_pages = TileRecord::last_page + 1;

/// Neighbouring tiles that are placed on a page together.
struct Patch {
  struct Member {
    std::uint32_t tile;
    Point cell;
  };
  std::vector<Member> members;
  Size size_px{};
  bool on_lattice = false;  ///< Its place must be a multiple of the tile size.

  [[nodiscard]] Rect bounds() const {
    std::vector<Point> cells;
    cells.reserve(members.size());
    for (const Member& member : members) cells.push_back(member.cell);
    return bounds_of(cells);
  }
};

/// Where to divide a patch: before this column, or this row.
struct Cut {
  bool across_x;
  std::int32_t at;
};

// Returns none for a patch that fits a page and is dense enough. Prefers to cut along an empty row
// or column.
std::optional<Cut> choose_cut(const Patch& patch, std::int32_t max_cells) {
  const Rect box = patch.bounds();
  if (box.width > max_cells) return Cut{true, box.x + max_cells};
  if (box.height > max_cells) return Cut{false, box.y + max_cells};
  if (3 * std::ssize(patch.members) >= 2 * box.size().area()) return std::nullopt;
  std::vector<bool> columns(box.width), rows(box.height);
  for (const Patch::Member& member : patch.members)
    columns[member.cell.x - box.x] = rows[member.cell.y - box.y] = true;
  if (const auto gap = std::find(columns.begin(), columns.end(), false); gap != columns.end())
    return Cut{true, box.x + static_cast<std::int32_t>(gap - columns.begin())};
  if (const auto gap = std::find(rows.begin(), rows.end(), false); gap != rows.end())
    return Cut{false, box.y + static_cast<std::int32_t>(gap - rows.begin())};
  return box.width > box.height ? Cut{true, box.x + box.width / 2}
                                : Cut{false, box.y + box.height / 2};
}

class TilePlacer {
 public:
  TilePlacer(const TileLayout& layout, std::int32_t tile_px, const std::vector<bool>& is_black,
             std::int32_t page_px)
      : layout_(layout), tile_px_(tile_px), is_black_(is_black), page_px_(page_px) {}

  /// With `staggered`, tiles 0 and 1 leave their neighbours and lie one tile apart in u.
  std::optional<PagePlan> plan(bool staggered) {
    patches_.clear();
    const auto is_placed = [&](std::uint32_t tile) {
      return !is_black_[tile] && !(staggered && tile < 2);
    };
    if (staggered) add_patch({{{0, {0, 0}}, {1, {1, 2}}}});
    for (const auto& [plane, tiles] : layout_.tiles_by_home_plane()) {
      Patch whole;
      for (const std::uint32_t tile : tiles) {
        if (is_placed(tile)) whole.members.push_back({tile, layout_.home_of(tile)->cell});
      }
      if (!whole.members.empty()) add_in_parts(std::move(whole));
    }
    for (const std::uint32_t tile : layout_.loose_tiles()) {
      if (is_placed(tile)) add_patch({{{tile, {}}}});
    }
    // While only lattice patches lie on a page, all its gaps start on the lattice.
    std::stable_sort(patches_.begin(), patches_.end(), [](const Patch& a, const Patch& b) {
      return std::tie(a.on_lattice, a.size_px.height, a.size_px.width) >
             std::tie(b.on_lattice, b.size_px.height, b.size_px.width);
    });
    return fill_pages();
  }

 private:
  void add_in_parts(Patch whole) {
    std::vector<Patch> pending{std::move(whole)};
    while (!pending.empty()) {
      Patch patch = std::move(pending.back());
      pending.pop_back();
      const auto cut = choose_cut(patch, page_px_ / tile_px_ - 1);
      if (!cut) {
        add_patch(std::move(patch));
        continue;
      }
      Patch before, after;
      for (const Patch::Member& member : patch.members) {
        const bool is_before = (cut->across_x ? member.cell.x : member.cell.y) < cut->at;
        (is_before ? before : after).members.push_back(member);
      }
      pending.push_back(std::move(after));
      pending.push_back(std::move(before));
    }
  }

  void add_patch(Patch patch) {
    const Rect box = patch.bounds();
    for (Patch::Member& member : patch.members) {
      member.cell = {member.cell.x - box.x, member.cell.y - box.y};
      if (tile_px_ > infinity::cell_px && member.tile < size_revealing_records)
        patch.on_lattice = true;
    }
    const std::int32_t around = patch.on_lattice ? tile_px_ : 2 * tile_border_px;
    patch.size_px = {box.width * tile_px_ + around, box.height * tile_px_ + around};
    patches_.push_back(std::move(patch));
  }

  using Places = std::vector<std::pair<const Patch*, Point>>;

  // Places what fits of `patches` on one page, and leaves the others in the list.
  static Places fill_page(std::vector<const Patch*>& patches, Size page, const CellSizes& sizes) {
    MaxRects space(page, tile_border_px, sizes, 0);
    Places places;
    std::erase_if(patches, [&](const Patch* patch) {
      const auto at = space.find(patch->size_px);
      if (!at) return false;
      space.occupy(rect_at(*at, patch->size_px));
      places.emplace_back(patch, *at);
      return true;
    });
    return places;
  }

  // Halves the page for as long as its patches still fit.
  Size shrink(Places& places, const CellSizes& sizes) const {
    Size page{page_px_, page_px_};
    const auto fits = [&](Size smaller) {
      std::vector<const Patch*> left;
      for (const auto& [patch, at] : places) left.push_back(patch);
      Places moved = fill_page(left, smaller, sizes);
      if (!left.empty()) return false;
      places = std::move(moved);
      page = smaller;
      return true;
    };
    for (bool shrunk = true; shrunk;) {
      const Size flatter{page.width, page.height / 2};
      const Size narrower{page.width / 2, page.height};
      shrunk = page.height >= page.width ? fits(flatter) || fits(narrower)
                                         : fits(narrower) || fits(flatter);
    }
    return page;
  }

  [[nodiscard]] std::optional<PagePlan> fill_pages() const {
    std::vector<const Patch*> left;
    std::vector<Size> all_sizes;
    for (const Patch& patch : patches_) {
      left.push_back(&patch);
      all_sizes.push_back(patch.size_px);
    }
    const CellSizes sizes(all_sizes);
    PagePlan plan{{}, std::vector<TileRecord>(layout_.tile_count()), page_px_};
    while (!left.empty()) {
      if (plan.pages.size() == max_pages) return std::nullopt;
      Places places = fill_page(left, {page_px_, page_px_}, sizes);
      const auto number = static_cast<std::int32_t>(plan.pages.size());
      plan.pages.push_back(shrink(places, sizes));
      for (const auto& [patch, at] : places) {
        for (const auto& [tile, cell] : patch->members) {
          plan.records[tile] = {number, at.x + tile_border_px + cell.x * tile_px_,
                                at.y + tile_border_px + cell.y * tile_px_};
        }
      }
    }
    return plan;
  }

  const TileLayout& layout_;
  std::int32_t tile_px_;
  const std::vector<bool>& is_black_;
  std::int32_t page_px_;
  std::vector<Patch> patches_;
};

bool has_one_tile_step(std::span<const TileRecord> records, std::int32_t tile_px) {
  const auto first = records.first(std::min<std::size_t>(records.size(), size_revealing_records));
  for (const TileRecord& a : first) {
    for (const TileRecord& b : first) {
      if (a.page == b.page && (a.u - b.u == tile_px || a.v - b.v == tile_px)) return true;
    }
  }
  return false;
}

}  // namespace

std::size_t max_paged_tiles(std::int32_t tile_px) {
  const auto a_side = static_cast<std::size_t>((largest_page_px - 2 * tile_border_px) / tile_px);
  return max_pages * a_side * a_side;
}

Error too_many_pages_error(std::size_t tiles, std::int32_t tile_px) {
  return {codes::too_many_pages,
          {},
          concat(tiles, " tiles of ", tile_px, " px need more than ", max_pages, " pages, even of ",
                 largest_page_px, " px")};
}

Result<PagePlan> plan_pages(const TileLayout& layout, std::int32_t tile_px,
                            std::vector<bool> is_black, std::int32_t page_px) {
  const bool must_reveal_size = tile_px > infinity::cell_px && is_black.size() > 1;
  if (tile_px > infinity::cell_px)
    std::fill_n(is_black.begin(), std::min<std::size_t>(is_black.size(), size_revealing_records),
                false);
  for (page_px = std::max(page_px, (must_reveal_size ? 4 : 2) * tile_px);
       page_px <= largest_page_px; page_px *= 2) {
    TilePlacer placer(layout, tile_px, is_black, page_px);
    auto plan = placer.plan(false);
    if (plan && must_reveal_size && !has_one_tile_step(plan->records, tile_px))
      plan = placer.plan(true);
    if (plan) return *std::move(plan);
  }
  return too_many_pages_error(is_black.size(), tile_px);
}

}  // namespace asset
