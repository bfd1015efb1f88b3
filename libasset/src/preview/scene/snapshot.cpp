#include "preview/scene/snapshot.hpp"

#include "preview/scene/random_unit.hpp"

namespace asset::view {

Vec2 SceneSnapshot::pixel_of(const Spot& spot) const {
  if (spot.rope) return point_on(scene.ropes[*spot.rope], spot.along_rope) + spot.pixel;
  if (!spot.actor) return spot.pixel;
  const ActorPlacement& placed = placements[*spot.actor];
  return placed.transform.apply({placed.mirrored ? -spot.pixel.x : spot.pixel.x, spot.pixel.y});
}

Vec2 SceneSnapshot::point_on(const Rope& rope, float share) const {
  const Vec2 from = pixel_of(rope.from);
  return from + (pixel_of(rope.to) - from) * share + Vec2{0, 4 * rope.sag_px * share * (1 - share)};
}

std::span<const std::int64_t> SceneSnapshot::starts_us(const Timing& timing) const {
  return timing.cue.empty() ? timing.starts_us : cues.at(timing.cue);
}

float SceneSnapshot::strength(const Timing& timing, std::int64_t start_us) const {
  const std::int64_t age_us = time_us - start_us;
  if (age_us < 0 || age_us >= timing.duration_us) return 0;
  const auto ramp = [](std::int64_t part, std::int64_t whole) {
    return part >= whole ? 1 : static_cast<float>(part) / static_cast<float>(whole);
  };
  return std::min(ramp(age_us, timing.fade_in_us),
                  ramp(timing.duration_us - age_us, timing.fade_out_us));
}

float SceneSnapshot::strength(const Timing& timing) const {
  float high = 0;
  for (const std::int64_t start_us : starts_us(timing))
    high = std::max(high, strength(timing, start_us));
  return high;
}

float SceneSnapshot::noise(std::uint32_t seed, float rate) const {
  const auto period_us = static_cast<double>(scene.period_us());
  const double turns = std::max(1.0, std::floor(period_us / 1e6 * rate + 0.5));
  // Each seed has its own phase.
  const double place = static_cast<double>(time_us % scene.period_us()) / period_us * turns +
                       random_unit(seed, UINT32_MAX);
  const auto at_turn = [&](double turn) {
    return random_unit(seed, static_cast<std::uint32_t>(std::fmod(turn, turns)));
  };
  const auto done = static_cast<float>(place - std::floor(place));
  return at_turn(place) + (at_turn(place + 1) - at_turn(place)) * done * done * (3 - 2 * done);
}

}  // namespace asset::view
