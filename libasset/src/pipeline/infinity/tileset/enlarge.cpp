#include "pipeline/infinity/tileset/enlarge.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace asset {
namespace {

constexpr std::size_t channels = sizeof(Rgba);

/// The filter for one of the `factor` output pixels per source pixel, along one axis.
struct Phase {
  std::size_t first;  ///< The first of its four taps, from the start of the margin.
  std::array<std::int16_t, 4> weights;  ///< In 32768ths, which is exact for these factors.
};

Phase phase_of(std::int32_t index, std::int32_t factor) {
  const double offset = (index + 0.5) / factor - 0.5;
  const double t = offset < 0 ? offset + 1 : offset;
  const auto fixed = [](double twice) { return static_cast<std::int16_t>(twice * 16384); };
  return {offset < 0 ? 0U : 1U,
          {fixed(((2 - t) * t - 1) * t), fixed((3 * t - 5) * t * t + 2),
           fixed(((4 - 3 * t) * t + 1) * t), fixed((t - 1) * t * t)}};
}

// The result has half the fixed-point scale of the input. Compilers vectorise each product.
void blend(const std::int16_t* source, std::size_t stride, const Phase& phase,
           std::span<std::int16_t> blended) {
  const auto weights = phase.weights;
  const std::int16_t* taps = source + phase.first * stride;
  const auto term = [&](std::size_t tap, std::size_t i) {
    return static_cast<std::int16_t>(taps[tap * stride + i] * weights[tap] >> 16);
  };
  constexpr int lost_by_truncating = 2;
  for (std::size_t i = 0; i < blended.size(); ++i) {
    blended[i] = static_cast<std::int16_t>(term(0, i) + term(1, i) + term(2, i) + term(3, i) +
                                           lost_by_truncating);
  }
}

// Returns every row at its new width, in 64ths of a level.
std::vector<std::int16_t> widen_rows(const Image& surrounded, std::span<const Phase> phases) {
  const auto width = static_cast<std::size_t>(surrounded.width() - 2 * enlarge_margin_px);
  const std::size_t stride = width * phases.size() * channels;
  std::vector<std::int16_t> wide(stride * surrounded.height());
  std::vector<std::int16_t> levels(surrounded.width() * channels), blended(width * channels);
  for (std::int32_t y = 0; y < surrounded.height(); ++y) {
    const auto row = std::as_bytes(surrounded.row(y));
    std::transform(row.begin(), row.end(), levels.begin(), [](std::byte level) {
      return static_cast<std::int16_t>(std::to_integer<int>(level) << 7);
    });
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
      blend(levels.data(), channels, phases[phase], blended);
      for (std::size_t x = 0; x < width; ++x) {
        std::memcpy(&wide[y * stride + (x * phases.size() + phase) * channels],
                    &blended[x * channels], channels * sizeof(std::int16_t));
      }
    }
  }
  return wide;
}

std::byte level_of_32nds(std::int16_t value) {
  const auto level = static_cast<std::int16_t>(static_cast<std::int16_t>(value + 16) >> 5);
  return static_cast<std::byte>(std::min<std::int16_t>(std::max<std::int16_t>(level, 0), 255));
}

}  // namespace

Image enlarge_opaque(const Image& surrounded, std::int32_t factor) {
  std::vector<Phase> phases(factor);
  for (std::int32_t index = 0; index < factor; ++index) phases[index] = phase_of(index, factor);
  const std::vector<std::int16_t> wide = widen_rows(surrounded, phases);
  Image large({(surrounded.width() - 2 * enlarge_margin_px) * factor,
               (surrounded.height() - 2 * enlarge_margin_px) * factor});
  std::vector<std::int16_t> blended(large.width() * channels);
  for (std::int32_t y = 0; y < large.height(); ++y) {
    blend(&wide[y / factor * blended.size()], blended.size(), phases[y % factor], blended);
    std::transform(blended.begin(), blended.end(), std::as_writable_bytes(large.row(y)).begin(),
                   level_of_32nds);
  }
  return large;
}

}  // namespace asset
