#include <asset/draw/transform.hpp>
#include <cmath>
#include <limits>
#include <numbers>

#include "draw/affine.hpp"

namespace asset {
namespace {

// The cosine and sine of at most an eighth of a turn, by Taylor series: libm's differ between
// systems.
Vec2 unit_vector(double radians) {
  const double square = radians * radians;
  double cosine = 1;
  double sine = 1;
  for (int power = 12; power > 0; power -= 2) {
    cosine = 1 - cosine * square / (power * (power - 1));
    sine = 1 - sine * square / (power * (power + 1));
  }
  return {static_cast<float>(cosine), static_cast<float>(sine * radians)};
}

Vec2 quarter_turned(Vec2 vector) { return {-vector.y, vector.x}; }

}  // namespace

Transform Transform::rotation(float degrees) noexcept {
  if (!std::isfinite(degrees)) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    return {{nan, nan}, {nan, nan}};
  }
  const double within_turn = std::fmod(double{degrees}, 360.0);
  const double quarters = std::round(within_turn / 90);
  Vec2 x_axis = unit_vector((within_turn - 90 * quarters) * (std::numbers::pi / 180));
  for (int turns = static_cast<int>(quarters) & 3; turns > 0; --turns) {
    x_axis = quarter_turned(x_axis);
  }
  return {x_axis, quarter_turned(x_axis)};
}

Vec2 Transform::apply(Vec2 point) const noexcept { return affine::map_point(*this, point); }

Transform operator*(const Transform& outer, const Transform& inner) noexcept {
  return affine::compose(outer, inner);
}

}  // namespace asset
