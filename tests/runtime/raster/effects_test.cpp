#include <algorithm>
#include <array>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <cmath>
#include <limits>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

Image with_effect(const Image& ground, const Effect& effect, Rgba color = {255, 255, 255, 255}) {
  SoftwareBackend backend;
  backend.target() = ground;
  DrawContext context;
  context.set_color(color);
  context.draw_effect(effect);
  value_of(context.render(backend));
  return backend.target();
}

/// The box around the pixels that differ.
Rect changed_box(const Image& a, const Image& b) {
  Point least{a.width(), a.height()};
  Point most;
  for (int i = 0; i < a.size().area(); ++i) {
    if (a.pixels()[i] == b.pixels()[i]) continue;
    least = {std::min(least.x, i % a.width()), std::min(least.y, i / a.width())};
    most = {std::max(most.x, i % a.width() + 1), std::max(most.y, i / a.width() + 1)};
  }
  return {least.x, least.y, most.x - least.x, most.y - least.y};
}

TEST_CASE("each effect keeps to its own part of the frame, and a clear colour hides it") {
  const Image ground = Random(1).image({100, 100});
  const Image ring = with_effect(ground, Shockwave{{50, 50}, 30, 20});
  CHECK(changed_box(ground, ring) == Rect{10, 10, 80, 80});
  for (int x = 31; x < 69; ++x) REQUIRE(ring.at(x, 50) == ground.at(x, 50));
  CHECK(changed_box(ground, with_effect(ground, Glass{{20, 30, 50, 40}})) == Rect{20, 30, 50, 40});

  Fire fire{{30, 50, 40, 40}};
  const Rect hazy = changed_box(ground, with_effect(ground, fire));
  CHECK(contains({20, 20, 60, 70}, hazy));
  CHECK(hazy.y < 30);
  fire.haze = 0;
  CHECK(contains({30, 50, 40, 40}, changed_box(ground, with_effect(ground, fire))));
  CHECK(with_effect(ground, fire, {255, 255, 255, 0}) == ground);
}

TEST_CASE("a shockwave moves pixels by its strength at most, toward the middle of its ring") {
  // Red tells where a pixel came from. A black colour turns the gleam into a shadow, which green
  // measures.
  Image ramp({120, 1});
  for (int x = 0; x < 120; ++x) ramp.at(x, 0) = {static_cast<std::uint8_t>(2 * x), 250, 0, 255};
  const Image bent = with_effect(ramp, Shockwave{{0, 0.5}, 60, 80, 8}, {0, 0, 0, 255});
  std::array<double, 120> shifts{};
  for (int x = 0; x < 120; ++x) shifts[x] = bent.at(x, 0).r * 125.0 / bent.at(x, 0).g - x;
  CHECK(std::abs(*std::max_element(shifts.begin(), shifts.begin() + 60) - 8) < 0.6);
  CHECK(std::abs(*std::min_element(shifts.begin() + 60, shifts.end()) + 8) < 0.6);
}

TEST_CASE("a fire burns in its colour, moves with time and seed, and repeats") {
  const Image ground({40, 60}, {0, 0, 0, 255});
  const auto burning = [&](std::int64_t time_us, std::uint32_t seed = 0) {
    return with_effect(ground, Fire{{0, 0, 40, 60}, time_us, 3, seed});
  };
  const Image first = burning(250'000);
  CHECK(first.at(20, 50).r > 240);
  CHECK(first.at(20, 50).b < first.at(20, 50).g);
  const Rgba blue =
      with_effect(ground, Fire{.rect = {0, 0, 40, 60}, .color = {0, 0, 255, 255}}).at(20, 50);
  CHECK(blue.b > blue.r + 50);
  CHECK(first != burning(300'000));
  CHECK(first != burning(250'000, 1));
  CHECK(first == burning(250'000 - 1'000'000 * Fire::period_us));

  const Image before_the_end = burning(Fire::period_us - 1);
  const Image start = burning(0);
  for (int i = 0; i < 40 * 60; ++i) {
    if (std::abs(before_the_end.pixels()[i].g - start.pixels()[i].g) > 1)
      FAIL("the loop jumps at " << i);
  }
}

TEST_CASE("an effect with wild numbers leaves an opaque frame opaque") {
  constexpr float most = std::numeric_limits<float>::max();
  const std::array values{0.0F,  1e-40F, 0.5F,  3.0F, 8.0F,         8.0F,
                          -4.0F, 3e9F,   -3e9F, most, std::nanf("")};
  Random random(2);
  const auto value = [&] { return values[random.next() % values.size()]; };
  SoftwareBackend backend({8, 8});
  DrawContext context;
  std::uint32_t drawn = 0;
  for (int round = 0; round < 4000; ++round) {
    const RectF rect{value(), value(), value(), value()};
    if (round % 2 == 0) context.multiply({{value(), value()}, {value(), value()}});
    context.draw_effect(Shockwave{{rect.x, rect.y}, value(), value(), value()});
    context.draw_effect(Glass{rect, value(), value()});
    context.draw_effect(Fire{rect, static_cast<std::int64_t>(random.next()), value(), UINT32_MAX});
    backend.clear({90, 90, 90, 255});
    (void)context.render(backend);
    drawn += backend.counts().frame_copies;
    for (const Rgba pixel : backend.target().pixels()) {
      if (pixel.a != 255) FAIL("round " << round);
    }
  }
  CHECK(drawn > 500);
}

}  // namespace
}  // namespace asset::test
