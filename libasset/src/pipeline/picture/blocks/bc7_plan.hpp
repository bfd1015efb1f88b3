#pragma once

#include <array>
#include <span>

#include "pipeline/picture/blocks/ruler.hpp"
#include "pipeline/picture/pixels/effort.hpp"

// Every error here is a block's sum of squares, over its texels and channels.
namespace asset::bc7 {

inline constexpr int max_candidates = 24;

/// How hard the endpoints of one line are searched for.
struct FitPlan {
  std::span<const Ruler> starts;  ///< On the segment that the texels cover.
  std::span<const Ruler> shifts;  ///< On the segment between the best endpoints so far.
  bool rounds_both_ways;          ///< Tries the codes on both sides of an endpoint.
};

/// What the search tries for each block.
struct Plan {
  int candidates;
  /// A candidate is fitted if the error so far exceeds `optimism` times its estimate by `min_gain`.
  float optimism;
  float min_gain;
  /// Partitions are surveyed for blocks whose error so far is greater.
  float two_subsets_above;
  float three_subsets_above;
  FitPlan fit;
  /// The winner is fitted again, with `polish`, if its error is greater.
  float polish_above;
  FitPlan polish;
};

[[nodiscard]] Plan plan_for(Effort effort);

/// Predicts a mode's error from how the texels lie around their best lines.
struct ErrorModel {
  float across;  ///< Times the squared distances from the lines.
  float along;   ///< Times the squared distances along them, of which the indices leave a share.
  float alpha;   ///< Times the error of the alpha line, between the least and greatest value.
  float base;    ///< From rounding the endpoints.
};

/// By mode, and then for mode 4 with its indices swapped.
extern const std::array<ErrorModel, 9> error_models;

}  // namespace asset::bc7
