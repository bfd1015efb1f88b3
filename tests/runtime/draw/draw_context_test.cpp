#include <algorithm>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "draw/radix_sort.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

constexpr Texture first_texture{TextureId{1}, {64, 64}};
constexpr Texture second_texture{TextureId{2}, {64, 64}};

Surface numbered(std::uint32_t number, const Texture& texture = first_texture) {
  return {.texture = texture, .texels = {8, 16, 4, 2}, .frame = FrameId{number}};
}

/// The frame ids of the finished list, with a bar between batches.
std::string batches_of(const DrawContext& context) {
  std::string text;
  for (const Batch& batch : context.list().color) {
    if (!text.empty()) text += '|';
    for (std::size_t i = 0; i < batch.indices.size(); i += 6) {
      append(text, static_cast<std::uint32_t>(context.list().frames[batch.indices[i]]));
    }
  }
  return text;
}

std::vector<Vec2> positions_of(std::span<const Vertex> vertices) {
  std::vector<Vec2> positions;
  for (const Vertex& vertex : vertices) positions.push_back(vertex.position);
  return positions;
}

TEST_CASE("the radix sort gives the order of std::stable_sort") {
  Random random(1);
  RadixSorter sorter;
  for (int round = 0; round < 400; ++round) {
    // Few bits give equal keys; the mask leaves gaps between those that differ.
    const std::uint64_t mask = (random.one_in(2) ? random.next() & random.next() : UINT64_MAX) >>
                               random.between(0, 63) << random.between(0, 40);
    const std::uint64_t base = random.one_in(2) ? random.next() : 0 - mask / 2;
    std::vector<std::int64_t> keys(random.between(0, round % 40 == 0 ? 5000 : 200));
    for (std::int64_t& key : keys) key = static_cast<std::int64_t>(base + (random.next() & mask));
    if (random.one_in(8)) keys.insert(keys.end(), {INT64_MAX, INT64_MIN, 0, INT64_MIN});
    if (random.one_in(8)) std::sort(keys.begin(), keys.end());

    std::vector<std::uint32_t> expected(keys.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    CAPTURE(round);
    for_each_instruction_set([&] {
      const auto order = sorter.order_of(keys);
      REQUIRE(std::vector(order.begin(), order.end()) == expected);
    });
  }
}

TEST_CASE("many keys keep the order given among equals, whatever their width") {
  Random random(2);
  RadixSorter sorter;
  for (const int bits : {12, 16, 17, 25, 32, 33}) {
    std::vector<std::int64_t> keys(40'000);
    for (std::int64_t& key : keys) key = static_cast<std::int64_t>(random.next() >> (64 - bits));
    const auto order = sorter.order_of(keys);
    const auto out_of_order = [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(keys[a], a) >= std::pair(keys[b], b);
    };
    CAPTURE(bits);
    CHECK(order.size() == keys.size());
    CHECK((std::adjacent_find(order.begin(), order.end(), out_of_order) == order.end()));
  }
}

TEST_CASE("requests run by z, and equal ones in the order given") {
  DrawContext context;
  context.draw(numbered(0), {}, INT64_MAX);
  context.draw(numbered(1), {}, 5);
  context.draw(numbered(2), {}, INT64_MIN);
  context.draw(numbered(3), {}, 5);
  context.draw(numbered(4), {}, -1);
  value_of(context.finish());
  CHECK(batches_of(context) == "24130");

  context.draw(numbered(7), {});
  CHECK(batches_of(context) == "24130");
  value_of(context.finish());
  CHECK(batches_of(context) == "7");
}

TEST_CASE("only neighbours with one texture and one state form a batch") {
  DrawContext context;
  context.draw(numbered(0), {});
  context.set_color({255, 0, 0, 255});
  context.draw(numbered(1), {});
  context.draw(numbered(2, second_texture), {});
  context.draw(numbered(3), {});
  context.set_sampling(Sampling::bilinear);
  context.draw(numbered(4), {});
  context.set_sampling(Sampling::nearest);
  context.draw(numbered(5), {});
  value_of(context.finish());
  REQUIRE(batches_of(context) == "01|2|3|4|5");
  const auto batches = context.list().color;
  CHECK(batches[1].texture == second_texture);
  CHECK(batches[3].state->sampling == Sampling::bilinear);
  CHECK(batches[4].state == batches[0].state);
}

TEST_CASE("the transform set last acts first, and pop restores what push saved") {
  DrawContext context;
  context.translate({100, 50});
  context.push();
  context.rotate(90);
  context.scale({2, 3});
  context.set_color({255, 100, 0, 51});
  context.set_sampling(Sampling::bilinear);
  context.draw(numbered(0), {1, 0});
  context.pop();
  context.draw(numbered(1), {1, 0});
  value_of(context.finish());

  REQUIRE(batches_of(context) == "0|1");
  const auto turned = context.list().vertices.first(4);
  CHECK(positions_of(turned) == std::vector<Vec2>{{100, 52}, {100, 60}, {94, 60}, {94, 52}});
  CHECK(turned[0].color == Rgba{51, 20, 0, 51});
  CHECK(turned[0].uv * 64 == Vec2{8, 16});
  CHECK(turned[2].uv * 64 == Vec2{12, 18});
  const auto plain = context.list().vertices.last(4);
  CHECK(positions_of(plain) == std::vector<Vec2>{{101, 50}, {105, 50}, {105, 52}, {101, 52}});
  CHECK(plain[0].color == Rgba{255, 255, 255, 255});
  CHECK(context.transform() == Transform{});
}

TEST_CASE("a modelview matrix gives its 2D part") {
  const std::array<float, 16> modelview{2, 3, 9, 9, 4, 5, 9, 9, 9, 9, 9, 9, 6, 7, 9, 1};
  DrawContext context;
  context.translate({10, 20});
  context.multiply(modelview);
  CHECK(context.transform() == Transform{{2, 3}, {4, 5}, {16, 27}});
}

TEST_CASE("light and highlight add unless told otherwise, and lights need the switch") {
  DrawContext context;
  const auto frame = [&] {
    for (const Layer layer : {Layer::overlay, Layer::highlight, Layer::light, Layer::color}) {
      context.set_layer(layer);
      context.draw(numbered(0), {});
    }
    context.set_blend(Blend::multiply());
    context.set_layer(Layer::highlight);
    context.draw(numbered(1), {});
    value_of(context.finish());
    return context.list();
  };
  CHECK(frame().light.empty());
  context.set_lighting(Lighting{.divisor = -3});
  frame();
  const DrawList list = frame();
  CHECK(list.lighting == Lighting{.divisor = 1});
  CHECK(list.color[0].state->blend == Blend::alpha());
  CHECK(list.light[0].state->blend == Blend::additive());
  CHECK(list.highlight[0].state == list.light[0].state);
  CHECK(list.highlight[1].state->blend == Blend::multiply());
  CHECK(list.overlay[0].state == list.color[0].state);

  context.set_lighting(Lighting{.divisor = 65});
  frame();
  CHECK(frame().lighting == Lighting{.divisor = 64});
}

TEST_CASE(
    "textures that share a slot of the context's table still batch, and only with their own") {
  const Texture rival{TextureId{1 + 256}, first_texture.size};
  DrawContext context;
  for (std::uint32_t i = 0; i < 6; ++i)
    context.draw(numbered(i, i % 2 == 0 ? first_texture : rival), {}, i % 2);
  value_of(context.finish());
  CHECK(batches_of(context) == "024|135");
}

TEST_CASE("rotations agree with the C library, and quarter turns are exact") {
  for (int quarter_degrees = -3000; quarter_degrees <= 3000; quarter_degrees += 7) {
    const double radians = quarter_degrees * std::numbers::pi / 720;
    const Vec2 turned = Transform::rotation(static_cast<float>(quarter_degrees) / 4).apply({0, 1});
    REQUIRE(std::hypot(turned.x + std::sin(radians), turned.y - std::cos(radians)) < 1e-7);
  }
  CHECK(Transform::rotation(-270).apply({3, 1}) == Vec2{-1, 3});
  CHECK(Transform::rotation(540).apply({3, 1}) == Vec2{-3, -1});
}

TEST_CASE("a fault fails its frame alone, and leaves the sound requests") {
  DrawContext context;
  context.draw(numbered(1), {});
  const auto fails_with = [&](const Code& code, std::string_view words) {
    const Result<void> finished = context.finish();
    CHECK(code_of(finished) == code);
    CHECK(mentions(to_string(finished.error()), words));
  };
  SECTION("a pop too many") {
    context.pop();
    fails_with(codes::unbalanced_stack, "no push");
  }
  SECTION("a push too many") {
    context.push();
    fails_with(codes::unbalanced_stack, "1 pop short");
  }
  SECTION("a NaN") {
    context.draw(numbered(8), {0, std::nanf("")});
    fails_with(codes::coordinate_not_finite, "frame 8");
  }
  SECTION("a transform that overflows") {
    context.scale({3e38F, 1});
    context.fill_rect({0, 0, 2, 2});
    fails_with(codes::coordinate_not_finite, "rectangle");
  }
  SECTION("an effect without a size") {
    context.draw_effect(Shockwave{.radius = std::nanf("")});
    fails_with(codes::coordinate_not_finite, "an effect");
  }
  SECTION("borders that cross") {
    context.draw_nine_slice({numbered(2), {3, 0, 2, 0}}, {0, 0, 9, 9});
    fails_with(codes::borders_outside_canvas, "[3, 0, 2, 0] on a canvas of 4 x 2");
  }
  SECTION("no texture") {
    context.draw(numbered(9, {}), {});
    fails_with(codes::missing_texture, "frame 9");
  }
  SECTION("texels whose end overflows") {
    context.draw({first_texture, {1, 0, INT32_MAX, 1}}, {});
    fails_with(codes::surface_outside_texture, "64 x 64");
  }
  CHECK(batches_of(context) == "1");
  CHECK(context.finish().ok());
}

TEST_CASE("a warm context allocates nothing, whatever the depths") {
  DrawContext context;
  Random random(2);
  const auto frame = [&](bool shuffled) {
    for (std::uint32_t i = 0; i < 500; ++i) {
      context.push();
      context.set_sampling(i < 250 ? Sampling::nearest : Sampling::bilinear);
      context.draw(numbered(i), {}, shuffled ? static_cast<std::int64_t>(random.next()) : 0);
      context.pop();
    }
    (void)context.finish();
  };
  frame(false);
  CHECK(allocations_in([&] { frame(true); }) == 0);
  CHECK(context.list().color.size() > 100);
}

}  // namespace
}  // namespace asset::test
