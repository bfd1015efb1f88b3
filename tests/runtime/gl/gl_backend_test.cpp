#include <algorithm>
#include <array>
#include <asset/draw/codes.hpp>
#include <asset/gl/gl_backend.hpp>
#include <asset/raster/software_backend.hpp>
#include <map>

#include "runtime/draw/random_cuts.hpp"
#include "runtime/draw/scenes.hpp"
#include "runtime/gl/headless.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

void render_scene(const TestScene& scene, GlBackend& backend, const SceneArt& art) {
  DrawContext context;
  scene.draw(context, art);
  value_of(context.render(backend));
}

TEST_CASE("on every scene the backends agree within 2 levels on 99.5% of the pixels") {
  const Profile profile = GENERATE(Profile::core, Profile::embedded);
  HeadlessContext context(profile);
  // Drivers turn a window's framebuffer over, and with it their rule for edges.
  const bool window = GENERATE(false, true);
  window ? context.open_window(scene_size) : bind_framebuffer(scene_size);
  GlBackend backend = value_of(GlBackend::create());
  const SceneArt art(backend);
  for (const TestScene& scene : test_scenes()) {
    clear_framebuffer(scene_background);
    render_scene(scene, backend, art);
    const Image picture = read_framebuffer(scene_size);
    const Image expected = drawn_in_software(scene);
    show(picture, concat(scene.name, profile == Profile::core ? "-gl" : "-gles"));
    show(expected, concat(scene.name, "-software"));
    CAPTURE(profile, window, scene.name);
    CHECK(agreement(picture, expected) >= 0.995);
    CHECK(agreement(picture, Image(scene_size, scene_background)) < 0.9);
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("in OpenGL, a cut frame shows no seam under any transform") {
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer(seam_target);
  GlBackend backend = value_of(GlBackend::create());
  require_no_seams(
      backend,
      [&](DrawContext& frame) {
        clear_framebuffer({0, 0, 0, 255});
        value_of(frame.render(backend));
        return read_framebuffer(seam_target);
      },
      120);
}

TEST_CASE("a frame stays within the viewport, of a multisampled framebuffer too") {
  const Profile profile = GENERATE(Profile::core, Profile::embedded);
  const HeadlessContext context(profile);
  const int samples = GENERATE(0, 4);
  const Size whole{scene_size.width + 30, scene_size.height + 20};
  bind_framebuffer(whole, samples);
  clear_framebuffer(scene_background);
  glViewport(21, 6, scene_size.width, scene_size.height);
  GlBackend backend = value_of(GlBackend::create());
  render_scene(test_scenes().back(), backend, SceneArt(backend));

  Image expected(whole, scene_background);
  const Image night = drawn_in_software(test_scenes().back());
  for (int y = 0; y < night.height(); ++y)
    std::copy_n(night.row(y).begin(), night.width(), &expected.at(21, 14 + y));
  CAPTURE(profile, samples);
  CHECK(agreement(read_framebuffer(whole), expected) >= 0.995);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("an effect reads a multisampled framebuffer of any format, wherever the viewport is") {
  const Profile profile = GENERATE(Profile::core, Profile::embedded);
  const HeadlessContext context(profile);
  constexpr Size whole{80, 72};
  GlBackend backend = value_of(GlBackend::create());
  const auto picture_with = [&](int samples, GLenum format, Point corner) {
    bind_framebuffer(whole, samples, format);
    clear_framebuffer({0, 0, 255, 255});
    glViewport(corner.x, corner.y, 64, 64);
    DrawContext drawing;
    drawing.set_color({255, 0, 0, 255});
    for (const float x : {8.0F, 24.0F, 40.0F}) drawing.fill_rect({x, 0, 8, 64});
    drawing.set_color({255, 255, 255, 255});
    drawing.draw_effect(Shockwave{.center = {32, 32}, .radius = 24, .width = 20, .strength = 2}, 1);
    value_of(drawing.render(backend));
    CHECK(backend.counts().frame_copies == 1);
    resolve_framebuffer(whole, format);
    return read_framebuffer(whole);
  };
  for (const GLenum format : {GL_RGBA8, GL_RGB8, GL_RGB565, GL_RGB5_A1, GL_RGBA4, GL_RGB10_A2,
                              GL_SRGB8_ALPHA8, GL_R11F_G11F_B10F, GL_RGBA16F}) {
    for (const Point corner : {Point{9, 5}, Point{-3, -2}}) {
      CAPTURE(profile, format, corner.x);
      CHECK(agreement(picture_with(4, format, corner), picture_with(0, format, corner)) == 1);
      CHECK(glGetError() == GL_NO_ERROR);
    }
  }
}

TEST_CASE("a constant's colour and its alpha may be the two factors of one blend") {
  using enum BlendFactor;
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  GlBackend gpu = value_of(GlBackend::create());
  for (const BlendFactor color : {constant_color, one_minus_constant_color}) {
    for (const BlendFactor alpha : {constant_alpha, one_minus_constant_alpha}) {
      for (const auto& [source, target] : {std::pair(color, alpha), std::pair(alpha, color)}) {
        SoftwareBackend software({2, 2});
        bind_framebuffer({2, 2});
        clear_framebuffer({});
        for (Backend* backend : std::array<Backend*, 2>{&gpu, &software}) {
          DrawContext drawing;
          drawing.set_color({90, 200, 40, 255});
          drawing.fill_rect({0, 0, 2, 2});
          drawing.set_blend(Blend{source, target, {200, 90, 30, 60}});
          drawing.set_color({150, 60, 220, 255});
          drawing.fill_rect({0, 0, 2, 2}, 1);
          value_of(drawing.render(*backend));
        }
        CHECK(agreement(read_framebuffer({2, 2}), software.target()) == 1);
      }
    }
  }
}

std::span<const GLenum> game_switches(Profile profile) {
  // OpenGL ES has the first six.
  static constexpr auto all =
      std::to_array<GLenum>({GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST,
                             GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_COLOR_LOGIC_OP,
                             GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE1});
  return std::span(all).first(profile == Profile::embedded ? 6 : all.size());
}

/// Leaves the context as awkward as a game might.
void set_game_state(Profile profile) {
  for (const GLenum name : game_switches(profile)) glEnable(name);
  glScissor(1, 2, 3, 4);
  glCullFace(GL_FRONT_AND_BACK);
  if (profile != Profile::embedded) {
    glLogicOp(GL_XOR);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  }
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  glBlendFuncSeparate(GL_DST_ALPHA, GL_SRC_COLOR, GL_ZERO, GL_CONSTANT_ALPHA);
  glBlendEquationSeparate(GL_MAX, GL_FUNC_SUBTRACT);
  glBlendColor(0.1F, 0.2F, 0.3F, 0.4F);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
  if (profile == Profile::compatible) {
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_NEVER, 0);
    glPolygonMode(GL_BACK, GL_POINT);
  }
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  glBindVertexArray(name);
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
  }
  for (const GLuint unit : {0, 3}) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glGenSamplers(1, &name);
    glBindSampler(unit, name);
  }
  const GLuint program = glCreateProgram();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const std::array source{
        profile == Profile::embedded ? "#version 300 es\n" : "#version 330\n",
        stage == GL_VERTEX_SHADER ? "void main() { gl_Position = vec4(0.0); }" : "void main() {}"};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, source.size(), source.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
}

/// Every value that the driver will give for a name in OpenGL's usual range, for units 0 and 3.
std::map<GLenum, std::array<GLfloat, 16>> whole_state() {
  std::map<GLenum, std::array<GLfloat, 16>> state;
  for (GLenum name = 0x0B00; name < 0x9400; name = name == 0x3010 ? 0x8000 : name + 1) {
    if (name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904B) || name >> 2 == 0x87FC >> 2) {
      continue;  // The time, and the free memory.
    }
    std::array<GLfloat, 1024> values{};
    glGetFloatv(name, values.data());
    if (glGetError() == GL_NO_ERROR) std::copy_n(values.begin(), 16, state[name].begin());
  }
  const auto active = static_cast<GLenum>(state[GL_ACTIVE_TEXTURE][0]);
  glActiveTexture(GL_TEXTURE0);
  glGetFloatv(GL_TEXTURE_BINDING_2D, &state[0][0]);
  glGetFloatv(GL_SAMPLER_BINDING, &state[0][1]);
  glActiveTexture(active);
  return state;
}

TEST_CASE("the game's state neither spoils the frame nor is changed by it") {
  const Profile profile = GENERATE(Profile::core, Profile::compatible, Profile::embedded);
  const HeadlessContext context(profile);
  bind_framebuffer(scene_size);
  clear_framebuffer(scene_background);
  set_game_state(profile);
  REQUIRE(glGetError() == GL_NO_ERROR);
  const auto before = whole_state();
  REQUIRE(before.size() > (profile == Profile::embedded ? 150 : 200));
  {
    GlBackend backend = value_of(GlBackend::create());
    render_scene(test_scenes().back(), backend, SceneArt(backend));
  }
  CHECK(glGetError() == GL_NO_ERROR);
  for (const auto& [name, values] : whole_state()) {
    if (values != before.at(name)) FAIL_CHECK("state " << std::hex << name << " has changed");
  }
  for (const GLenum name : game_switches(profile)) glDisable(name);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  CAPTURE(profile);
  CHECK(agreement(read_framebuffer(scene_size), drawn_in_software(test_scenes().back())) >= 0.995);
}

TEST_CASE("a custom request finds its layer's target and blend, and may leave a mess") {
  struct Clearing final : CustomDrawing {
    std::array<GLint, 4> viewport{};
    GLint target_factor = 0;
    Profile profile{};
    void draw(const CustomCall& /*call*/) override {
      glGetIntegerv(GL_VIEWPORT, viewport.data());
      glGetIntegerv(GL_BLEND_DST_RGB, &target_factor);
      clear_framebuffer({100, 0, 0, 255});
      set_game_state(profile);
      glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
  } clearing;
  clearing.profile = GENERATE(Profile::core, Profile::embedded);
  const HeadlessContext context(clearing.profile);
  bind_framebuffer({8, 4});
  clear_framebuffer({255, 255, 255, 255});
  GlBackend backend = value_of(GlBackend::create());
  DrawContext drawing;
  drawing.set_lighting(Lighting{.divisor = 2});
  drawing.set_layer(Layer::light);
  drawing.draw_custom(clearing);
  drawing.set_color({20, 50, 0, 255});
  drawing.fill_rect({0, 0, 8, 4});
  value_of(drawing.render(backend));
  CHECK(clearing.viewport == std::array{0, 0, 4, 2});
  CHECK(clearing.target_factor == GL_ONE);
  CHECK(read_framebuffer({8, 4}) == Image({8, 4}, {120, 50, 0, 255}));
  CHECK(backend.counts() == RenderCounts{2, 1, 1, 0});
}

TEST_CASE("OpenGL reports a stale texture and a wild index, and draws the rest") {
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer({2, 1});
  clear_framebuffer({});
  GlBackend backend = value_of(GlBackend::create());
  CHECK(code_of(backend.create_texture(Image({1 << 20, 1}))) == codes::texture_size_invalid);
  const Texture stale = value_of(backend.create_texture(Image({1, 1}, {9, 9, 9, 255})));
  backend.destroy_texture(stale.id);
  DrawContext drawing;
  drawing.draw({stale, {0, 0, 1, 1}}, {});
  drawing.fill_rect({1, 0, 1, 1});
  CHECK(code_of(drawing.render(backend)) == codes::missing_texture);

  const std::array<Vertex, 3> vertices{{{{0, 0}}, {{9, 0}}, {{0, 9}}}};
  const std::array<std::uint32_t, 3> indices{0, 1, 3};
  const Batch batch{.indices = indices};
  CHECK(code_of(backend.render({vertices, {&batch, 1}})) == codes::index_outside_vertices);
  const Image picture = read_framebuffer({2, 1});
  CHECK(picture.at(0, 0) == Rgba{});
  CHECK(picture.at(1, 0) == Rgba{255, 255, 255, 255});
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("without restoring state, frames are the same and keep the framebuffer and viewport") {
  const HeadlessContext context(Profile::embedded);
  bind_framebuffer(scene_size);
  GlBackend backend =
      value_of(GlBackend::create({.loader = eglGetProcAddress, .restores_state = false}));
  const SceneArt art(backend);
  const auto before = whole_state();
  for (const TestScene& scene : test_scenes()) {
    clear_framebuffer(scene_background);
    render_scene(scene, backend, art);
    CAPTURE(scene.name);
    CHECK(agreement(read_framebuffer(scene_size), drawn_in_software(scene)) >= 0.995);
  }
  render_scene(test_scenes().back(), backend, art);
  const auto after = whole_state();
  for (const GLenum name : {GL_DRAW_FRAMEBUFFER_BINDING, GL_VIEWPORT, GL_VERTEX_ARRAY_BINDING})
    CHECK(after.at(name) == before.at(name));
}

TEST_CASE("a texture of the game's is drawn, and deleted with its id") {
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer({2, 2});
  clear_framebuffer({});
  GlBackend backend = value_of(GlBackend::create());
  GLuint name = 0;
  glGenTextures(1, &name);
  const Texture texture = backend.adopt_texture(name, {2, 2}, 1, false);
  const Image straight({2, 2}, {255, 0, 0, 51});
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               straight.pixels().data());
  DrawContext drawing;
  drawing.set_sampling(Sampling::bilinear);
  drawing.draw({texture, {0, 0, 2, 2}}, {});
  value_of(drawing.render(backend));
  CHECK(read_framebuffer({2, 2}) == Image({2, 2}, {51, 0, 0, 51}));
  backend.destroy_texture(texture.id);
  CHECK(glIsTexture(name) == GL_FALSE);
}

TEST_CASE("a missing context, an old one, a missing function and no framebuffer are each named") {
  const auto says = [](const auto& result, const Code& code, std::string_view words) {
    return code_of(result) == code && mentions(to_string(result.error()), words);
  };
  CHECK(says(GlBackend::create(), codes::opengl_missing, "no current OpenGL context"));
  const HeadlessContext context;
  const auto with = [](std::string_view replaced, auto* function) {
    return GlBackend::create({[=](const char* name) {
      return name == replaced ? reinterpret_cast<void (*)()>(function) : eglGetProcAddress(name);
    }});
  };
  const auto old_version =
      +[](GLenum /*name*/) { return reinterpret_cast<const GLubyte*>("OpenGL ES 2.0 of a phone"); };
  CHECK(says(with("glGetString", old_version), codes::opengl_missing, "ES 2.0 of a phone"));
  CHECK(says(with("glBindSampler", static_cast<void (*)()>(nullptr)), codes::opengl_missing,
             "does not find glBindSampler"));
  glViewport(0, 0, 4, 4);
  CHECK(says(value_of(GlBackend::create()).render({}), codes::opengl_refused, "framebuffer"));
}

}  // namespace
}  // namespace asset::test
