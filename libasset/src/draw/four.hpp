#pragma once

// Four floats that are worked on at once: two points, or a box. The code for one sprite is too
// short to pay for Highway's choice at run time, and every processor has vectors of this width.
// Each lane rounds as a plain float does.

#include <asset/core/geometry.hpp>
#include <cstdint>

namespace asset {

#if defined(__GNUC__)

using Four = float __attribute__((vector_size(16)));

[[nodiscard]] inline Four four_of(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
  using Integers = std::int32_t __attribute__((vector_size(16)));
  return __builtin_convertvector((Integers{a, b, c, d}), Four);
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

[[nodiscard]] inline Four four_of(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
  return {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c),
          static_cast<float>(d)};
}

#endif

[[nodiscard]] inline Four four_of(Vec2 a, Vec2 b) { return Four{a.x, a.y, b.x, b.y}; }

/// Lanes 0 to 3 are those of `first`, and 4 to 7 those of `second`.
template <int... Lanes>
[[nodiscard]] inline Four pick(Four first, Four second = Four{}) {
#if defined(__GNUC__)
  return __builtin_shufflevector(first, second, Lanes...);
#else
  return {(Lanes < 4 ? first : second)[Lanes % 4]...};
#endif
}

}  // namespace asset
