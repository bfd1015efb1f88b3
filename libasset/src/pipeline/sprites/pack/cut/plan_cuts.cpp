#include "pipeline/sprites/pack/cut/plan_cuts.hpp"

#include <algorithm>
#include <cassert>

#include "pipeline/sprites/pack/cut/search_cuts.hpp"

namespace asset {
namespace {

// A quad that saves fewer texels is not worth its vertices, however many are allowed.
constexpr std::int64_t min_quad_price = 32;

std::int64_t quad_budget(std::span<const CutTree> trees, double mean_quads) {
  std::int64_t frames = 0;
  for (const CutTree& tree : trees) frames += tree.frames();
  return static_cast<std::int64_t>(mean_quads * static_cast<double>(frames));
}

std::int64_t quads_at(std::span<const CutTree> trees, std::int64_t price) {
  std::int64_t quads = 0;
  for (const CutTree& tree : trees) quads += tree.quads_at(price);
  return quads;
}

// The lowest price from `low` on at which the trees keep to the budget.
std::int64_t price_for(std::span<const CutTree> trees, double mean_quads, std::int64_t low) {
  const std::int64_t budget = quad_budget(trees, mean_quads);
  const auto fits = [&](std::int64_t price) { return quads_at(trees, price) <= budget; };
  std::int64_t high = low;
  for (; !fits(high); high *= 2) low = high + 1;
  while (low < high) {
    const std::int64_t middle = (low + high) / 2;
    if (fits(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return high;
}

// Returns a price for each tree. Sprites of one shape gain their quads at the same price, so some
// of them get the next lower one, to spend the rest of the budget.
std::vector<std::int64_t> prices_for(std::span<const CutTree> trees, double mean_quads,
                                     std::int64_t low) {
  const std::int64_t price = price_for(trees, mean_quads, low);
  std::vector<std::int64_t> prices(trees.size(), price);
  std::int64_t unspent = quad_budget(trees, mean_quads) - quads_at(trees, price);
  for (std::size_t i = 0; i < trees.size() && price > low; ++i) {
    const std::int64_t more = trees[i].quads_at(price - 1) - trees[i].quads_at(price);
    if (more > unspent) continue;
    unspent -= more;
    --prices[i];
  }
  return prices;
}

// The search is best at a price a little below the final one. A sample of shapes estimates that.
std::int64_t estimate_price(std::span<const CutSource> sprites, RingRule ring, double mean_quads,
                            const Workers& workers) {
  const std::size_t step = std::clamp<std::size_t>(sprites.size() / 128, 1, 31) | 1;
  std::vector<CutTree> trees((sprites.size() + step - 1) / step);
  workers.for_each(trees.size(), [&](std::size_t i) {
    trees[i] = search_cuts(sprites[i * step], {}, ring, min_quad_price, Effort::fast);
  });
  return price_for(trees, mean_quads, min_quad_price);
}

// Returns the sprites in rounds, each of which borrows only from earlier rounds. Drops the lenders
// that would make too many rounds, since only the sprites of one round are cut in parallel.
std::vector<std::vector<std::uint32_t>> in_rounds(std::span<std::vector<Lender>> lenders) {
  constexpr std::size_t max_rounds = 64;
  std::vector<std::vector<std::uint32_t>> rounds(max_rounds);
  std::vector<std::size_t> round_of(lenders.size());
  for (std::uint32_t sprite = 0; sprite < lenders.size(); ++sprite) {
    std::erase_if(lenders[sprite],
                  [&](const Lender& lender) { return round_of[lender.sprite] + 1 == max_rounds; });
    for (const Lender& lender : lenders[sprite])
      round_of[sprite] = std::max(round_of[sprite], round_of[lender.sprite] + 1);
    rounds[round_of[sprite]].push_back(sprite);
  }
  return rounds;
}

// Adds the large rectangles in which `borrower` equals one of the lender's pieces.
void add_loans(const CutSource& borrower, const CutSource& source, const Lender& lender,
               std::span<const CutTree::Node> pieces, RingRule ring, std::int64_t min_area,
               std::vector<Loan>& loans) {
  constexpr int loans_per_piece = 2;
  const Point back{-lender.shift.x, -lender.shift.y};
  const Rect own = ring.stored(borrower.texels);
  for (const CutTree::Node& piece : pieces) {
    const Rect area = intersection(shifted(ring.stored(piece.rect), back), own);
    if (area.empty() || area.size().area() < min_area) continue;
    BitMask differences = find_differences(borrower, source, lender.shift, area);
    for (int i = 0; i < loans_per_piece; ++i) {
      const Rect equal = differences.large_clear_rect(rect_at({}, area.size()));
      if (equal.size().area() < min_area) break;
      const Rect usable = ring.piece_within(shifted(equal, area.origin()));
      if (const Rect rect = borrower.needed.bounds_in(usable); !rect.empty())
        loans.push_back({rect, lender});
      differences.set(equal);
    }
  }
}

CutPlan to_plan(std::span<const CutSource> sprites, std::span<const CutTree> trees, RingRule ring,
                std::span<const std::int64_t> quad_prices) {
  CutPlan plan{{}, std::vector<std::vector<CutPlan::Quad>>(sprites.size())};
  for (std::uint32_t sprite = 0; sprite < sprites.size(); ++sprite) {
    const std::vector<CutTree::Node> pieces = trees[sprite].pieces_at(quad_prices[sprite]);
    for (const CutTree::Node& piece : pieces) {
      const Rect& rect = piece.rect;
      if (!piece.lender) {
        const Rect stored =
            pieces.size() == 1 ? sprites[sprite].layers.front().bounds() : ring.stored(rect);
        plan.quads[sprite].push_back({rect, static_cast<std::uint32_t>(plan.stored.size())});
        plan.stored.push_back({sprite, stored});
        continue;
      }
      const Rect there = shifted(rect, piece.lender->shift);
      const auto& lent = plan.quads[piece.lender->sprite];
      const auto holder = std::ranges::find_if(lent, [&](const CutPlan::Quad& quad) {
        return contains(ring.stored(quad.rect), ring.stored(there));
      });
      assert(holder != lent.end());
      const Point shift{holder->shift.x + piece.lender->shift.x,
                        holder->shift.y + piece.lender->shift.y};
      plan.quads[sprite].push_back({rect, holder->stored, shift});
    }
  }
  return plan;
}

}  // namespace

CutPlan plan_cuts(std::span<const CutSource> sprites, RingRule ring, double mean_quads,
                  Effort effort, const Workers& workers) {
  std::vector<std::vector<Lender>> lenders = find_lenders(sprites, ring.block_side, workers);
  const std::vector<std::vector<std::uint32_t>> rounds = in_rounds(lenders);
  std::vector<CutTree> trees(sprites.size());
  const auto cut_all = [&](std::int64_t price) {
    for (const std::vector<std::uint32_t>& round : rounds) {
      workers.for_each(round.size(), [&](std::size_t i) {
        const std::uint32_t sprite = round[i];
        std::vector<Loan> loans;
        for (const Lender& lender : lenders[sprite]) {
          add_loans(sprites[sprite], sprites[lender.sprite], lender,
                    trees[lender.sprite].pieces_at(price), ring, price / 2, loans);
        }
        trees[sprite] = search_cuts(sprites[sprite], loans, ring, price, effort);
      });
    }
  };
  std::int64_t price = estimate_price(sprites, ring, mean_quads, workers);
  cut_all(price);
  // Pruning cannot add quads, so an estimate that leaves many unspent needs a second search.
  if (price > min_quad_price && quads_at(trees, price) < quad_budget(trees, mean_quads) * 7 / 8) {
    price = std::max(min_quad_price, price / 3);
    cut_all(price);
  }
  return to_plan(sprites, trees, ring, prices_for(trees, mean_quads, price));
}

}  // namespace asset
