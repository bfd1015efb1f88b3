#include "pipeline/sprites/pack/cut/search_cuts.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"

namespace asset {
namespace {

/// One way to divide a region.
struct Division {
  std::vector<Rect> parts;  ///< Trimmed, and in an order in which neighbours can be joined.
  /// These parts lie side by side across the others, so they are joined first.
  std::size_t band_begin = 0, band_end = 0;
  std::int64_t cost = 0;  ///< If no part is divided further.
};

/// Divides regions recursively: into optimal strips, or around a rectangle that costs no texels.
class CutSearch {
 public:
  CutSearch(const CutSource& sprite, std::span<const Loan> loans, RingRule ring,
            std::int64_t quad_price)
      : sprite_(sprite), all_loans_(loans), ring_(ring) {
    // No cut costs more than the whole, so this price bounds the number of pieces.
    quad_cost_ = std::max(quad_price * sprite.frames,
                          texel_cost(sprite.texels) / (std::int64_t{limits::frame_pieces} - 1) + 1);
  }

  [[nodiscard]] CutTree run(std::size_t breadth) && {
    if (sprite_.may_be_cut()) {
      solve(sprite_.texels, breadth);
    } else {
      nodes_.push_back(node_of(sprite_.texels));
    }
    return {std::move(nodes_), sprite_.frames};
  }

 private:
  struct Solved {
    std::int32_t node;
    std::int64_t cost;
  };

  // A drawn texel counts a little less than a stored one.
  [[nodiscard]] std::int64_t drawn_cost(const Rect& piece) const {
    return sprite_.frames * piece.size().area() * 3 / 4;
  }
  [[nodiscard]] std::int64_t texel_cost(const Rect& piece) const {
    return ring_.stored(piece).size().area() + drawn_cost(piece);
  }
  // Sees only the loans that `select_loans` kept.
  [[nodiscard]] std::int64_t piece_cost(const Rect& piece) const {
    for (const Rect& loan : loans_) {
      if (contains(loan, piece)) return drawn_cost(piece) + quad_cost_;
    }
    return texel_cost(piece) + quad_cost_;
  }

  // A whole sprite has its own texels, since it needs its padding.
  [[nodiscard]] CutTree::Node node_of(const Rect& rect) const {
    for (const Loan& loan : all_loans_) {
      if (contains(loan.rect, rect) && rect != sprite_.texels)
        return {rect, drawn_cost(rect), loan.lender};
    }
    return {rect, texel_cost(rect)};
  }

  // Keeps the largest parts of loans in `region`.
  void select_loans(const Rect& region) {
    constexpr std::size_t max_loans = 4;
    loans_.clear();
    for (const Loan& loan : all_loans_) {
      const Rect part = intersection(loan.rect, region);
      if (part.empty() || part == sprite_.texels) continue;
      const auto is_smaller = [&](const Rect& kept) {
        return kept.size().area() < part.size().area();
      };
      const auto holds_it = [&](const Rect& kept) { return contains(kept, part); };
      if (std::ranges::any_of(loans_, holds_it)) continue;
      loans_.insert(std::ranges::find_if(loans_, is_smaller), part);
      if (loans_.size() > max_loans) loans_.pop_back();
    }
  }

  // Moves the cut between the lines `begin` and `end` to its best place, and returns that.
  [[nodiscard]] std::size_t best_cut(std::size_t begin, std::size_t cut, std::size_t end,
                                     std::size_t reach) {
    const std::size_t low = std::max(begin + 1, cut - std::min(cut, reach));
    const std::size_t high = std::min(end - 1, cut + reach);
    Extent before, after;
    for (std::size_t i = begin; i + 1 < low; ++i) before.add(lines_[i]);
    for (std::size_t i = high + 1; i < end; ++i) after.add(lines_[i]);
    costs_.resize(high + 1);
    for (std::size_t i = low; i <= high; ++i) {
      before.add(lines_[i - 1]);
      costs_[i] = piece_cost(before.rect());
    }
    std::int64_t least = INT64_MAX;
    for (std::size_t i = high; i >= low; --i) {
      after.add(lines_[i]);
      if (const std::int64_t cost = costs_[i] + piece_cost(after.rect()); cost < least) {
        least = cost;
        cut = i;
      }
    }
    return cut;
  }

  // Dynamic programming over bands of `lines_`; then each cut moves to its best line.
  [[nodiscard]] Division strips() {
    // More bands gain nothing, since each strip is divided again.
    constexpr std::size_t max_bands = 8;
    const std::size_t step = (lines_.size() + max_bands - 1) / max_bands;
    const std::size_t count = (lines_.size() + step - 1) / step;
    const auto bounds_of = [&](std::size_t begin, std::size_t end) {
      Extent extent;
      for (std::size_t i = begin; i < end; ++i) extent.add(lines_[i]);
      return extent.rect();
    };
    std::array<Rect, max_bands> bands;
    std::array<std::int64_t, max_bands + 1> cost_from{};
    std::array<std::size_t, max_bands> strip_end{};
    for (std::size_t first = count; first-- > 0;) {
      bands[first] = bounds_of(first * step, std::min(lines_.size(), (first + 1) * step));
      cost_from[first] = INT64_MAX;
      Extent strip;
      for (std::size_t last = first; last < count; ++last) {
        strip.add(bands[last]);
        const std::int64_t cost = piece_cost(strip.rect()) + cost_from[last + 1];
        if (cost > cost_from[first]) continue;
        cost_from[first] = cost;
        strip_end[first] = last + 1;
      }
    }
    Division division;
    std::size_t begin = 0;
    for (std::size_t band = strip_end[0]; band < count; band = strip_end[band]) {
      const std::size_t end = std::min(lines_.size(), strip_end[band] * step);
      const std::size_t cut = best_cut(begin, band * step, end, step - 1);
      division.parts.push_back(bounds_of(begin, cut));
      begin = cut;
    }
    division.parts.push_back(bounds_of(begin, lines_.size()));
    return division;
  }

  [[nodiscard]] Division around(const Rect& region, const Rect& middle, bool in_rows) const {
    const Rect across = in_rows ? Rect{region.x, middle.y, region.width, middle.height}
                                : Rect{middle.x, region.y, middle.width, region.height};
    const auto sides = [](const Rect& outer, const Rect& inner, bool above_and_below) {
      return above_and_below
                 ? std::pair(
                       Rect{outer.x, outer.y, outer.width, inner.y - outer.y},
                       Rect{outer.x, inner.bottom(), outer.width, outer.bottom() - inner.bottom()})
                 : std::pair(
                       Rect{outer.x, outer.y, inner.x - outer.x, outer.height},
                       Rect{inner.right(), outer.y, outer.right() - inner.right(), outer.height});
    };
    const auto [first, last] = sides(region, across, in_rows);
    const auto [before, after] = sides(across, middle, !in_rows);
    Division division;
    const auto add = [&](const Rect& area) {
      if (const Rect part = sprite_.needed.bounds_in(area); !part.empty())
        division.parts.push_back(part);
    };
    add(first);
    division.band_begin = division.parts.size();
    for (const Rect& area : {before, middle, after}) add(area);
    division.band_end = division.parts.size();
    add(last);
    return division;
  }

  // Returns the cheapest first.
  [[nodiscard]] std::vector<Division> divisions_of(const Rect& region) {
    select_loans(region);
    std::vector<Division> divisions;
    const auto add = [&](Division division) {
      if (division.parts.size() < 2) return;
      if (std::ranges::count(divisions, division.parts, &Division::parts) != 0) return;
      for (const Rect& part : division.parts) division.cost += piece_cost(part);
      const auto place = std::ranges::upper_bound(divisions, division.cost, {}, &Division::cost);
      divisions.insert(place, std::move(division));
    };
    const auto add_around = [&](const Rect& middle) {
      if (middle.size().area() < quad_cost_ / 2) return;
      add(around(region, middle, true));
      add(around(region, middle, false));
    };
    sprite_.needed.row_bounds(region, lines_);
    add(strips());
    sprite_.needed.column_bounds(region, lines_);
    add(strips());
    if (!loans_.empty()) add_around(loans_.front());
    add_around(sprite_.needed.large_clear_rect(region));
    return divisions;
  }

  // Joins neighbours until one node is left, always those whose join loses least.
  void join(std::vector<std::int32_t>& nodes, std::size_t begin, std::size_t end) {
    for (; begin + 1 < end; --end) {
      CutTree::Node best;
      std::size_t best_at = 0;
      std::int64_t least_loss = INT64_MAX;
      for (std::size_t i = begin; i + 1 < end; ++i) {
        const CutTree::Node &first = nodes_[nodes[i]], &second = nodes_[nodes[i + 1]];
        Extent both;
        both.add(first.rect);
        both.add(second.rect);
        const CutTree::Node joined = node_of(both.rect());
        if (const std::int64_t loss = joined.cost - first.cost - second.cost; loss < least_loss) {
          least_loss = loss;
          best = joined;
          best_at = i;
        }
      }
      best.first = nodes[best_at];
      best.second = nodes[best_at + 1];
      nodes[best_at] = add_node(best);
      nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(best_at) + 1);
    }
  }

  std::int32_t add_node(const CutTree::Node& node) {
    nodes_.push_back(node);
    return static_cast<std::int32_t>(nodes_.size() - 1);
  }

  // Follows up to `breadth` divisions to their end, and fewer at each level below.
  Solved solve(const Rect& region, std::size_t breadth) {
    const CutTree::Node whole = node_of(region);
    std::int64_t least = whole.cost + quad_cost_;
    std::vector<Division> divisions;
    if (whole.cost > 2 * quad_cost_) divisions = divisions_of(region);
    divisions.resize(std::min(divisions.size(), breadth));
    const Division* best = nullptr;
    std::vector<std::int32_t> best_parts, parts;
    for (const Division& division : divisions) {
      if (division.cost >= whole.cost + quad_cost_) break;
      const std::size_t node_count = nodes_.size();
      std::int64_t cost = 0;
      parts.clear();
      for (const Rect& part : division.parts) {
        const Solved solved = solve(part, (breadth + 1) / 2);
        parts.push_back(solved.node);
        cost += solved.cost;
      }
      if (cost >= least) {
        nodes_.resize(node_count);
        continue;
      }
      least = cost;
      best = &division;
      std::swap(parts, best_parts);
    }
    if (best == nullptr) return {add_node(whole), least};
    join(best_parts, best->band_begin, best->band_end);
    join(best_parts, 0, best_parts.size());
    return {best_parts.front(), least};
  }

  const CutSource& sprite_;
  std::span<const Loan> all_loans_;
  RingRule ring_;
  std::int64_t quad_cost_ = 0;
  std::vector<CutTree::Node> nodes_;
  // Scratch for `divisions_of`.
  std::vector<Rect> loans_;
  std::vector<Rect> lines_;
  std::vector<std::int64_t> costs_;
};

}  // namespace

CutTree search_cuts(const CutSource& sprite, std::span<const Loan> loans, RingRule ring,
                    std::int64_t quad_price, Effort effort) {
  const std::size_t breadth = effort == Effort::fast ? 1 : effort == Effort::normal ? 2 : 6;
  return CutSearch(sprite, loans, ring, quad_price).run(breadth);
}

}  // namespace asset
