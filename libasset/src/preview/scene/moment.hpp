#pragma once

#include "preview/scene/performer.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {

/// The latest times at which each cue that something waits for was given.
using CueTimes = std::map<std::string, std::vector<std::int64_t>, std::less<>>;

/// A scene at one time: where its spots lie, and what shows.
struct Moment {
  const Scene& scene;
  std::int64_t time_us;
  std::span<const Stance> stances;
  const CueTimes& cues;

  [[nodiscard]] Vec2 pixel_of(const Spot& spot) const;
  /// `share` runs from 0 to 1.
  [[nodiscard]] Vec2 point_on(const Rope& rope, float share) const;

  /// The starts, of which some may be yet to come or long over.
  [[nodiscard]] std::span<const std::int64_t> starts_us(const Timing& timing) const;
  /// From 0 to 1, for one start and for the strongest of all.
  [[nodiscard]] float strength(const Timing& timing, std::int64_t start_us) const;
  [[nodiscard]] float strength(const Timing& timing) const;

  /// Wanders smoothly between 0 and 1, turning about `rate` times a second. It repeats with the
  /// scene, so that an animation loops without a jump.
  [[nodiscard]] float wander(std::uint32_t seed, float rate) const;
};

[[nodiscard]] inline Rgba faded(Rgba color, float strength) {
  color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(color.a) * strength));
  return color;
}

}  // namespace asset::view
