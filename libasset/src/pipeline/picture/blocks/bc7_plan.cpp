#include "pipeline/picture/blocks/bc7_plan.hpp"

namespace asset::bc7 {
namespace {

// clang-format off
constexpr auto line_starts = std::to_array<Ruler>({
    {0, 1}, {0.1F, 0.85F}, {0.15F, 1}, {-0.1F, 0.9F}, {0, 1.5F}, {-0.5F, 1}});
constexpr auto line_shifts = std::to_array<Ruler>({
    {0, 1}, {0.05F, 1.05F}, {-0.05F, 0.95F}, {0.05F, 0.95F}, {-0.05F, 1.05F}, {0, 1}});
// clang-format on

}  // namespace

const std::array<ErrorModel, 9> error_models{{{1, 0.015F, 0, 170},
                                              {1, 0.015F, 0, 16},
                                              {1, 0.06F, 0, 130},
                                              {1, 0.06F, 0, 6},
                                              {1, 0.07F, 0.7F, 110},
                                              {1, 0.07F, 0.7F, 12},
                                              {1, 0.004F, 0, 8},
                                              {1, 0.03F, 0, 50},
                                              {1, 0.017F, 0.7F, 110}}};

Plan plan_for(Effort effort) {
  const std::span starts(line_starts);
  const std::span shifts(line_shifts);
  const FitPlan quick{starts.first(1), {}, false};
  if (effort == Effort::fast) return {2, 1, 30, 200, 3000, quick, 1e9F, quick};
  if (effort == Effort::best) {
    return {
        24, 0.5F, 0, 0, 50, {starts.first(2), shifts.first(1), true}, 0, {starts, shifts, true}};
  }
  return {5, 0.8F, 10, 40, 400, quick, 100, {starts.first(2), shifts.first(1), true}};
}

}  // namespace asset::bc7
