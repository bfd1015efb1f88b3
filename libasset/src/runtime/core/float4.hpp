#pragma once

// A SIMD vector of four floats: two points, or a box. Per-sprite code is too short to pay for
// run-time dispatch, and every processor has this width. Each lane rounds as a plain float does.

#include <asset/core/geometry.hpp>
#include <bit>
#include <cstdint>

namespace asset {

#if defined(__GNUC__)

using Float4 = float __attribute__((vector_size(16)));

[[nodiscard]] inline Float4 float4_of(std::int32_t a, std::int32_t b, std::int32_t c,
                                      std::int32_t d) {
  using Int4 = std::int32_t __attribute__((vector_size(16)));
  return __builtin_convertvector((Int4{a, b, c, d}), Float4);
}

/// Lanes 0 to 3 are those of `first`, and 4 to 7 those of `second`.
template <int... Lanes>
[[nodiscard]] inline Float4 shuffle(Float4 first, Float4 second = Float4{}) {
  return __builtin_shufflevector(first, second, Lanes...);
}

/// Returns x, y, x, y. Written so that it takes one load.
[[nodiscard]] inline Float4 repeated(Vec2 point) {
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  const auto bits = std::bit_cast<std::uint64_t>(point);
  return std::bit_cast<Float4>(Halves{bits, bits});
}

#else

struct Float4 {
  float lanes[4];
  float operator[](int lane) const { return lanes[lane]; }
  friend Float4 operator+(Float4 a, Float4 b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
  }
  friend Float4 operator*(Float4 a, Float4 b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
  }
  friend Float4 operator/(Float4 a, Float4 b) {
    return {a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]};
  }
};

[[nodiscard]] inline Float4 float4_of(std::int32_t a, std::int32_t b, std::int32_t c,
                                      std::int32_t d) {
  return {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c),
          static_cast<float>(d)};
}

template <int... Lanes>
[[nodiscard]] inline Float4 shuffle(Float4 first, Float4 second = Float4{}) {
  return {(Lanes < 4 ? first : second)[Lanes % 4]...};
}

[[nodiscard]] inline Float4 repeated(Vec2 point) { return {point.x, point.y, point.x, point.y}; }

#endif

[[nodiscard]] inline Float4 float4_of(Vec2 a, Vec2 b) { return Float4{a.x, a.y, b.x, b.y}; }

}  // namespace asset
