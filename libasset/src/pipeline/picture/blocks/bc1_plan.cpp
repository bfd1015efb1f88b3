#include "pipeline/picture/blocks/bc1_plan.hpp"

#include <array>

namespace asset {
namespace {

// Tuned for the least error on painted tiles. A lower effort takes the first few of each.
// clang-format off
constexpr auto start_rulers = std::to_array<Ruler>({
    {0, 1}, {0.1F, 0.85F}, {0, 1, true}, {0.15F, 1}, {-0.1F, 0.9F}, {0.15F, 0.75F, true},
    {-0.5F, 0.95F}, {-0.15F, 0.85F}, {0.1F, 1.25F}, {0.1F, 0.95F}, {0, 0.8F}, {0.2F, 1.05F}});
constexpr auto shift_rulers = std::to_array<Ruler>({
    {0.1F, 1.05F}, {-0.1F, 1}, {0.05F, 0.9F}, {-0.05F, 0.85F}, {-0.05F, 1.1F}, {0.1F, 1},
    {-0.5F, 1.05F}, {0.2F, 1.25F}, {-0.15F, 1.05F}, {0, 0.95F}, {0, 1}});
// clang-format on

// With {0, 1}, every way in which a block's least and greatest colour can be two of its palette.
constexpr auto few_color_rulers = std::to_array<Ruler>({{0, 1, true}, {0, 1.5F}, {-0.5F, 1}});
constexpr auto two_color_rulers =
    std::to_array<Ruler>({{-1, 2}, {0, 3}, {-2, 1}, {0, 2, true}, {-1, 1, true}});

}  // namespace

Bc1Plan bc1_plan(Effort effort) {
  const std::span starts(start_rulers);
  const std::span shifts(shift_rulers);
  const std::span few(few_color_rulers);
  if (effort == Effort::fast) return {starts.first(2), few.first(1), {}, {}};
  if (effort == Effort::best) return {starts, few.last(2), two_color_rulers, shifts};
  return {starts.first(5), few.last(2), two_color_rulers, shifts.first(3)};
}

}  // namespace asset
