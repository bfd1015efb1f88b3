#include "gl/programs.hpp"

#include <array>
#include <asset/draw/codes.hpp>
#include <initializer_list>
#include <string>

#include "core/text.hpp"
#include "core/try.hpp"

namespace asset::gl {
namespace {

constexpr const char* preamble = R"(#version 330 core
uniform vec2 target;
uniform sampler2D picture;
vec4 on_target(vec2 pixel) { return vec4((pixel / target * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0); }
)";

// OpenGL does not say which triangle covers a pixel centre on an edge. So a corner on a centre
// line moves up or left by one subpixel step, and the top and left edges get it.
constexpr const char* triangle_vertices = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
uniform float scale;
out vec2 uv;
out vec4 color;
void main() {
  vec2 pixel = position * scale;
  vec2 on_centre = step(abs(fract(pixel) - 0.5), vec2(1.0 / 512.0));
  gl_Position = on_target(mix(pixel, floor(pixel) + 127.0 / 256.0, on_centre));
  uv = corner_uv;
  color = corner_color;
}
)";

// Likewise, a centre between two texels takes the one to its right or below it.
constexpr const char* triangle_pixels = R"(
uniform float lean;
uniform bool straight;
in vec2 uv;
in vec4 color;
out vec4 result;
void main() {
  vec4 texel = texture(picture, uv + (dFdx(uv) - dFdy(uv)) * lean);
  result = vec4(straight ? texel.rgb * texel.a : texel.rgb, texel.a) * color;
}
)";

constexpr const char* box_vertices = R"(
uniform vec4 box;
out vec2 in_box;
void main() {
  in_box = box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = on_target(box.xy + in_box);
}
)";

constexpr const char* light_pixels = R"(
uniform vec2 covered;
in vec2 in_box;
out vec4 result;
void main() {
  vec2 uv = (floor(in_box) + 0.5) / covered;
  result = vec4(texture(picture, vec2(uv.x, 1.0 - uv.y)).rgb, 1.0);
}
)";

constexpr const char* effect_shades =
#include "effects.inc"
    ;

constexpr const char* effect_pixels = R"(
uniform vec4 box;
uniform vec4 reach;
uniform mat3x2 to_local;
uniform mat3x2 to_pixels;
uniform vec4 color;
uniform int kind;
uniform vec2 extent;
uniform vec3 knobs;
uniform vec4 tone;
in vec2 in_box;
out vec4 result;
void main() {
  vec2 pixel = floor(in_box) + 0.5;
  Shade here = shade(kind, to_local * vec3(pixel, 1.0), extent, knobs.x, knobs.y, knobs.z, tone);
  if (here.shift == vec2(0.0) && here.paint.a == 0.0) discard;
  vec2 source = box.xy + pixel + to_pixels * vec3(here.shift, 0.0);
  source = clamp(source, reach.xy + 0.5, reach.xy + reach.zw - 0.5);
  vec2 uv = vec2(source.x, target.y - source.y) / vec2(textureSize(picture, 0));
  vec4 over = here.paint * color;
  result = over + textureLod(picture, uv, 0.0) * (1.0 - over.a);
}
)";

Result<Object> link_program(const char* vertices, const char* helpers, const char* pixels) {
  Object program(Object::Kind::program);
  std::string log;
  std::array<char, 1024> text{};
  const auto attach = [&](GLenum stage, std::initializer_list<const char*> parts) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.begin(), nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
    log += text.data();
    glAttachShader(program.name(), shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, {preamble, vertices});
  attach(GL_FRAGMENT_SHADER, {preamble, helpers, pixels});
  glLinkProgram(program.name());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked != GL_FALSE) return program;
  glGetProgramInfoLog(program.name(), text.size(), nullptr, text.data());
  return Error(codes::opengl_refused, {}, concat("a shader does not compile: ", log, text.data()));
}

GLint uniform_of(const Object& program, const char* name) {
  return glGetUniformLocation(program.name(), name);
}

void set_uniform(GLint place, Size size) {
  glUniform2f(place, static_cast<float>(size.width), static_cast<float>(size.height));
}

void set_uniform(GLint place, const Rect& rect) {
  glUniform4f(place, static_cast<float>(rect.x), static_cast<float>(rect.y),
              static_cast<float>(rect.width), static_cast<float>(rect.height));
}

void set_uniform(GLint place, const Transform& map) {
  const std::array columns{map.x_axis.x, map.x_axis.y, map.y_axis.x,
                           map.y_axis.y, map.origin.x, map.origin.y};
  glUniformMatrix3x2fv(place, 1, GL_FALSE, columns.data());
}

}  // namespace

Result<TriangleProgram> TriangleProgram::create() {
  TriangleProgram made;
  ASSET_TRY(made.program_, link_program(triangle_vertices, "", triangle_pixels));
  made.target_ = uniform_of(made.program_, "target");
  made.scale_ = uniform_of(made.program_, "scale");
  made.lean_ = uniform_of(made.program_, "lean");
  made.straight_ = uniform_of(made.program_, "straight");
  return made;
}

void TriangleProgram::use(Size target, int divisor) const {
  glUseProgram(program_.name());
  set_uniform(target_, target);
  glUniform1f(scale_, 1 / static_cast<float>(divisor));
}

void TriangleProgram::set_premultiplied(bool premultiplied) const {
  glUniform1i(straight_, premultiplied ? 0 : 1);
}

void TriangleProgram::set_sampling(Sampling sampling) const {
  glUniform1f(lean_, sampling == Sampling::nearest ? 1.0F / 1024 : 0);
}

Result<LightProgram> LightProgram::create() {
  LightProgram made;
  ASSET_TRY(made.program_, link_program(box_vertices, "", light_pixels));
  made.target_ = uniform_of(made.program_, "target");
  made.box_ = uniform_of(made.program_, "box");
  made.covered_ = uniform_of(made.program_, "covered");
  return made;
}

void LightProgram::draw(Size target, Size light, int divisor) const {
  glUseProgram(program_.name());
  set_uniform(target_, target);
  set_uniform(box_, rect_at({}, target));
  set_uniform(covered_, Size{light.width * divisor, light.height * divisor});
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

Result<EffectProgram> EffectProgram::create() {
  EffectProgram made;
  ASSET_TRY(made.program_, link_program(box_vertices, effect_shades, effect_pixels));
  return made;
}

void EffectProgram::draw(Size target, const EffectPlan& plan) const {
  const auto place = [&](const char* name) { return uniform_of(program_, name); };
  glUseProgram(program_.name());
  set_uniform(place("target"), target);
  set_uniform(place("box"), plan.pixels);
  set_uniform(place("reach"), plan.reach);
  set_uniform(place("to_local"), plan.to_local);
  set_uniform(place("to_pixels"), plan.to_pixels);
  glUniform4fv(place("color"), 1, shares_of(plan.color).data());
  glUniform4fv(place("tone"), 1, shares_of(plan.tone).data());
  glUniform1i(place("kind"), plan.kind);
  glUniform2f(place("extent"), plan.size.x, plan.size.y);
  glUniform3f(place("knobs"), plan.strength, plan.phase, plan.variety);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace asset::gl
