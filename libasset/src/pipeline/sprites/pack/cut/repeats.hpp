#pragma once

// Finds the parts of sprites that earlier sprites have too, at any position.

#include <span>
#include <vector>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/sprites/pack/cut/cut_source.hpp"

namespace asset {

/// An earlier sprite that probably has some of the same texels.
struct Lender {
  std::uint32_t sprite = 0;
  Point shift;  ///< From the borrower's coordinates to the lender's.
};

/// Returns a few lenders for each sprite, the likeliest first. Shifts are whole blocks.
[[nodiscard]] std::vector<std::vector<Lender>> find_lenders(std::span<const CutSource> sprites,
                                                            std::int32_t block_side,
                                                            const Workers& workers);

/// Returns a mask of `area`, set where any layer of `borrower` differs from that of `lender`.
/// Requires that `area` lies within both.
[[nodiscard]] BitMask find_differences(const CutSource& borrower, const CutSource& lender,
                                       Point shift, const Rect& area);

}  // namespace asset
