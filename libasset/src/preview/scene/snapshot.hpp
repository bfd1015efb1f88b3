#pragma once

#include "preview/scene/actor_instance.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {

/// The latest times of each cue that starts a light, an effect or a caption.
using CueTimes = std::map<std::string, std::vector<std::int64_t>, std::less<>>;

/// A scene at one time: the positions of its spots, and the strength of each element.
struct SceneSnapshot {
  const Scene& scene;
  std::int64_t time_us;
  std::span<const ActorPlacement> placements;
  const CueTimes& cues;

  [[nodiscard]] Vec2 pixel_of(const Spot& spot) const;
  /// `share` is the distance along the rope, from 0 to 1.
  [[nodiscard]] Vec2 point_on(const Rope& rope, float share) const;

  /// All start times, past and future.
  [[nodiscard]] std::span<const std::int64_t> starts_us(const Timing& timing) const;
  /// The fade level from 0 to 1: for one start, and the maximum over all starts.
  [[nodiscard]] float strength(const Timing& timing, std::int64_t start_us) const;
  [[nodiscard]] float strength(const Timing& timing) const;

  /// Smooth noise from 0 to 1, with about `rate` random values per second. It repeats with the
  /// scene, so that an animation loops without a jump.
  [[nodiscard]] float noise(std::uint32_t seed, float rate) const;
};

[[nodiscard]] inline Rgba faded(Rgba color, float strength) {
  color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(color.a) * strength));
  return color;
}

}  // namespace asset::view
