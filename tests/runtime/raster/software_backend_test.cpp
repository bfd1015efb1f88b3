#include <pixman.h>

#include <algorithm>
#include <array>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba nothing{};

Image premultiplied_noise(Random& random, Size size) {
  Image image = random.image(size);
  for (Rgba& pixel : image.pixels()) {
    if (random.one_in(3)) pixel.a = random.one_in(2) ? 0 : 255;
  }
  premultiply(image.pixels());
  return image;
}

Image opaque_noise(Random& random, Size size) {
  Image image = random.image(size);
  for (Rgba& pixel : image.pixels()) pixel.a = 255;
  return image;
}

float real_between(Random& random, int least, int most) {
  return static_cast<float>(random.between(least * 1000, most * 1000)) / 1000;
}

/// pixman's own copy of an image.
class PixmanImage {
 public:
  explicit PixmanImage(const Image& image)
      : size_(image.size()),
        image_(pixman_image_create_bits(PIXMAN_a8b8g8r8, size_.width, size_.height, nullptr, 0)) {
    std::memcpy(pixman_image_get_data(image_), image.pixels().data(), image.pixels().size_bytes());
  }
  PixmanImage(const PixmanImage&) = delete;
  PixmanImage& operator=(const PixmanImage&) = delete;
  ~PixmanImage() { pixman_image_unref(image_); }

  [[nodiscard]] pixman_image_t* get() const { return image_; }
  [[nodiscard]] Image pixels() const {
    Image image(size_);
    std::memcpy(image.pixels().data(), pixman_image_get_data(image_), image.pixels().size_bytes());
    return image;
  }

 private:
  Size size_;
  pixman_image_t* image_;
};

Image over_by_pixman(const Image& ground, const Image& sprite, Point at, Rgba tint) {
  premultiply({&tint, 1});
  const PixmanImage target(ground);
  const PixmanImage source(sprite);
  const PixmanImage mask(Image(sprite.size(), tint));
  const auto composite = [&](pixman_op_t op, const PixmanImage& from, const PixmanImage* through,
                             const PixmanImage& to, Point corner) {
    pixman_image_composite32(op, from.get(), through != nullptr ? through->get() : nullptr,
                             to.get(), 0, 0, 0, 0, corner.x, corner.y, sprite.width(),
                             sprite.height());
  };
  const PixmanImage tinted(sprite);
  pixman_image_set_component_alpha(mask.get(), 1);
  composite(PIXMAN_OP_SRC, source, &mask, tinted, {});
  composite(PIXMAN_OP_OVER, tinted, nullptr, target, at);
  return target.pixels();
}

/// The point that `map` takes to the centre of a pixel.
std::array<double, 2> source_of(const Transform& map, int x, int y) {
  const double dx = x + 0.5 - map.origin.x;
  const double dy = y + 0.5 - map.origin.y;
  const double area = double{map.x_axis.x} * map.y_axis.y - double{map.x_axis.y} * map.y_axis.x;
  return {(dx * map.y_axis.y - dy * map.y_axis.x) / area,
          (dy * map.x_axis.x - dx * map.x_axis.y) / area};
}

/// Turns, stretches, shears and perhaps mirrors.
Transform random_map(Random& random) {
  const float side = random.one_in(2) ? 1 : -1;
  return Transform{.origin = {real_between(random, 0, 40), real_between(random, 0, 40)}} *
         Transform::rotation(random.one_in(4) ? 0 : real_between(random, 0, 360)) *
         Transform{{side * (0.3F + real_between(random, 0, 4)), 0},
                   {real_between(random, -1, 1), 0.3F + real_between(random, 0, 4)}};
}

TEST_CASE("blending equals pixman's on every instruction set, tinted, flipped and clipped") {
  for_each_instruction_set([] {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
      // Colour above alpha is allowed: it adds light, and the sum saturates.
      const Size size{random.between(1, 45), random.between(1, 5)};
      const Image sprite =
          random.one_in(4) ? random.image(size) : premultiplied_noise(random, size);
      const Image ground = premultiplied_noise(random, {50, 6});
      const Point at{random.between(-20, 40), random.between(-3, 5)};
      const Rgba tint = random.one_in(2) ? white : random.pixel();
      const bool flip_x = random.one_in(2);
      const bool flip_y = random.one_in(2);

      Image stored(size);
      for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
          stored.at(flip_x ? size.width - 1 - x : x, flip_y ? size.height - 1 - y : y) =
              sprite.at(x, y);
        }
      }
      SoftwareBackend backend;
      backend.target() = ground;
      DrawContext context;
      context.set_color(tint);
      context.draw(
          {value_of(backend.create_texture(stored)), stored.bounds(), at, false, flip_x, flip_y},
          {});
      value_of(context.render(backend));
      CAPTURE(round);
      REQUIRE(backend.target() == over_by_pixman(ground, sprite, at, tint));
    }
  });
}

TEST_CASE("nearest sampling shows the texel under each pixel's centre") {
  Random random(2);
  const Image texture = opaque_noise(random, {16, 16});
  const Rect texels{3, 2, 9, 7};
  int covered = 0;
  for (int round = 0; round < 60; ++round) {
    const Transform map = random_map(random);
    SoftwareBackend backend({40, 40});
    DrawContext context;
    context.draw_transformed({value_of(backend.create_texture(texture)), texels}, map);
    value_of(context.render(backend));
    for (int i = 0; i < 40 * 40; ++i) {
      const auto [u, v] = source_of(map, i % 40, i / 40);
      if (std::min(std::abs(u - std::round(u)), std::abs(v - std::round(v))) < 0.005) continue;
      const bool inside = u > 0 && v > 0 && u < texels.width && v < texels.height;
      covered += inside;
      const Rgba expected =
          inside ? texture.at(texels.x + static_cast<int>(u), texels.y + static_cast<int>(v))
                 : nothing;
      if (backend.target().pixels()[i] != expected) FAIL("round " << round << ", pixel " << i);
    }
  }
  CHECK(covered > 5000);
}

TEST_CASE("bilinear sampling weighs the four texels around each pixel's centre") {
  Random random(3);
  const Image texture = opaque_noise(random, {9, 7});
  const auto green_at = [&](double u, double v) {
    double sum = 0;
    for (int y = 0; y < 7; ++y) {
      for (int x = 0; x < 9; ++x) {
        sum += texture.at(x, y).g * std::max(0.0, 1 - std::abs(std::clamp(u - 0.5, 0.0, 8.0) - x)) *
               std::max(0.0, 1 - std::abs(std::clamp(v - 0.5, 0.0, 6.0) - y));
      }
    }
    return sum;
  };
  double worst = 0;
  for (int round = 0; round < 30; ++round) {
    const Transform map = round == 0 ? Transform{.origin = {3.25, 4}} : random_map(random);
    SoftwareBackend backend({40, 40});
    DrawContext context;
    context.set_sampling(Sampling::bilinear);
    context.draw_transformed({value_of(backend.create_texture(texture)), texture.bounds()}, map);
    value_of(context.render(backend));
    for (int i = 0; i < 40 * 40; ++i) {
      const auto [u, v] = source_of(map, i % 40, i / 40);
      if (u < 0.01 || v < 0.01 || u > 8.99 || v > 6.99) continue;
      worst = std::max(worst, std::abs(backend.target().pixels()[i].g - green_at(u, v)));
    }
  }
  // Two weights and two sums are each rounded by at most half a level.
  CHECK(worst <= 2);
}

TEST_CASE("a sprite on a half pixel keeps every texel, however it is turned") {
  Random random(4);
  const Image texture = opaque_noise(random, {5, 3});
  for (int pose = 0; pose < 16; ++pose) {
    const int zoom = pose < 8 ? 1 : 3;
    SoftwareBackend backend({40, 40});
    DrawContext context;
    context.translate({20.5, 20.5});
    context.rotate(static_cast<float>(90 * (pose % 4)));
    context.scale(Vec2{pose % 8 < 4 ? 1.0F : -1.0F, 1} * static_cast<float>(zoom));
    context.draw({value_of(backend.create_texture(texture)), texture.bounds()}, {});
    value_of(context.render(backend));
    const auto drawn = backend.target().pixels();
    CAPTURE(pose);
    for (const Rgba texel : texture.pixels()) {
      REQUIRE(std::count(drawn.begin(), drawn.end(), texel) == zoom * zoom);
    }
  }
}

TEST_CASE("a rectangle covers the centres inside it, and those on its top and left edges") {
  SoftwareBackend backend({5, 4});
  DrawContext context;
  context.fill_rect({1.5, 0.5, 2, 2});
  context.fill_rect({4, 3, -1, 1});
  value_of(context.render(backend));
  Image expected({5, 4});
  expected.at(1, 0) = expected.at(2, 0) = expected.at(1, 1) = expected.at(2, 1) = white;
  CHECK(backend.target() == expected);
}

TEST_CASE("quads that share edges leave no gap and blend no pixel twice") {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    SoftwareBackend backend({24, 24});
    DrawContext context;
    context.set_color({255, 255, 255, 100});
    // Diagonals and half pixels put many centres exactly on an edge.
    context.translate({12.5, 12.5});
    context.multiply(round == 0 ? Transform{{1, 1}, {-1, 1}}
                                : Transform::rotation(real_between(random, 0, 360)));
    for (int y = -21; y < 21; y += 3) {
      for (int x = -21; x < 21; x += 3) {
        context.fill_rect({static_cast<float>(x), static_cast<float>(y), 3, 3});
      }
    }
    value_of(context.render(backend));
    CAPTURE(round);
    REQUIRE(backend.target() == Image({24, 24}, {100, 100, 100, 100}));
  }
}

TEST_CASE("a busy scene has the same bytes on every instruction set, and allocates nothing") {
  std::vector<Image> pictures;
  for_each_instruction_set([&] {
    Random random(6);
    SoftwareBackend backend({300, 40});
    const Texture texture = value_of(backend.create_texture(premultiplied_noise(random, {90, 9})));
    DrawContext context;
    const auto frame = [&] {
      backend.clear({10, 20, 30, 200});
      for (int i = 0; i < 40; ++i) {
        context.set_color(random.pixel());
        context.set_sampling(i % 2 == 0 ? Sampling::nearest : Sampling::bilinear);
        context.draw_transformed({texture, {0, 0, 90, 9}}, random_map(random), random.byte());
        context.fill_rect({real_between(random, -9, 9), real_between(random, 0, 40), 290, 1});
      }
      (void)context.render(backend);
    };
    frame();
    CHECK(allocations_in(frame) == 0);
    pictures.push_back(backend.target());
    CHECK(pictures.back() == pictures.front());
  });
}

TEST_CASE("wild corners show no texel from outside the quad's own") {
  constexpr float most = std::numeric_limits<float>::max();
  constexpr float endless = std::numeric_limits<float>::infinity();
  const std::array values{0.0F,  1e-40F, 0.5F,  3.0F,    8.0F,     -4.0F,        3e9F,
                          -3e9F, most,   -most, endless, -endless, std::nanf("")};
  Image texture({4, 4}, {255, 0, 0, 255});
  texture.at(1, 1) = texture.at(2, 1) = white;
  SoftwareBackend backend({8, 8});
  const Texture made = value_of(backend.create_texture(texture));
  Random random(7);
  std::ptrdiff_t drawn = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto value = [&] { return values[random.next() % values.size()]; };
    std::array<Vertex, 4> quad{
        {{.uv = {0.25, 0.25}}, {.uv = {0.75, 0.25}}, {.uv = {0.75, 0.5}}, {.uv = {0.25, 0.5}}}};
    for (Vertex& corner : quad) corner.position = {value(), value()};
    if (round % 2 == 0) quad[2].position = quad[1].position + quad[3].position - quad[0].position;
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    const Batch batch{made, nullptr, indices};
    backend.clear();
    value_of(backend.render({quad, {&batch, 1}}));
    const auto pixels = backend.target().pixels();
    const auto lit = std::count(pixels.begin(), pixels.end(), white);
    REQUIRE(lit + std::count(pixels.begin(), pixels.end(), nothing) == 64);
    drawn += lit;
  }
  CHECK(drawn > 0);
}

TEST_CASE("a destroyed texture is reported, and the rest is drawn") {
  SoftwareBackend backend({2, 1});
  const Texture stale = value_of(backend.create_texture(Image({1, 1}, white)));
  backend.destroy_texture(stale.id);
  const Texture live = value_of(backend.create_texture(Image({1, 1}, white)));
  DrawContext context;
  context.draw({stale, {0, 0, 1, 1}}, {0, 0});
  context.draw({live, {0, 0, 1, 1}}, {1, 0});
  CHECK(code_of(context.render(backend)) == codes::missing_texture);
  CHECK(backend.target().at(0, 0) == nothing);
  CHECK(backend.target().at(1, 0) == white);
}

TEST_CASE("textures are made for all images or for none") {
  SoftwareBackend backend({1, 1});
  CHECK(code_of(create_textures(backend, {Image({1, 1}, white), Image()})) ==
        codes::texture_size_invalid);
  DrawContext context;
  context.draw({{TextureId{1}, {1, 1}}, {0, 0, 1, 1}}, {});
  CHECK(code_of(context.render(backend)) == codes::missing_texture);
}

}  // namespace
}  // namespace asset::test
