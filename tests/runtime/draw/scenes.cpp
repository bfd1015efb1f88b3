#include "runtime/draw/scenes.hpp"

#include <algorithm>
#include <array>
#include <asset/raster/software_backend.hpp>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <vector>

#include "image/png.hpp"
#include "pipeline/picture/encode/encode_image.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

constexpr Rgba plain{255, 255, 255, 255};

Surface surface_showing(Backend& backend, Image image) {
  premultiply(image.pixels());
  const Rect all = image.bounds();
  return {value_of(backend.create_texture(std::move(image))), all};
}

Image brick_picture() {
  Image image({64, 64});
  Random random(1);
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const int along = (x + y / 8 % 2 * 8) % 64;
      const int tone = Random(along / 16 + y / 8 * 4).between(0, 50) + random.between(0, 12);
      const auto level = [&](int base) { return static_cast<std::uint8_t>(base + tone); };
      image.at(x, y) = y % 8 == 7 || along % 16 == 15
                           ? Rgba{70, 66, 68, 255}
                           : Rgba{level(140), level(118), level(104), 255};
    }
  }
  return image;
}

Image glow_picture() {
  Image image({64, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const double rest =
          std::max(0.0, 1 - ((x - 31.5) * (x - 31.5) + (y - 31.5) * (y - 31.5)) / 961);
      image.at(x, y) = {255, 255, 255,
                        static_cast<std::uint8_t>(std::lround(255 * rest * rest * rest))};
    }
  }
  return image;
}

float hundredths(Random& random, int least, int most) {
  return static_cast<float>(random.between(least * 100, most * 100)) / 100;
}

Vec2 somewhere(Random& random) {
  return {hundredths(random, -20, 480), hundredths(random, -20, 270)};
}

void draw_wall(DrawContext& context, const SceneArt& art) {
  for (int i = 0; i < 8 * 5; ++i) {
    const int row = i / 8;
    context.draw(art.bricks, Vec2{static_cast<float>(i % 8), static_cast<float>(row)} * 64, -9);
  }
}

void draw_glow(DrawContext& context, const SceneArt& art, Vec2 centre, float radius, Rgba color) {
  context.push();
  context.set_color(color);
  context.set_sampling(Sampling::bilinear);
  const float scale = radius / 32;
  context.draw_transformed(art.glow, {{scale, 0}, {0, scale}, centre - Vec2{radius, radius}});
  context.pop();
}

// On whole and half pixels, where centres fall exactly on edges and between texels.
void upright_sprites(DrawContext& context, const SceneArt& art) {
  Random random(2);
  for (int i = 0; i < 80; ++i) {
    Surface surface = art.noise;
    surface.texels = {random.between(0, 9), random.between(0, 9), 2 * random.between(4, 14), 20};
    surface.rotated = random.one_in(3);
    surface.flip_x = random.one_in(2);
    surface.flip_y = random.one_in(2);
    const float zoom = std::array{1.0F, 1.0F, 2.0F, 0.5F, 1.5F}[i % 5];
    const Vec2 halves{static_cast<float>(random.between(-20, 960)),
                      static_cast<float>(random.between(-20, 540))};
    context.set_color(random.one_in(2) ? plain : random.pixel());
    context.draw_transformed(surface, {{zoom, 0}, {0, zoom}, halves * 0.5F}, random.byte());
  }
}

template <Sampling sampling>
void turned_sprites(DrawContext& context, const SceneArt& art) {
  Random random(3);
  context.set_sampling(sampling);
  for (int i = 0; i < 45; ++i) {
    context.push();
    context.translate(somewhere(random));
    context.rotate(hundredths(random, 0, 360));
    context.scale({0.6F + hundredths(random, 0, 1), 0.6F + hundredths(random, 0, 1)});
    context.draw(std::array{art.hero, art.bricks, art.glow}[i % 3], {});
    context.pop();
  }
}

// Each factor on each side. The driver compiles a shader for every pair, so not all are taken.
void blend_factors(DrawContext& context, const SceneArt& art) {
  for (int i = 0; i < 15; ++i) {
    const int row = i / 5;
    const Transform place{
        {3, 0}, {0, 4}, Vec2{static_cast<float>(i % 5), static_cast<float>(row)} * 96};
    context.set_blend(Blend{BlendFactor::one, BlendFactor::zero});
    context.draw_transformed({art.noise.texture, {0, 20, 32, 18}}, place);
    context.set_blend(Blend{
        static_cast<BlendFactor>(i), static_cast<BlendFactor>((i + 4) % 15), {200, 90, 30, 140}});
    context.draw_transformed({art.noise.texture, {5, 0, 32, 18}}, place);
  }
}

void shapes(DrawContext& context, const SceneArt& art) {
  Random random(4);
  context.draw_nine_slice({art.bricks, {8, 8, 8, 8}}, {300, 150, 160, 112});
  for (int i = 0; i < 14; ++i) {
    std::vector<Vec2> positions;
    std::vector<Vec2> uvs;
    std::vector<Rgba> colors;
    const Vec2 corner = somewhere(random);
    for (int k = 0; k < 6; ++k) {
      uvs.push_back({hundredths(random, 0, 1), hundredths(random, 0, 1)});
      positions.push_back(corner + uvs.back() * 130);
      colors.push_back(random.pixel());
    }
    context.set_sampling(Sampling::bilinear);
    context.set_color(plain);
    context.draw_vertices(
        value_of(VertexArray::create({i < 7 ? art.bricks.texture : Texture{},
                                      static_cast<Primitive>(i % 7), positions, uvs, colors})));
    context.set_color(random.pixel());
    const Vec2 end = somewhere(random);
    context.draw_line(corner, end, hundredths(random, 1, 5));
    context.fill_rect({end.x, end.y, 30.5, 12.25});
  }
}

template <int divisor>
void lights(DrawContext& context, const SceneArt& art) {
  context.set_lighting(Lighting{{34, 40, 74, 255}, divisor});
  draw_wall(context, art);
  context.draw_transformed(art.hero, {{2, 0}, {0, 2}, {150, 140}});
  context.set_layer(Layer::light);
  draw_glow(context, art, {110, 150}, 190, {255, 180, 100, 255});
  draw_glow(context, art, {370, 90}, 150, {90, 200, 255, 255});
  context.set_layer(Layer::highlight);
  draw_glow(context, art, {370, 90}, 34, {140, 220, 255, 255});
  context.set_layer(Layer::overlay);
  context.set_color({255, 255, 255, 200});
  context.fill_rect({10, 10, 90, 8});
  context.set_color(plain);
}

void shockwaves(DrawContext& context, const SceneArt& art) {
  draw_wall(context, art);
  context.draw_effect(Shockwave{{130, 135}, 90, 64, 7});
  context.draw_effect(Shockwave{{470, 10}, 50});
  context.translate({350, 190});
  context.scale({1, 0.5});
  context.draw_effect(Shockwave{{}, 85});
}

void panes(DrawContext& context, const SceneArt& art) {
  draw_wall(context, art);
  context.draw_transformed(art.hero, {{3, 0}, {0, 3}, {30, 40}});
  context.draw_effect(Glass{{110, 40, 150, 190}});
  context.translate({320, 50});
  context.rotate(12);
  context.set_color({120, 255, 170, 255});
  context.draw_effect(Glass{{0, 0, 130, 150}, 14, 10});
}

void fires(DrawContext& context, const SceneArt& art) {
  context.set_color({110, 110, 130, 255});
  draw_wall(context, art);
  context.set_color(plain);
  context.draw_effect(Fire{{15, 110, 110, 150}, 700'000});
  context.draw_effect(Fire{{140, 212, 28, 48}, 1'900'000, 2, 1});
  context.draw_effect(Fire{{185, 170, 220, 90}, -300'000, 3, 2});
  context.draw_effect(Fire{{415, 170, 56, 90}, 0, 3, 3, {40, 120, 255, 255}});
}

void night(DrawContext& context, const SceneArt& art) {
  lights<4>(context, art);
  context.set_layer(Layer::color);
  context.draw_effect(Glass{{300, 120, 110, 120}}, 1);
  context.set_layer(Layer::light);
  context.draw_effect(Shockwave{{110, 150}, 120, 60, 20}, 1);
  context.set_layer(Layer::highlight);
  context.draw_effect(Fire{{85, 110, 50, 80}, 1'234'567}, 1);
  context.draw_effect(Shockwave{{370, 90}, 60}, 2);
}

}  // namespace

SceneArt::SceneArt(Backend& backend)
    : hero(surface_showing(
          backend,
          value_of(decode_png(value_of(DiskFileReader().read(fixture("hero/idle.png"))))))),
      bricks(surface_showing(backend, brick_picture())),
      glow(surface_showing(backend, glow_picture())),
      noise(surface_showing(backend, Random(5).image({41, 39}))) {
  hero.texels.width = hero.texels.height;
}

std::span<const TestScene> test_scenes() {
  static constexpr std::array<TestScene, 12> scenes{
      {{"upright", upright_sprites},
       {"nearest", turned_sprites<Sampling::nearest>},
       {"bilinear", turned_sprites<Sampling::bilinear>},
       {"factors", blend_factors},
       {"shapes", shapes},
       {"lights", lights<1>},
       {"coarse-lights", lights<3>},
       {"coarsest-lights", lights<16>},
       {"shockwaves", shockwaves},
       {"panes", panes},
       {"fires", fires},
       {"night", night}}};
  return scenes;
}

Image drawn_in_software(const TestScene& scene) {
  SoftwareBackend backend(scene_size);
  backend.clear(scene_background);
  DrawContext context;
  scene.draw(context, SceneArt(backend));
  value_of(context.render(backend));
  return backend.target();
}

double agreement(const Image& a, const Image& b, int levels) {
  int alike = 0;
  const Rgba* other = b.pixels().data();
  for (const Rgba one : a.pixels()) {
    alike += std::abs(one.r - other->r) <= levels && std::abs(one.g - other->g) <= levels &&
             std::abs(one.b - other->b) <= levels && std::abs(one.a - other->a) <= levels;
    ++other;
  }
  return alike / static_cast<double>(a.size().area());
}

void show(const Image& image, const std::string& name) {
  const char* folder = std::getenv("ASSET_TEST_PICTURES");
  if (folder == nullptr) return;
  const Bytes bytes = value_of(encode_image_file(image, ImageFileFormat::png, Workers(1)));
  std::ofstream(std::filesystem::path(folder) / (name + ".png"), std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

}  // namespace asset::test
