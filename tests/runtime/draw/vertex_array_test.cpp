#include <array>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <cmath>
#include <vector>

#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr std::array<Vec2, 5> five_points{{{0, 0}, {10, 0}, {0, 10}, {10, 10}, {0, 20}}};

Numbers indices_of(const Batch& batch) { return {batch.indices.begin(), batch.indices.end()}; }

TEST_CASE("strips and fans are taken apart as OpenGL does it") {
  const auto triangles = [](Primitive primitive, const Numbers& indices = {}) {
    DrawContext context;
    context.draw_vertices(value_of(VertexArray::create(
        {.primitive = primitive, .positions = five_points, .indices = indices})));
    value_of(context.finish());
    return indices_of(context.list().color[0]);
  };
  CHECK(triangles(Primitive::triangle_strip) == Numbers{0, 1, 2, 2, 1, 3, 2, 3, 4});
  CHECK(triangles(Primitive::triangle_fan) == Numbers{0, 1, 2, 0, 2, 3, 0, 3, 4});
  CHECK(triangles(Primitive::triangle_fan, {4, 1, 0, 2}) == Numbers{4, 1, 0, 4, 0, 2});
  CHECK(triangles(Primitive::triangles, {4, 1, 0}) == Numbers{4, 1, 0});
}

TEST_CASE("an array joins its neighbours' batch, tinted, with its normals turned") {
  const std::vector<Rgba> colors(3, {255, 100, 0, 102});
  const std::vector<Normal> normals(3, {0.6F, 0, 0.8F});
  const VertexArray array = value_of(VertexArray::create(
      {.positions = std::span(five_points).first(3), .colors = colors, .normals = normals}));
  DrawContext context;
  context.fill_rect({0, 0, 1, 1}, 2);
  context.rotate(90);
  context.scale({-4, 2});
  context.set_color({128, 255, 255, 255});
  context.draw_vertices(array, 1);
  context.fill_rect({0, 0, 1, 1}, 0);
  value_of(context.finish());

  const DrawList list = context.list();
  REQUIRE(list.color.size() == 1);
  CHECK(indices_of(list.color[0]) == Numbers{7, 8, 9, 7, 9, 10, 4, 5, 6, 0, 1, 2, 0, 2, 3});
  CHECK(list.vertices[5] == Vertex{{0, -40}, {}, {51, 40, 0, 102}});
  REQUIRE(list.normals.size() == 11);
  REQUIRE(list.frames.size() == 11);
  CHECK(list.normals[5] == Normal{0, -0.6F, 0.8F});
  CHECK(list.normals[10] == Normal{0, 0, 1});
  CHECK(list.frames[5] == no_frame);
}

TEST_CASE("a wrong array is refused with the place, and the old shape stays") {
  VertexArray array =
      value_of(VertexArray::create({.primitive = Primitive::points, .positions = five_points}));
  const auto refused = [&](const VertexData& data, const Code& code, std::string_view words) {
    const Result<void> assigned = array.assign(data);
    return code_of(assigned) == code && mentions(to_string(assigned.error()), words);
  };
  const Numbers wild{0, 1, 5};
  const std::array<Vec2, 3> broken{{{0, 0}, {std::nanf(""), 0}, {1, 1}}};
  CHECK(refused({.positions = five_points, .indices = wild}, codes::index_outside_vertices,
                "index 2 is 5"));
  CHECK(refused({.positions = five_points}, codes::vertex_counts_differ, "5 corners"));
  CHECK(refused({.positions = broken, .uvs = five_points}, codes::vertex_counts_differ, "5 UVs"));
  CHECK(refused({.texture = {TextureId{1}, {1, 1}}, .positions = broken},
                codes::vertex_counts_differ, "no UVs"));
  CHECK(refused({.positions = broken}, codes::coordinate_not_finite, "vertex 1"));

  DrawContext context;
  context.draw_vertices(array);
  context.scale({1e38F, 1});
  context.draw_vertices(array);
  CHECK(code_of(context.finish()) == codes::coordinate_not_finite);
  CHECK(context.list().color[0].indices.size() == 5 * 6);
}

TEST_CASE("an array that changes every frame allocates nothing once warm") {
  const std::vector<Normal> normals(5);
  VertexArray rope;
  DrawContext context;
  const auto frame = [&] {
    (void)rope.assign(
        {.primitive = Primitive::triangle_strip, .positions = five_points, .normals = normals});
    context.draw_vertices(rope);
    (void)context.finish();
  };
  frame();
  CHECK(allocations_in(frame) == 0);
  CHECK(context.list().color[0].indices.size() == 9);
}

}  // namespace
}  // namespace asset::test
