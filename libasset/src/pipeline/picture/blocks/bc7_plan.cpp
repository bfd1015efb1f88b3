#include "pipeline/picture/blocks/bc7_plan.hpp"

#include <limits>

// All numbers here were tuned for the least error in a given time, on pages of five sets of
// sprites.
namespace asset::bc7 {
namespace {

// Each is the one that gains most after those before it.
// clang-format off
constexpr auto tuned_rulers = std::to_array<Ruler>({
    {0.1F, 0.2F}, {0, -1}, {0.5F, 0}, {-1, 0}, {0, 0.5F}, {-1.5F, 0.25F}, {0.25F, -1.5F}, {-1, -1}});
// clang-format on

constexpr float never = std::numeric_limits<float>::max();

}  // namespace

const std::array<ErrorModel, layout_count> error_models{{{1.08F, 0.012F, 0, 270},
                                                         {1.19F, 0.006F, 0, 41},
                                                         {1.03F, 0.034F, 0, 200},
                                                         {1.15F, 0.096F, 0, 6},
                                                         {1.15F, 0.031F, 0.6F, 176},
                                                         {1.07F, 0.027F, 1.1F, 10},
                                                         {0.97F, 0.0014F, 0, 9},
                                                         {1.15F, 0.003F, 0, 205},
                                                         {0.81F, 0.007F, 0.7F, 176}}};

Plan plan_for(Effort effort) {
  const Rulers rulers(tuned_rulers);
  if (effort == Effort::fast) {
    return {.candidates = 2,
            .optimism = 1,
            .min_gain = 10,
            .two_subsets_above = 300,
            .alpha_subsets_above = 700,
            .three_subsets_above = 3000,
            .coarser_indices_above = never,
            .fit = rulers.first(1),
            .polish_above = never};
  }
  if (effort == Effort::best) {
    return {.candidates = max_candidates,
            .optimism = 0.35F,
            .min_gain = 1,
            .two_subsets_above = 6,
            .alpha_subsets_above = 50,
            .three_subsets_above = 100,
            .coarser_indices_above = 12,
            .fit = rulers.first(4),
            .polish_above = 0,
            .polish = rulers.subspan(4)};
  }
  return {.candidates = 4,
          .optimism = 0.7F,
          .min_gain = 10,
          .two_subsets_above = 60,
          .alpha_subsets_above = 200,
          .three_subsets_above = 700,
          .coarser_indices_above = 3000,
          .fit = rulers.first(1),
          .polish_above = 150,
          .polish = rulers.subspan(1, 4)};
}

}  // namespace asset::bc7
