#pragma once

#include <span>

#include "pipeline/picture/pixels/effort.hpp"
#include "pipeline/sprites/pack/cut/cut_rules.hpp"
#include "pipeline/sprites/pack/cut/cut_tree.hpp"

namespace asset {

/// Any piece within `rect` can show the lender's texels, and needs none of its own.
struct Loan {
  Rect rect;
  Lender lender;
};

/// Looks for the cuts with the least sum of stored area, drawn area and `quad_price` texels a quad.
[[nodiscard]] CutTree search_cuts(const CutSource& sprite, std::span<const Loan> loans,
                                  RingRule ring, std::int64_t quad_price, Effort effort);

}  // namespace asset
