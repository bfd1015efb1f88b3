#include <algorithm>
#include <array>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <cmath>
#include <vector>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

void fill_layer(DrawContext& context, Layer layer, Rgba color, const RectF& rect = {0, 0, 99, 99}) {
  context.set_layer(layer);
  context.set_color(color);
  context.fill_rect(rect);
}

/// Of premultiplied pixels, on a row that takes vectors of every width.
Rgba blended(Rgba source, Rgba target, const Blend& blend) {
  constexpr Size row{23, 1};
  SoftwareBackend backend;
  backend.target() = Image(row, target);
  DrawContext context;
  context.set_blend(blend);
  context.draw({*backend.create_texture(Image(row, source)), rect_at({}, row)}, {});
  value_of(context.render(backend));
  if (backend.target() != Image(row, backend.target().at(0, 0))) FAIL("the row is not even");
  return backend.target().at(0, 0);
}

TEST_CASE("a frame is colour times light, plus highlight, under the overlay") {
  SoftwareBackend backend({3, 1});
  DrawContext context;
  context.set_lighting(Lighting{{51, 0, 102, 255}});
  fill_layer(context, Layer::overlay, {255, 255, 255, 51}, {2, 0, 1, 1});
  fill_layer(context, Layer::highlight, {10, 20, 250, 255}, {1, 0, 2, 1});
  fill_layer(context, Layer::light, {51, 102, 0, 255});
  fill_layer(context, Layer::light, {0, 51, 255, 255});
  fill_layer(context, Layer::color, {200, 100, 50, 255});
  value_of(context.render(backend));
  // The light is 2/5, 3/5 and all.
  CHECK(backend.target().at(0, 0) == Rgba{80, 60, 50, 255});
  CHECK(backend.target().at(1, 0) == Rgba{90, 80, 255, 255});
  CHECK(backend.target().at(2, 0) == Rgba{51 + 72, 51 + 64, 255, 255});
}

TEST_CASE("with lighting on a frame without lights is dark, and keeps its alpha") {
  SoftwareBackend backend({1, 1});
  DrawContext context;
  context.set_lighting(Lighting{});
  fill_layer(context, Layer::color, {255, 255, 255, 100});
  value_of(context.render(backend));
  CHECK(backend.target().at(0, 0) == Rgba{0, 0, 0, 100});
}

TEST_CASE("coarse light is stretched smoothly between the centres of its pixels") {
  for_each_instruction_set([] {
    SoftwareBackend backend({7, 7});
    backend.clear({255, 255, 255, 255});
    DrawContext context;
    context.set_lighting(Lighting{.divisor = 4});
    fill_layer(context, Layer::light, {240, 0, 0, 255}, {4, 0, 4, 8});
    fill_layer(context, Layer::light, {0, 240, 0, 255}, {0, 4, 8, 4});
    value_of(context.render(backend));
    constexpr std::array<std::uint8_t, 7> ramp{0, 0, 30, 90, 150, 210, 240};
    for (int i = 0; i < 49; ++i)
      REQUIRE(backend.target().pixels()[i] == Rgba{ramp[i % 7], ramp[i / 7], 0, 255});
  });
}

TEST_CASE("every blend factor gives what OpenGL's table says, on either side") {
  // In fifths, the source is 1, 2, 3, 4, the target 3, 1, 0, 2 and the constant 5, 0, 2, 1.
  constexpr Rgba source{51, 102, 153, 204};
  constexpr Rgba target{153, 51, 0, 102};
  constexpr Rgba constant{255, 0, 102, 51};
  const std::vector<std::pair<BlendFactor, std::array<int, 4>>> fifths{
      {BlendFactor::zero, {0, 0, 0, 0}},
      {BlendFactor::one, {5, 5, 5, 5}},
      {BlendFactor::source_color, {1, 2, 3, 4}},
      {BlendFactor::one_minus_source_color, {4, 3, 2, 1}},
      {BlendFactor::target_color, {3, 1, 0, 2}},
      {BlendFactor::one_minus_target_color, {2, 4, 5, 3}},
      {BlendFactor::source_alpha, {4, 4, 4, 4}},
      {BlendFactor::one_minus_source_alpha, {1, 1, 1, 1}},
      {BlendFactor::target_alpha, {2, 2, 2, 2}},
      {BlendFactor::one_minus_target_alpha, {3, 3, 3, 3}},
      {BlendFactor::constant_color, {5, 0, 2, 1}},
      {BlendFactor::one_minus_constant_color, {0, 5, 3, 4}},
      {BlendFactor::constant_alpha, {1, 1, 1, 1}},
      {BlendFactor::one_minus_constant_alpha, {4, 4, 4, 4}},
      {BlendFactor::source_alpha_saturate, {3, 3, 3, 5}}};
  for_each_instruction_set([&] {
    for (const auto& of_source : fifths) {
      for (const auto& of_target : fifths) {
        const auto level = [&](int top, int bottom, std::size_t channel) {
          const long sum = std::lround(top * of_source.second[channel] / 5.0) +
                           std::lround(bottom * of_target.second[channel] / 5.0);
          return static_cast<std::uint8_t>(std::min(255L, sum));
        };
        CAPTURE(of_source.first, of_target.first);
        REQUIRE(blended(source, target, {of_source.first, of_target.first, constant}) ==
                Rgba{level(source.r, target.r, 0), level(source.g, target.g, 1),
                     level(source.b, target.b, 2), level(source.a, target.a, 3)});
      }
    }
  });
}

TEST_CASE("the named blends cover, add and darken") {
  constexpr Rgba source{102, 0, 51, 102};
  constexpr Rgba target{200, 100, 50, 255};
  CHECK(blended(source, target, Blend::alpha()) == Rgba{222, 60, 81, 255});
  CHECK(blended(source, target, Blend::additive()) == Rgba{255, 100, 101, 255});
  CHECK(blended(source, target, Blend::multiply()) == Rgba{200, 60, 40, 255});
  CHECK(blended({}, target, Blend::multiply()) == target);
}

TEST_CASE("of equal depths the later is in front, and the state changes once a block") {
  SoftwareBackend backend({1, 1});
  DrawContext context;
  for (int i = 0; i < 9; ++i) {
    const Texture texture =
        value_of(backend.create_texture(Image({1, 1}, {static_cast<std::uint8_t>(i), 0, 0, 255})));
    context.set_blend(i % 3 == 1 ? Blend::additive() : Blend::alpha());
    context.draw({texture, {0, 0, 1, 1}}, {}, i % 3 == 1 ? 5 : 0);
  }
  value_of(context.render(backend));
  CHECK(backend.target().at(0, 0).r == 8 + 1 + 4 + 7);
  CHECK(backend.counts() == RenderCounts{.batches = 9, .state_changes = 2});
}

TEST_CASE("a custom request is called in its turn, with what the context held") {
  struct Probe final : CustomDrawing {
    CustomCall seen;
    Rgba found{};
    void draw(const CustomCall& call) override {
      seen = call;
      found = std::exchange(call.pixels->at(0, 0), Rgba{5, 5, 5, 255});
    }
  } probe;
  SoftwareBackend backend({2, 2});
  backend.clear({255, 255, 255, 255});
  DrawContext context;
  context.set_lighting(Lighting{.divisor = 2});
  fill_layer(context, Layer::light, {10, 0, 0, 255});
  context.push();
  context.translate({8, 4});
  context.draw_custom(probe);
  context.pop();
  fill_layer(context, Layer::light, {0, 20, 0, 255});
  value_of(context.render(backend));
  CHECK(probe.found == Rgba{10, 0, 0, 255});
  CHECK(probe.seen.transform == Transform{{0.5, 0}, {0, 0.5}, {4, 2}});
  CHECK(probe.seen.color == Rgba{10, 0, 0, 255});
  CHECK(probe.seen.state.blend == Blend::additive());
  CHECK(probe.seen.target_size == Size{1, 1});
  CHECK(backend.target() == Image({2, 2}, {5, 25, 5, 255}));
}

TEST_CASE("with lighting off and no effect in sight, none of their work is done") {
  SoftwareBackend backend({64, 64});
  DrawContext context;
  fill_layer(context, Layer::color, {9, 9, 9, 255});
  context.draw_effect(Shockwave{{500, 0}, 20});
  fill_layer(context, Layer::light, {1, 1, 1, 255});
  value_of(context.finish());
  // A first light layer or copy of the frame would need memory.
  CHECK(allocations_in([&] { (void)backend.render(context.list()); }) == 0);
  CHECK(backend.counts() == RenderCounts{.batches = 2, .state_changes = 1});
  CHECK(backend.target() == Image({64, 64}, {9, 9, 9, 255}));
}

TEST_CASE(
    "a frame of everything has the same bytes on every instruction set, and allocates nothing") {
  std::vector<Image> pictures;
  for_each_instruction_set([&] {
    Random random(1);
    SoftwareBackend backend({301, 45});
    const Surface art{value_of(backend.create_texture(random.image({30, 20}))), {0, 0, 30, 20}};
    const std::vector<Vec2> uvs{{-0.2F, 0}, {1, 0.1F}, {0.4F, 1.3F}};
    const std::vector<Vec2> positions{{0, 0}, {290, 9}, {70, 40}};
    const std::vector<Rgba> colors{random.pixel(), random.pixel(), random.pixel()};
    const VertexArray array =
        value_of(VertexArray::create({art.texture, {}, positions, uvs, colors}));
    DrawContext context;
    context.set_lighting(Lighting{{90, 80, 70, 255}, 3});
    float radius = 5;
    const auto frame = [&] {
      for (int i = 0; i < 16; ++i) {
        context.set_layer(static_cast<Layer>(i % 4));
        context.set_sampling(i < 8 ? Sampling::nearest : Sampling::bilinear);
        context.set_color({random.byte(), random.byte(), random.byte(), 90});
        context.rotate(0.7F);
        context.draw_vertices(array, random.byte());
        context.draw_nine_slice({art, {4, 4, 4, 4}}, {static_cast<float>(i * 17), -20, 50, 40});
        context.draw_line({0, 0}, {300, 9}, 1.5F, random.byte());
      }
      context.draw_effect(Shockwave{{50, 20}, radius += 30});
      context.draw_effect(Glass{{120, 0, 60, 30}});
      context.draw_effect(Fire{{200, -40, 40, 40}, 123'456});
      (void)context.render(backend);
    };
    frame();
    CHECK(allocations_in(frame) == 0);
    CHECK(backend.counts().frame_copies == 3);
    pictures.push_back(backend.target());
    CHECK(pictures.back() == pictures.front());
  });
}

}  // namespace
}  // namespace asset::test
