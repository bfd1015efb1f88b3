#include <array>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

/// The red of each pixel as a character, a dot where there is none, and a bar after each row.
std::string sketch_of(DrawContext& context, SoftwareBackend& backend) {
  backend.clear();
  value_of(context.render(backend));
  std::string text;
  for (int y = 0; y < backend.target().height(); ++y) {
    for (const Rgba pixel : backend.target().row(y))
      text += pixel.a == 0 ? '.' : static_cast<char>(pixel.r);
    text += '|';
  }
  return text;
}

Surface lettered(Backend& backend, Size size, std::string_view letters) {
  Image image(size);
  for (std::size_t i = 0; i < letters.size(); ++i)
    image.pixels()[i] = {static_cast<std::uint8_t>(letters[i]), 0, 0, 255};
  return {value_of(backend.create_texture(image)), image.bounds()};
}

TEST_CASE("triangles that share edges cover each pixel once") {
  Random random(1);
  constexpr int side = 7;
  for (int round = 0; round < 60; ++round) {
    // Half pixels put many centres exactly on an edge or a corner.
    const int steps = round % 2 == 0 ? 2 : 1000;
    const auto jitter = [&] {
      return static_cast<float>(random.between(-steps, steps)) / static_cast<float>(steps);
    };
    std::vector<Vec2> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < side * side; ++i) {
      const std::uint32_t row = i / side;
      positions.push_back(Vec2{static_cast<float>(i % side), static_cast<float>(row)} * 6 +
                          Vec2{jitter() - 3, jitter() - 3});
      if (i % side == 0 || row == 0) continue;
      const std::uint32_t a = i - side - 1, b = i - side, c = i, d = i - 1;
      const auto cut =
          random.one_in(2) ? std::array{a, b, c, a, c, d} : std::array{a, d, b, b, c, d};
      indices.insert(indices.end(), cut.begin(), cut.end());
    }
    SoftwareBackend backend({30, 30});
    DrawContext context;
    context.set_color({255, 255, 255, 100});
    context.draw_vertices(
        value_of(VertexArray::create({.positions = positions, .indices = indices})));
    value_of(context.render(backend));
    CAPTURE(round);
    REQUIRE(backend.target() == Image({30, 30}, {100, 100, 100, 100}));
  }
}

TEST_CASE("colours and UVs run evenly between a triangle's corners") {
  SoftwareBackend backend({4, 2});
  const std::vector<Vec2> positions{{0, 0}, {10, 0}, {0, 10}};
  const std::vector<Rgba> colors{{0, 0, 200, 255}, {200, 0, 0, 255}, {0, 200, 0, 255}};
  DrawContext context;
  context.draw_vertices(value_of(VertexArray::create({.positions = positions, .colors = colors})));
  value_of(context.render(backend));
  CHECK(backend.target().at(3, 1) == Rgba{70, 30, 100, 255});

  const std::vector<Vec2> uvs{{0, 0}, {0, 5}, {5, 0}};
  context.draw_vertices(value_of(
      VertexArray::create({lettered(backend, {2, 2}, "abcd").texture, {}, positions, uvs})));
  CHECK(sketch_of(context, backend) == "accc|bddd|");
}

TEST_CASE("a texture one texel wide or high is filtered along its other side") {
  for (const Size size : {Size{1, 2}, Size{2, 1}}) {
    SoftwareBackend backend({2 * size.width, 2 * size.height});
    DrawContext context;
    context.set_sampling(Sampling::bilinear);
    context.scale({2, 2});
    context.draw(lettered(backend, size, "ae"), {});
    CHECK(sketch_of(context, backend) == (size.width == 1 ? "aa|bb|dd|ee|" : "abde|abde|"));
  }
}

TEST_CASE("a line has its width in the context's units, and an array's lines are one pixel wide") {
  SoftwareBackend backend({6, 4});
  DrawContext context;
  const auto sketch = [&](Primitive primitive, const std::vector<Vec2>& points) {
    context.set_color({'x', 0, 0, 255});
    context.scale({2, 2});
    context.draw_vertices(
        value_of(VertexArray::create({.primitive = primitive, .positions = points})));
    return sketch_of(context, backend);
  };
  CHECK(sketch(Primitive::lines, {{0, 0}, {3, 1.5}}) == "xx....|..xx..|....xx|......|");
  CHECK(sketch(Primitive::points, {{0.25, 0.25}, {2.25, 1.25}}) == "x.....|......|....x.|......|");
  const std::vector<Vec2> corners{{0.25, 0.25}, {2.25, 0.25}, {2.25, 1.75}};
  CHECK(sketch(Primitive::line_strip, corners) == "xxxxx.|....x.|....x.|......|");
  CHECK(sketch(Primitive::line_loop, corners) == "xxxxx.|.x..x.|..xxx.|......|");

  context.set_color({'x', 0, 0, 255});
  context.scale({1, 2});
  context.draw_line({5, 1}, {1, 1}, 1);
  CHECK(sketch_of(context, backend) == "......|.xxxx.|.xxxx.|......|");
}

TEST_CASE("a nine-slice keeps its corners, however its frame is stored") {
  SoftwareBackend backend({6, 4});
  DrawContext context;
  const auto sketch = [&](const NineSlice& slice, const RectF& rect = {0, 0, 6, 4}) {
    context.draw_nine_slice(slice, rect);
    return sketch_of(context, backend);
  };
  constexpr Insets borders{2, 1, 1, 1};
  const std::string whole = "abcccd|efgggh|efgggh|ijkkkl|";
  const Surface upright = lettered(backend, {4, 3}, "abcdefghijkl");
  CHECK(sketch({upright, borders}) == whole);

  Surface turned = lettered(backend, {3, 4}, "ieajfbkgclhd");
  turned.rotated = true;
  CHECK(sketch({turned, borders}) == whole);
  turned.flip_x = true;
  CHECK(sketch({turned, borders}) == "dcbbba|hgfffe|hgfffe|lkjjji|");

  const Surface trimmed{upright.texture, {1, 0, 2, 2}, {1, 0}};
  CHECK(sketch({trimmed, borders, {4, 3}}) == ".bccc.|.fggg.|.fggg.|......|");
  CHECK(sketch({upright, borders}, {0, 0, 3, 2}) == "abd...|ijl...|......|......|");
  CHECK(sketch({upright, {2, 1, 2, 1}}, {0, 0, 2, 2}) == "bd....|jl....|......|......|");
}

TEST_CASE("an index outside a list's vertices is reported") {
  const std::array<Vertex, 3> vertices{};
  const std::array<std::uint32_t, 3> indices{0, 1, 3};
  const Batch batch{.indices = indices};
  CHECK(code_of(SoftwareBackend({2, 2}).render({vertices, {&batch, 1}})) ==
        codes::index_outside_vertices);
}

}  // namespace
}  // namespace asset::test
