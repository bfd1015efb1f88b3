#pragma once

#include <cstdint>
#include <type_traits>

namespace asset {

/// A time step: any `std::chrono` duration, or an integer number of microseconds.
struct ElapsedTime {
  std::int64_t us = 0;

  constexpr ElapsedTime() = default;
  constexpr ElapsedTime(std::int64_t microseconds) noexcept : us(microseconds) {}

  /// Rounds to the nearest microsecond, and saturates. NaN counts as 0.
  // Matches a duration by its members, since `<chrono>` is slow to compile.
  template <class Duration, class Period = typename Duration::period,
            class = typename Duration::rep>
  constexpr ElapsedTime(Duration duration) noexcept {
    constexpr double limit = 9e18;
    const double exact = static_cast<double>(duration.count()) * (1e6 * Period::num) / Period::den;
    if (exact > 0) us = static_cast<std::int64_t>(exact < limit ? exact + 0.5 : limit);
    if (exact < 0) us = static_cast<std::int64_t>(exact > -limit ? exact - 0.5 : -limit);
  }

  /// A bare 0.016f has no unit. For seconds, pass `std::chrono::duration<float>(0.016f)`.
  template <class Float>
  requires std::is_floating_point_v<Float> ElapsedTime(Float use_a_std_chrono_duration)
  = delete;
};

}  // namespace asset
