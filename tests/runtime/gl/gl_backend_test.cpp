#include <algorithm>
#include <array>
#include <asset/draw/codes.hpp>
#include <asset/gl/gl_backend.hpp>
#include <asset/raster/software_backend.hpp>
#include <map>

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
  HeadlessContext context;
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
    show(picture, concat(scene.name, "-gl"));
    show(expected, concat(scene.name, "-software"));
    CAPTURE(window, scene.name);
    CHECK(agreement(picture, expected) >= 0.995);
    CHECK(agreement(picture, Image(scene_size, scene_background)) < 0.9);
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("a frame stays within the viewport, of a multisampled framebuffer too") {
  const HeadlessContext context;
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
  CAPTURE(samples);
  CHECK(agreement(read_framebuffer(whole), expected) >= 0.995);
  CHECK(glGetError() == GL_NO_ERROR);
}

constexpr auto game_switches = std::to_array<GLenum>(
    {GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_COLOR_LOGIC_OP,
     GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD, GL_CLIP_DISTANCE1});

/// Leaves the context as awkward as a game might.
void set_game_state(bool compatible) {
  for (const GLenum name : game_switches) glEnable(name);
  glScissor(1, 2, 3, 4);
  glCullFace(GL_FRONT_AND_BACK);
  glLogicOp(GL_XOR);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  glBlendFuncSeparate(GL_DST_ALPHA, GL_SRC_COLOR, GL_ZERO, GL_CONSTANT_ALPHA);
  glBlendEquationSeparate(GL_MAX, GL_FUNC_SUBTRACT);
  glBlendColor(0.1F, 0.2F, 0.3F, 0.4F);
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
  if (compatible) {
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
  const char* source = "#version 330 core\nvoid main() { gl_Position = vec4(0.0); }";
  const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  const GLuint program = glCreateProgram();
  glAttachShader(program, shader);
  glLinkProgram(program);
  glUseProgram(program);
}

/// Every value that the driver will give for a name in OpenGL's usual range, for units 0 and 3.
std::map<GLenum, std::array<GLdouble, 16>> whole_state() {
  std::map<GLenum, std::array<GLdouble, 16>> state;
  for (GLenum name = 0x0B00; name < 0x9400; name = name == 0x3010 ? 0x8000 : name + 1) {
    if (name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904B) || name >> 2 == 0x87FC >> 2) {
      continue;  // The time, and the free memory.
    }
    std::array<GLdouble, 1024> values{};
    glGetDoublev(name, values.data());
    if (glGetError() == GL_NO_ERROR) std::copy_n(values.begin(), 16, state[name].begin());
  }
  const auto active = static_cast<GLenum>(state[GL_ACTIVE_TEXTURE][0]);
  glActiveTexture(GL_TEXTURE0);
  glGetDoublev(GL_TEXTURE_BINDING_2D, &state[0][0]);
  glGetDoublev(GL_SAMPLER_BINDING, &state[0][1]);
  glActiveTexture(active);
  return state;
}

TEST_CASE("the game's state neither spoils the frame nor is changed by it") {
  const bool compatible = GENERATE(false, true);
  const HeadlessContext context(compatible ? HeadlessContext::Profile::compatible
                                           : HeadlessContext::Profile::core);
  bind_framebuffer(scene_size);
  clear_framebuffer(scene_background);
  set_game_state(compatible);
  REQUIRE(glGetError() == GL_NO_ERROR);
  const auto before = whole_state();
  REQUIRE(before.size() > 200);
  {
    GlBackend backend = value_of(GlBackend::create());
    render_scene(test_scenes().back(), backend, SceneArt(backend));
  }
  CHECK(glGetError() == GL_NO_ERROR);
  for (const auto& [name, values] : whole_state()) {
    if (values != before.at(name)) FAIL_CHECK("state " << std::hex << name << " has changed");
  }
  for (const GLenum name : game_switches) glDisable(name);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  CAPTURE(compatible);
  CHECK(agreement(read_framebuffer(scene_size), drawn_in_software(test_scenes().back())) >= 0.995);
}

TEST_CASE("a custom request finds its layer's target and blend, and may leave a mess") {
  struct Clearing final : CustomDrawing {
    std::array<GLint, 4> viewport{};
    GLint target_factor = 0;
    void draw(const CustomCall& /*call*/) override {
      glGetIntegerv(GL_VIEWPORT, viewport.data());
      glGetIntegerv(GL_BLEND_DST_RGB, &target_factor);
      clear_framebuffer({100, 0, 0, 255});
      set_game_state(false);
      glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
  } clearing;
  const HeadlessContext context;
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
  const HeadlessContext context;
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

TEST_CASE("a missing context, one of OpenGL ES, and no framebuffer are each named") {
  const auto says = [](const auto& result, const Code& code, std::string_view words) {
    return code_of(result) == code && mentions(to_string(result.error()), words);
  };
  CHECK(says(GlBackend::create(), codes::opengl_missing, "no current OpenGL context"));
  {
    const HeadlessContext context(HeadlessContext::Profile::embedded);
    CHECK(says(GlBackend::create(), codes::opengl_missing, "OpenGL ES"));
  }
  const HeadlessContext context;
  glViewport(0, 0, 4, 4);
  CHECK(says(value_of(GlBackend::create()).render({}), codes::opengl_refused, "framebuffer"));
}

}  // namespace
}  // namespace asset::test
