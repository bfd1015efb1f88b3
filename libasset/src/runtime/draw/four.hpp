#pragma once

// Four floats that are worked on at once: two points, or a box. The code for one sprite is too
// short to pay for Highway's choice at run time, and every processor has vectors of this width.
// Each lane rounds as a plain float does.

#include <array>
#include <asset/core/geometry.hpp>
#include <bit>
#include <cstdint>

namespace asset {

#if defined(__GNUC__)

using Four = float __attribute__((vector_size(16)));
using FourIntegers = std::int32_t __attribute__((vector_size(16)));

[[nodiscard]] inline Four four_of(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
  return __builtin_convertvector((FourIntegers{a, b, c, d}), Four);
}

#else

struct Four {
  float lanes[4];
  float operator[](int lane) const { return lanes[lane]; }
  friend Four operator+(Four a, Four b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
  }
  friend Four operator-(Four a, Four b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
  }
  friend Four operator*(Four a, Four b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
  }
  friend Four operator/(Four a, Four b) {
    return {a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]};
  }
};
using FourIntegers = std::array<std::int32_t, 4>;

[[nodiscard]] inline Four four_of(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
  return {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c),
          static_cast<float>(d)};
}

#endif

[[nodiscard]] inline Four four_of(Vec2 a, Vec2 b) { return Four{a.x, a.y, b.x, b.y}; }

/// x, y, 0, 0. Spelled so that it is one load.
[[nodiscard]] inline Four low_half_of(Vec2 point) {
#if defined(__GNUC__)
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  return std::bit_cast<Four>(Halves{std::bit_cast<std::uint64_t>(point), 0});
#else
  return {point.x, point.y, 0, 0};
#endif
}

/// Lanes 0 to 3 are those of `first`, and 4 to 7 those of `second`.
template <int... Lanes>
[[nodiscard]] inline Four pick(Four first, Four second = Four{}) {
#if defined(__GNUC__)
  return __builtin_shufflevector(first, second, Lanes...);
#else
  return {(Lanes < 4 ? first : second)[Lanes % 4]...};
#endif
}

/// The two, with those lanes exchanged in which `lanes` is -1 and not 0.
[[nodiscard]] inline std::array<Four, 2> exchange_lanes(FourIntegers lanes, Four a, Four b) {
#if defined(__GNUC__)
  const auto bits = [](Four four) { return std::bit_cast<FourIntegers>(four); };
  const FourIntegers change = (bits(a) ^ bits(b)) & lanes;
  return {std::bit_cast<Four>(bits(a) ^ change), std::bit_cast<Four>(bits(b) ^ change)};
#else
  for (int i = 0; i < 4; ++i) {
    if (lanes[i] != 0) std::swap(a.lanes[i], b.lanes[i]);
  }
  return {a, b};
#endif
}

}  // namespace asset
