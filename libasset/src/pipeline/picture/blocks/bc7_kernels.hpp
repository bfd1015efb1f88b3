#pragma once

#include <span>

#include "pipeline/picture/blocks/bc7_pack.hpp"
#include "pipeline/picture/blocks/bc7_plan.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"

// The steps of the BC7 search that run on vectors, with one block in each lane.
namespace asset::bc7 {

/// A mode and a variant with an estimate of their error, which orders candidates as integers. From
/// the low bits up: 6 of the variant, 3 of the mode, and the high bits of the estimate's float.
using Candidate = std::int32_t;

inline constexpr Candidate no_candidate = 0x7F000000;
inline constexpr Candidate estimate_mask = ~0x1FF;

[[nodiscard]] constexpr Candidate candidate_of(int mode, int variant) {
  return mode << 6 | variant;
}
[[nodiscard]] constexpr int mode_of(Candidate candidate) { return candidate >> 6 & 7; }
[[nodiscard]] constexpr int variant_of(Candidate candidate) { return candidate & 63; }

/// An empty or opaque texel whose alpha is further off shows as a speck or a hole, however small
/// the block's sum of squares. The penalty is greater than any such sum.
inline constexpr float max_alpha_miss = 32;
inline constexpr float speck_penalty = 1 << 22;

/// The search for one block.
struct Search {
  std::array<Rgba, 16> texels;
  Block best;
  float error;         ///< Of `best`.
  float opaque_error;  ///< What the modes without alpha lose by that alone.
  Candidate trial;     ///< What `fit_trials` fits.
  std::size_t place;   ///< The block's number in the picture.
  std::array<Candidate, max_candidates> candidates;  ///< In rising order.
};

using Searches = std::span<Search* const>;

enum class Survey : std::uint8_t { one_subset, two_subsets, two_subsets_with_alpha, three_subsets };

/// Estimates every variant of some modes, and merges them into the candidates from `first` up to
/// `last`. `Survey::one_subset` comes first: it starts the list, and sets `opaque_error`.
void survey(Searches searches, Survey kind, BlockAlpha alpha, int first, int last);

/// Fits each search's `trial`, and keeps it if it is better. Requires that all have one layout.
void fit_trials(Searches searches, BlockAlpha alpha, Rulers rulers);

}  // namespace asset::bc7
