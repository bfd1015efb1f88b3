#include "preview/scene/moment.hpp"

#include "preview/scene/chance.hpp"

namespace asset::view {

Vec2 Moment::pixel_of(const Spot& spot) const {
  if (spot.rope) return point_on(scene.ropes[*spot.rope], spot.along_rope) + spot.pixel;
  if (!spot.actor) return spot.pixel;
  const Stance& stance = stances[*spot.actor];
  return stance.placement.apply({stance.mirrored ? -spot.pixel.x : spot.pixel.x, spot.pixel.y});
}

Vec2 Moment::point_on(const Rope& rope, float share) const {
  const Vec2 from = pixel_of(rope.from);
  return from + (pixel_of(rope.to) - from) * share + Vec2{0, 4 * rope.sag_px * share * (1 - share)};
}

std::span<const std::int64_t> Moment::starts_us(const Timing& timing) const {
  return timing.cue.empty() ? timing.starts_us : cues.at(timing.cue);
}

float Moment::strength(const Timing& timing, std::int64_t start_us) const {
  const std::int64_t age_us = time_us - start_us;
  if (age_us < 0 || age_us >= timing.duration_us) return 0;
  const auto ramp = [](std::int64_t part, std::int64_t whole) {
    return part >= whole ? 1 : static_cast<float>(part) / static_cast<float>(whole);
  };
  return std::min(ramp(age_us, timing.fade_in_us),
                  ramp(timing.duration_us - age_us, timing.fade_out_us));
}

float Moment::strength(const Timing& timing) const {
  float most = 0;
  for (const std::int64_t start_us : starts_us(timing))
    most = std::max(most, strength(timing, start_us));
  return most;
}

float Moment::wander(std::uint32_t seed, float rate) const {
  const auto round_us = static_cast<double>(scene.round_us());
  const double turns = std::max(1.0, std::floor(round_us / 1e6 * rate + 0.5));
  // Each seed turns at its own times.
  const double place =
      static_cast<double>(time_us % scene.round_us()) / round_us * turns + chance(seed, UINT32_MAX);
  const auto at_turn = [&](double turn) {
    return chance(seed, static_cast<std::uint32_t>(std::fmod(turn, turns)));
  };
  const auto done = static_cast<float>(place - std::floor(place));
  return at_turn(place) + (at_turn(place + 1) - at_turn(place)) * done * done * (3 - 2 * done);
}

}  // namespace asset::view
