#include "pipeline/encode/bc1_plan.hpp"

#include <array>

namespace asset {
namespace {

constexpr std::array<Ruler, 12> start_rulers{{{0, 1},
                                              {0, 1, true},
                                              {0, 1.5F},
                                              {-0.5F, 1},
                                              {0.12F, 0.88F},
                                              {0.2F, 1},
                                              {0, 0.8F},
                                              {-0.2F, 1.2F},
                                              {0.15F, 0.85F, true},
                                              {-0.2F, 0.9F},
                                              {0.1F, 1.2F},
                                              {0.25F, 0.75F}}};

constexpr std::array<Ruler, 5> two_color_rulers{
    {{-1, 2}, {0, 3}, {-2, 1}, {0, 2, true}, {-1, 1, true}}};

constexpr std::array<Ruler, 13> shift_rulers{{{0, 1},
                                              {0.06F, 1.06F},
                                              {-0.06F, 0.94F},
                                              {0.08F, 0.92F},
                                              {-0.08F, 1.08F},
                                              {0, 1},
                                              {0.1F, 1},
                                              {0, 0.9F},
                                              {-0.1F, 1},
                                              {0, 1.1F},
                                              {0.03F, 1.03F},
                                              {-0.03F, 0.97F},
                                              {0, 1}}};

}  // namespace

Bc1Plan bc1_plan(Effort effort) {
  const std::span starts(start_rulers);
  const std::span shifts(shift_rulers);
  if (effort == Effort::fast) return {starts.first(1), {}, shifts.first(1)};
  if (effort == Effort::normal) return {starts.first(5), two_color_rulers, shifts.first(5)};
  return {starts, two_color_rulers, shifts};
}

}  // namespace asset
