#pragma once

#include <array>
#include <span>

#include "pipeline/picture/blocks/bc7_format.hpp"
#include "pipeline/picture/pixels/effort.hpp"

// Every error here is a block's sum of squares, over its texels and channels.
namespace asset::bc7 {

inline constexpr int max_candidates = 12;

/// Trial positions of two endpoints: how many index steps each lies inside its end of the
/// segment that the texels cover.
struct Ruler {
  float first_inset;
  float second_inset;
};

using Rulers = std::span<const Ruler>;

/// What the search tries for each block.
struct Plan {
  int candidates;
  /// A candidate is fitted if the error so far exceeds `optimism` times its estimate by `min_gain`.
  float optimism;
  float min_gain;
  /// Partitions are surveyed for blocks whose error so far is greater.
  float two_subsets_above;
  float alpha_subsets_above;
  float three_subsets_above;
  /// Above this error, the winner is also tried in the mode with coarser indices.
  float coarser_indices_above;
  Rulers fit;  ///< For each candidate.
  /// The winner is fitted again, with `polish`, if its error is greater.
  float polish_above;
  Rulers polish;
};

[[nodiscard]] Plan plan_for(Effort effort);

/// Predicts a mode's error from how the texels lie around their best lines.
struct ErrorModel {
  float across;  ///< Times the squared distances from the lines.
  float along;   ///< Times the squared distances along them, of which the indices leave a share.
  float alpha;   ///< Times the error of the channel apart, between the least and greatest value.
  float base;    ///< From rounding the endpoints.
};

extern const std::array<ErrorModel, layout_count> error_models;

[[nodiscard]] inline const ErrorModel& error_model(int mode, int variant) {
  return error_models[layout_of(mode, variant)];
}

}  // namespace asset::bc7
