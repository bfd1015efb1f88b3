#if ASSET_TEST_SDL == 2
#define SDL_MAIN_HANDLED
#include <SDL.h>
#define BY_VERSION(in_2, in_3) in_2
#else
#include <SDL3/SDL.h>
#define BY_VERSION(in_2, in_3) in_3
#endif

#include <algorithm>
#include <asset/draw/codes.hpp>
#include <asset/sdl/sdl_backend.hpp>

#include "core/text.hpp"
#include "runtime/draw/random_cuts.hpp"
#include "runtime/draw/scenes.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

constexpr Rgba white{255, 255, 255, 255};

/// A window that needs no display. Without the driver, it has no renderer.
struct SdlWindow {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  Size size;

  SdlWindow(const std::string& driver, Size wanted) : size(wanted) {
    SDL_SetHintWithPriority(BY_VERSION("SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER"), "offscreen",
                            SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Init(SDL_INIT_VIDEO);
#if ASSET_TEST_SDL == 2
    window = SDL_CreateWindow("", 0, 0, size.width, size.height, 0);
    SDL_RendererInfo info{};
    for (int i = 0; SDL_GetRenderDriverInfo(i, &info) == 0; ++i) {
      if (info.name == driver) renderer = SDL_CreateRenderer(window, i, 0);
    }
#else
    window = SDL_CreateWindow("", size.width, size.height, 0);
    renderer = SDL_CreateRenderer(window, driver.c_str());
#endif
    if (renderer == nullptr)
      WARN("skipped: SDL has no " << driver << " renderer: " << SDL_GetError());
  }
  SdlWindow(const SdlWindow&) = delete;
  SdlWindow& operator=(const SdlWindow&) = delete;
  ~SdlWindow() { close(); }

  void close() {
    if (renderer != nullptr) SDL_DestroyRenderer(std::exchange(renderer, nullptr));
    SDL_Quit();
  }

  void clear(Rgba color) const {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderClear(renderer);
  }

  /// Opaque, since a window need not have alpha.
  [[nodiscard]] Image pixels() const {
    Image image(size);
#if ASSET_TEST_SDL == 2
    REQUIRE(SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels().data(),
                                 4 * size.width) == 0);
#else
    SDL_Surface* read = SDL_RenderReadPixels(renderer, nullptr);
    REQUIRE((read != nullptr && read->w == size.width && read->h == size.height));
    SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch,
                      SDL_PIXELFORMAT_RGBA32, image.pixels().data(), 4 * size.width);
    SDL_DestroySurface(read);
#endif
    for (Rgba& pixel : image.pixels()) pixel.a = 255;
    return image;
  }
};

std::string each_driver() { return GENERATE(as<std::string>(), "opengl", "software"); }

Image reference_picture(const TestScene& scene) {
  Image image = drawn_in_software(scene);
  for (Rgba& pixel : image.pixels()) pixel.a = 255;
  return image;
}

/// The share of pixels that are within `levels` of the software backend's.
double agreement_on(const TestScene& scene, const SdlWindow& sdl, const std::string& driver,
                    int levels) {
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  CHECK(backend.size() == scene_size);
  sdl.clear(scene_background);
  DrawContext context;
  scene.draw(context, SceneArt(backend));
  value_of(context.render(backend));
  const Image picture = sdl.pixels();
  const Image expected = reference_picture(scene);
  show(picture, concat(scene.name, "-sdl-", driver));
  show(expected, concat(scene.name, "-software"));
  CHECK(agreement(picture, Image(scene_size, scene_background)) < 0.9);
  return agreement(picture, expected, levels);
}

TEST_CASE("in SDL's OpenGL renderer, a cut frame shows no seam under any transform") {
  const SdlWindow sdl("opengl", seam_target);
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  require_no_seams(
      backend,
      [&](DrawContext& frame) {
        sdl.clear({0, 0, 0, 255});
        value_of(frame.render(backend));
        return sdl.pixels();
      },
      60);
}

TEST_CASE("SDL's software renderer draws a cut frame as the whole one at whole zooms") {
  const SdlWindow sdl("software", seam_target);
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  Random random(7);
  for (int round = 0; round < 12; ++round) {
    const LoadedAtlas whole = random_sprite(random, false);
    const LoadedAtlas cut = cut_at_random(whole, random);
    const auto pages = value_of(create_textures(backend, cut.pages));
    const auto picture_of = [&](const Atlas& atlas) {
      const auto zoom = static_cast<float>(1 + round % 2);
      DrawContext frame;
      frame.draw_transformed(surface_of(atlas, pages, FrameId{0}),
                             {{zoom, 0}, {0, 2}, {-0.3F, 7.6F}});
      sdl.clear({0, 0, 0, 255});
      value_of(frame.render(backend));
      return sdl.pixels();
    };
    CAPTURE(round);
    CHECK(agreement(picture_of(cut.atlas), picture_of(whole.atlas)) == 1);
  }
}

// Each way in which a frame can lie on its page, at zooms of 1 to 3.
void whole_pixel_sprites(DrawContext& context, const SceneArt& art) {
  for (int i = 0; i < 24; ++i) {
    const int row = i / 8;
    const auto zoom = static_cast<float>(1 + row);
    const Surface surface{
        art.noise.texture, {i % 7, 5 + i % 11, 17, 13}, {}, (i & 1) != 0, (i & 2) != 0,
        (i & 4) != 0};
    context.draw_transformed(surface,
                             {{zoom, 0}, {0, zoom}, Vec2{static_cast<float>(i % 8), zoom} * 60});
  }
}

template <int count>
void blend_modes(DrawContext& context, const SceneArt& art) {
  using enum BlendFactor;
  // SDL's software renderer has the first five.
  constexpr Blend blends[] = {Blend::alpha(),
                              Blend::additive(),
                              Blend::multiply(),
                              {one, zero},
                              {zero, source_color},
                              {one_minus_target_color, one},
                              {source_alpha, one_minus_source_color},
                              {one_minus_source_alpha, target_color}};
  for (int i = 0; i < count; ++i) {
    const float left = 60 * static_cast<float>(i);
    context.set_color(white);
    context.set_blend(std::nullopt);
    context.draw_transformed(art.bricks, {{1, 0}, {0, 4}, {left, 0}});
    context.set_blend(blends[i]);
    context.draw(art.noise, {left, 0});
    context.set_color({250, 120, 40, 150});
    context.draw(art.noise, {left, 50});
    context.fill_rect({left, 100, 50, 50});
  }
}

TEST_CASE("with OpenGL, SDL is within 2 levels of the software backend on 99.5% of the pixels") {
  const SdlWindow sdl("opengl", scene_size);
  if (sdl.renderer == nullptr) return;
  std::vector<TestScene> scenes{{"whole-pixels", whole_pixel_sprites},
                                {"more-blends", blend_modes<8>}};
  // The others have effects, or blend factors that SDL lacks.
  for (const TestScene& scene : test_scenes().first(8)) {
    if (scene.name != std::string_view("factors")) scenes.push_back(scene);
  }
  for (const TestScene& scene : scenes) {
    CAPTURE(scene.name);
    CHECK(agreement_on(scene, sdl, "opengl", 2) >= 0.995);
  }
}

// It rounds each product down, and places corners on whole pixels.
TEST_CASE("SDL's software renderer is within 8 levels on upright sprites, blends and lights") {
  const SdlWindow sdl("software", scene_size);
  REQUIRE(sdl.renderer != nullptr);
  for (const TestScene& scene :
       {TestScene{"whole-pixels", whole_pixel_sprites}, TestScene{"blends", blend_modes<5>},
        test_scenes()[5], test_scenes()[6]}) {
    CAPTURE(scene.name);
    CHECK(agreement_on(scene, sdl, "software", 8) >= 0.995);
  }
  // Turned sprites are up to a pixel out of place.
  CHECK(agreement_on(test_scenes()[1], sdl, "software", 32) >= 0.9);
}

TEST_CASE("filtering a white sprite over white leaves no dark fringe") {
  const SdlWindow sdl(each_driver(), {64, 64});
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  Image dot({4, 4});
  dot.at(1, 1) = dot.at(2, 1) = dot.at(1, 2) = white;
  dot.at(2, 2) = {128, 128, 128, 128};
  const Surface surface{value_of(backend.create_texture(dot)), dot.bounds()};
  const auto red_over = [&](Rgba background) {
    sdl.clear(background);
    DrawContext context;
    context.set_sampling(Sampling::bilinear);
    context.scale({16, 16});
    context.draw(surface, {});
    value_of(context.render(backend));
    const Image picture = sdl.pixels();
    std::vector<int> levels;
    for (const Rgba pixel : picture.pixels()) levels.push_back(pixel.r);
    return levels;
  };
  CHECK(std::ranges::min(red_over(white)) >= 253);
  // Half way between the centres of a white and a transparent texel, so it was filtered.
  CHECK(std::abs(red_over({0, 0, 0, 255})[24 * 64 + 16] - 128) <= 16);
}

TEST_CASE("one texture can be sampled in both ways in one frame") {
  const SdlWindow sdl(each_driver(), {32, 32});
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  Image halves({2, 2}, white);
  halves.at(0, 0) = halves.at(0, 1) = {0, 0, 0, 255};
  const Surface surface{value_of(backend.create_texture(halves)), halves.bounds()};
  DrawContext context;
  context.scale({16, 8});
  context.draw(surface, {});
  context.set_sampling(Sampling::bilinear);
  context.draw(surface, {0, 2});
  value_of(context.render(backend));
  CHECK(sdl.pixels().at(15, 8).r == 0);
  CHECK(std::abs(sdl.pixels().at(15, 24).r - 120) <= 16);
}

TEST_CASE("what SDL cannot draw is named, and the rest of the frame is drawn") {
  const SdlWindow sdl(each_driver(), {16, 16});
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  const Texture red = value_of(backend.create_texture(Image({2, 2}, {255, 0, 0, 255})));
  DrawContext context;
  const auto check_fault = [&](const Code& code, std::string_view words) {
    sdl.clear({0, 0, 0, 255});
    context.set_blend(std::nullopt);
    context.fill_rect({0, 0, 4, 4}, 1);
    const Result<void> drawn = context.render(backend);
    CHECK(sdl.pixels().at(2, 2) == white);
    CHECK(sdl.pixels().at(6, 6) == Rgba{0, 0, 0, 255});
    CHECK(code_of(drawn) == code);
    CHECK(mentions(to_string(drawn.error()), words));
  };
  context.draw_effect(Glass{{0, 0, 16, 16}});
  check_fault(codes::sdl_unsupported, "an effect");
  context.set_blend(Blend{BlendFactor::constant_color, BlendFactor::one, white});
  context.fill_rect({0, 0, 16, 16});
  check_fault(codes::sdl_unsupported, "blend factors");
  const std::vector<Vec2> corners{{0, 0}, {16, 0}, {0, 16}};
  context.draw_vertices(
      value_of(VertexArray::create({.texture = red, .positions = corners, .uvs = corners})));
  check_fault(codes::sdl_unsupported, "texture coordinates");
  backend.destroy_texture(red.id);
  context.draw({red, {0, 0, 2, 2}}, {5, 5});
  check_fault(codes::missing_texture, "no texture");
}

TEST_CASE("a lit frame fills a scaled viewport of the game's own target, and restores the state") {
  const SdlWindow sdl(each_driver(), {41, 41});
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  SDL_Texture* target = GENERATE(false, true)
                            ? SDL_CreateTexture(sdl.renderer, SDL_PIXELFORMAT_RGBA32,
                                                SDL_TEXTUREACCESS_TARGET, 41, 41)
                            : nullptr;
  SDL_SetRenderTarget(sdl.renderer, target);
  sdl.clear({200, 200, 200, 255});
  const auto set_scale = BY_VERSION(SDL_RenderSetScale, SDL_SetRenderScale);
  set_scale(sdl.renderer, 2, 2);
  SDL_SetRenderDrawBlendMode(sdl.renderer, SDL_BLENDMODE_MOD);

  DrawContext context;
  context.set_lighting(Lighting{{0, 0, 0, 255}});
  context.set_layer(Layer::light);
  context.fill_rect({0, 0, 10, 10});
  context.set_layer(Layer::overlay);
  context.fill_rect({15, 0, 2, 2});
  value_of(context.render(backend));

  SDL_BlendMode mode{};
  SDL_GetRenderDrawBlendMode(sdl.renderer, &mode);
  CHECK(mode == SDL_BLENDMODE_MOD);
  Rgba color{};
  SDL_GetRenderDrawColor(sdl.renderer, &color.r, &color.g, &color.b, &color.a);
  CHECK(color == Rgba{200, 200, 200, 255});
  CHECK(SDL_GetRenderTarget(sdl.renderer) == target);
  set_scale(sdl.renderer, 1, 1);
  BY_VERSION(SDL_RenderSetViewport, SDL_SetRenderViewport)(sdl.renderer, nullptr);
  const Image picture = sdl.pixels();
  CHECK(picture.at(16, 16).r >= 198);
  CHECK(picture.at(24, 24).r == 0);
  CHECK(picture.at(40, 40).r == 0);
  CHECK(picture.at(32, 2) == white);
}

TEST_CASE("the backend may outlive its renderer, and refuses a null one") {
  SdlWindow sdl(each_driver(), {8, 8});
  if (sdl.renderer == nullptr) return;
  SdlBackend backend = value_of(SdlBackend::create(sdl.renderer));
  const Texture texture = value_of(backend.create_texture(Image({2, 2})));
  sdl.close();
  backend.destroy_texture(texture.id);
  SDL_SetError("no display");
  CHECK(mentions(to_string(SdlBackend::create(nullptr).error()),
                 "D111: there is no renderer (no display)"));
}

}  // namespace
}  // namespace asset::test
