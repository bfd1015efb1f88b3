#include "pipeline/picture/blocks/bc3_alpha.hpp"

#include <algorithm>
#include <cstdlib>

namespace asset {
namespace {

/// With `first` above `second` there are six mixes; otherwise four, and then 0 and 255.
struct AlphaEnds {
  int first;
  int second;
};

std::array<std::uint8_t, 8> alpha_levels(AlphaEnds ends) {
  const auto mix = [&](int step, int steps) {
    return static_cast<std::uint8_t>(((steps - step) * ends.first + step * ends.second) / steps);
  };
  if (ends.first > ends.second) {
    return {mix(0, 7), mix(7, 7), mix(1, 7), mix(2, 7), mix(3, 7), mix(4, 7), mix(5, 7), mix(6, 7)};
  }
  return {mix(0, 5), mix(5, 5), mix(1, 5), mix(2, 5), mix(3, 5), mix(4, 5), 0, 255};
}

// In bytes throughout, so that compilers do all sixteen at once.
int alpha_error(const BlockAlphas& alphas, AlphaEnds ends) {
  BlockAlphas gaps{};
  gaps.fill(255);
  for (const std::uint8_t level : alpha_levels(ends)) {
    for (std::size_t i = 0; i < alphas.size(); ++i) {
      const auto gap =
          static_cast<std::uint8_t>(std::max(alphas[i], level) - std::min(alphas[i], level));
      gaps[i] = std::min(gaps[i], gap);
    }
  }
  int error = 0;
  for (const std::uint8_t gap : gaps) error += gap * gap;
  return error;
}

/// Tries both modes, with each endpoint up to `reach` from the alphas that the mode must span.
AlphaEnds best_alpha_ends(const BlockAlphas& alphas, int reach) {
  const auto [least, most] = std::ranges::minmax(alphas);
  int min_partial = 255;
  int max_partial = 0;
  for (const int alpha : alphas) {
    if (alpha != 0) min_partial = std::min(min_partial, alpha);
    if (alpha != 255) max_partial = std::max(max_partial, alpha);
  }
  if (min_partial > max_partial) return {0, 0};

  AlphaEnds best{min_partial, max_partial};
  int min_error = alpha_error(alphas, best);
  const auto consider = [&](int low, int high, bool six_mixes) {
    if (min_error == 0 || low < 0 || high > 255 || low >= high) return;
    const AlphaEnds ends = six_mixes ? AlphaEnds{high, low} : AlphaEnds{low, high};
    const int error = alpha_error(alphas, ends);
    if (error >= min_error) return;
    min_error = error;
    best = ends;
  };
  for (int up = -reach; up <= reach; ++up) {
    for (int down = -reach; down <= reach; ++down) {
      consider(min_partial + up, max_partial - down, false);
      const bool loses_extreme = (least == 0 && up != 0) || (most == 255 && down != 0);
      if (!loses_extreme) consider(least + up, most - down, true);
    }
  }
  return best;
}

}  // namespace

std::uint64_t encode_alpha_block(const BlockAlphas& alphas, Effort effort) {
  if (std::ranges::count(alphas, alphas[0]) == std::ssize(alphas)) return alphas[0] * 0x0101U;
  const int reach = effort == Effort::fast ? 0 : effort == Effort::normal ? 1 : 4;
  const AlphaEnds ends = best_alpha_ends(alphas, reach);
  const auto levels = alpha_levels(ends);
  auto block = static_cast<std::uint64_t>(ends.first | ends.second << 8);
  for (std::size_t i = 0; i < alphas.size(); ++i) {
    int nearest = INT32_MAX;  // The distance, with the code in the low bits.
    for (int code = 0; code < 8; ++code) {
      nearest = std::min(nearest, std::abs(alphas[i] - levels[code]) * 8 + code);
    }
    block |= static_cast<std::uint64_t>(nearest % 8) << (16 + 3 * i);
  }
  return block;
}

}  // namespace asset
