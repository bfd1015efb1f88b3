#include "gl/programs.hpp"

#include <algorithm>
#include <array>
#include <asset/draw/codes.hpp>
#include <initializer_list>
#include <string>

#include "core/text.hpp"
#include "core/try.hpp"

namespace asset::gl {
namespace {

constexpr const char* desktop_version = "#version 330 core\n";
// Positions in pixels and the effects' hashes need all 32 bits.
constexpr const char* embedded_version = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
)";

constexpr const char* preamble = R"(
uniform vec2 target;
uniform sampler2D picture;
vec4 on_target(vec2 pixel) { return vec4((pixel / target * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0); }
)";

// OpenGL does not say which triangle covers a pixel centre on an edge. So a corner on a centre
// line moves up or left by one subpixel step, and the top and left edges get it. One that a coarser
// rasteriser would round onto the line moves away from it.
constexpr const char* triangle_vertices = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
uniform float scale;
uniform float subpixel;
uniform vec4 factor;
out vec2 uv;
out vec4 color;
void main() {
  vec2 pixel = position * scale;
  vec2 from_centre = fract(pixel) - 0.5;
  vec2 side = 1.0 - 2.0 * step(from_centre, vec2(1.0 / 512.0));
  vec2 on_centre = step(abs(from_centre), vec2(0.5 * subpixel));
  gl_Position = on_target(mix(pixel, floor(pixel) + 0.5 + side * subpixel, on_centre));
  uv = corner_uv;
  color = corner_color * factor;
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
uniform vec2 corner;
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
  vec2 uv = (corner + vec2(source.x, target.y - source.y)) / vec2(textureSize(picture, 0));
  vec4 over = here.paint * color;
  result = over + textureLod(picture, uv, 0.0) * (1.0 - over.a);
}
)";

Result<Object> link_program(const Driver& gl, const char* vertices, const char* helpers,
                            const char* pixels) {
  Object program(gl, Object::Kind::program);
  std::string log;
  std::array<char, 1024> text{};
  const auto attach = [&](GLenum stage, std::initializer_list<const char*> parts) {
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.begin(), nullptr);
    gl.CompileShader(shader);
    gl.GetShaderInfoLog(shader, text.size(), nullptr, text.data());
    log += text.data();
    gl.AttachShader(program.name(), shader);
    gl.DeleteShader(shader);
  };
  const char* const version = gl.is_embedded() ? embedded_version : desktop_version;
  attach(GL_VERTEX_SHADER, {version, preamble, vertices});
  attach(GL_FRAGMENT_SHADER, {version, preamble, helpers, pixels});
  gl.LinkProgram(program.name());
  GLint linked = 0;
  gl.GetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked != 0) return program;
  gl.GetProgramInfoLog(program.name(), text.size(), nullptr, text.data());
  return Error(codes::opengl_refused, {}, concat("a shader does not compile: ", log, text.data()));
}

GLint uniform_of(const Driver& gl, const Object& program, const char* name) {
  return gl.GetUniformLocation(program.name(), name);
}

void set_uniform(const Driver& gl, GLint place, Size size) {
  gl.Uniform2f(place, static_cast<float>(size.width), static_cast<float>(size.height));
}

void set_uniform(const Driver& gl, GLint place, const Rect& rect) {
  gl.Uniform4f(place, static_cast<float>(rect.x), static_cast<float>(rect.y),
               static_cast<float>(rect.width), static_cast<float>(rect.height));
}

void set_uniform(const Driver& gl, GLint place, const Transform& map) {
  const std::array columns{map.x_axis.x, map.x_axis.y, map.y_axis.x,
                           map.y_axis.y, map.origin.x, map.origin.y};
  gl.UniformMatrix3x2fv(place, 1, false, columns.data());
}

}  // namespace

Result<TriangleProgram> TriangleProgram::create(const Driver& gl) {
  TriangleProgram made;
  ASSET_TRY(made.program_, link_program(gl, triangle_vertices, "", triangle_pixels));
  made.target_ = uniform_of(gl, made.program_, "target");
  made.scale_ = uniform_of(gl, made.program_, "scale");
  made.lean_ = uniform_of(gl, made.program_, "lean");
  made.straight_ = uniform_of(gl, made.program_, "straight");
  made.factor_ = uniform_of(gl, made.program_, "factor");
  const int subpixel_bits = std::clamp(gl.integer_of(GL_SUBPIXEL_BITS), 4, 8);
  gl.UseProgram(made.program_.name());
  gl.Uniform1f(uniform_of(gl, made.program_, "subpixel"),
               1 / static_cast<float>(1 << subpixel_bits));
  return made;
}

void TriangleProgram::use(const Driver& gl, Size target, int divisor) const {
  gl.UseProgram(program_.name());
  set_uniform(gl, target_, target);
  gl.Uniform1f(scale_, 1 / static_cast<float>(divisor));
}

void TriangleProgram::set_premultiplied(const Driver& gl, bool premultiplied) const {
  gl.Uniform1i(straight_, premultiplied ? 0 : 1);
}

void TriangleProgram::set_sampling(const Driver& gl, Sampling sampling) const {
  gl.Uniform1f(lean_, sampling == Sampling::nearest ? 1.0F / 1024 : 0);
}

void TriangleProgram::set_factor(const Driver& gl, const std::array<GLfloat, 4>& factor) const {
  gl.Uniform4fv(factor_, 1, factor.data());
}

Result<LightProgram> LightProgram::create(const Driver& gl) {
  LightProgram made;
  ASSET_TRY(made.program_, link_program(gl, box_vertices, "", light_pixels));
  made.target_ = uniform_of(gl, made.program_, "target");
  made.box_ = uniform_of(gl, made.program_, "box");
  made.covered_ = uniform_of(gl, made.program_, "covered");
  return made;
}

void LightProgram::draw(const Driver& gl, Size target, Size light, int divisor) const {
  gl.UseProgram(program_.name());
  set_uniform(gl, target_, target);
  set_uniform(gl, box_, rect_at({}, target));
  set_uniform(gl, covered_, Size{light.width * divisor, light.height * divisor});
  gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

Result<EffectProgram> EffectProgram::create(const Driver& gl) {
  EffectProgram made;
  ASSET_TRY(made.program_, link_program(gl, box_vertices, effect_shades, effect_pixels));
  return made;
}

void EffectProgram::draw(const Driver& gl, const Canvas& target, const EffectPlan& plan) const {
  const auto place = [&](const char* name) { return uniform_of(gl, program_, name); };
  gl.UseProgram(program_.name());
  set_uniform(gl, place("target"), target.size);
  gl.Uniform2f(place("corner"), static_cast<float>(target.corner.x),
               static_cast<float>(target.corner.y));
  set_uniform(gl, place("box"), plan.pixels);
  set_uniform(gl, place("reach"), plan.reach);
  set_uniform(gl, place("to_local"), plan.to_local);
  set_uniform(gl, place("to_pixels"), plan.to_pixels);
  gl.Uniform4fv(place("color"), 1, shares_of(plan.color).data());
  gl.Uniform4fv(place("tone"), 1, shares_of(plan.tone).data());
  gl.Uniform1i(place("kind"), plan.kind);
  gl.Uniform2f(place("extent"), plan.size.x, plan.size.y);
  gl.Uniform3f(place("knobs"), plan.strength, plan.phase, plan.variety);
  gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace asset::gl
