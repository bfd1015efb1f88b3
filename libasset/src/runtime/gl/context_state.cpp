#include "gl/context_state.hpp"

#include <span>
#include <utility>

namespace asset::gl {
namespace {

// OpenGL ES has the first eight. The last two are only in the fixed-function pipeline.
constexpr auto unwanted_switches = std::to_array<GLenum>({GL_CULL_FACE,
                                                          GL_DEPTH_TEST,
                                                          GL_STENCIL_TEST,
                                                          GL_SCISSOR_TEST,
                                                          GL_DITHER,
                                                          GL_RASTERIZER_DISCARD,
                                                          GL_SAMPLE_COVERAGE,
                                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                          GL_COLOR_LOGIC_OP,
                                                          GL_FRAMEBUFFER_SRGB,
                                                          GL_MULTISAMPLE,
                                                          GL_POLYGON_SMOOTH,
                                                          GL_PRIMITIVE_RESTART,
                                                          GL_CLIP_DISTANCE0,
                                                          GL_CLIP_DISTANCE0 + 1,
                                                          GL_CLIP_DISTANCE0 + 2,
                                                          GL_CLIP_DISTANCE0 + 3,
                                                          GL_CLIP_DISTANCE0 + 4,
                                                          GL_CLIP_DISTANCE0 + 5,
                                                          GL_CLIP_DISTANCE0 + 6,
                                                          GL_CLIP_DISTANCE0 + 7,
                                                          GL_ALPHA_TEST,
                                                          GL_POLYGON_STIPPLE});

std::span<const GLenum> switches_of(const Driver& gl) {
  const std::span all(unwanted_switches);
  return all.first(gl.is_embedded() ? 8 : all.size() - (gl.has_fixed_function ? 0 : 2));
}

// The last two are only in WebGL.
constexpr std::pair<GLenum, GLint> plain_unpacking[] = {
    {GL_UNPACK_ALIGNMENT, 1},    {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_SKIP_ROWS, 0},    {GL_UNPACK_SKIP_PIXELS, 0},
    {GL_UNPACK_FLIP_Y_WEBGL, 0}, {GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0}};

// Of the first draw buffer alone, where OpenGL keeps these for each.
void set_color_output(const Driver& gl, bool blends, const std::array<GLint, 4>& mask) {
  const auto [red, green, blue, alpha] = mask;
  if (gl.is_embedded()) {
    gl.ColorMask(red != 0, green != 0, blue != 0, alpha != 0);
    blends ? gl.Enable(GL_BLEND) : gl.Disable(GL_BLEND);
  } else {
    gl.ColorMaski(0, red != 0, green != 0, blue != 0, alpha != 0);
    blends ? gl.Enablei(GL_BLEND, 0) : gl.Disablei(GL_BLEND, 0);
  }
}

}  // namespace

void set_plain_state(const Driver& gl) {
  for (const GLenum name : switches_of(gl)) gl.Disable(name);
  if (gl.has_clip_control) gl.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  if (!gl.is_embedded()) gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  set_color_output(gl, true, {1, 1, 1, 1});
  gl.BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
  gl.ActiveTexture(GL_TEXTURE0);
}

SavedDrawState::SavedDrawState(const Driver& driver) : gl_(driver) {
  const auto names = switches_of(gl_);
  for (std::size_t i = 0; i < names.size(); ++i) switches_[i] = gl_.IsEnabled(names[i]) != 0;
  if (gl_.has_clip_control) {
    clip_control_ = {gl_.integer_of(GL_CLIP_ORIGIN), gl_.integer_of(GL_CLIP_DEPTH_MODE)};
  }
  gl_.GetIntegerv(GL_VIEWPORT, viewport_.data());
  if (!gl_.is_embedded()) gl_.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
  gl_.GetIntegerv(GL_COLOR_WRITEMASK, color_mask_.data());
  gl_.GetFloatv(GL_BLEND_COLOR, blend_color_.data());
  gl_.ActiveTexture(GL_TEXTURE0);
  texture_ = gl_.integer_of(GL_TEXTURE_BINDING_2D);
  sampler_ = gl_.integer_of(GL_SAMPLER_BINDING);
}

SavedDrawState::~SavedDrawState() {
  const auto names = switches_of(gl_);
  for (std::size_t i = 0; i < names.size(); ++i) {
    switches_[i] ? gl_.Enable(names[i]) : gl_.Disable(names[i]);
  }
  if (gl_.has_clip_control) gl_.ClipControl(clip_control_[0], clip_control_[1]);
  gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
  if (!gl_.is_embedded()) gl_.PolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
  if (gl_.has_fixed_function) gl_.PolygonMode(GL_BACK, polygon_mode_[1]);
  set_color_output(gl_, blends_, color_mask_);
  gl_.BlendColor(blend_color_[0], blend_color_[1], blend_color_[2], blend_color_[3]);
  gl_.BlendFuncSeparate(source_rgb_, target_rgb_, source_alpha_, target_alpha_);
  gl_.BlendEquationSeparate(equation_rgb_, equation_alpha_);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
  // A program that the game deleted while it was in use is gone now.
  gl_.UseProgram(program_ != 0 && gl_.IsProgram(program_) != 0 ? program_ : 0);
  gl_.BindVertexArray(vertex_array_);
  gl_.BindBuffer(GL_ARRAY_BUFFER, array_buffer_);
  gl_.ActiveTexture(GL_TEXTURE0);
  gl_.BindTexture(GL_TEXTURE_2D, texture_);
  gl_.BindSampler(0, sampler_);
  gl_.ActiveTexture(active_texture_);
}

PlainUpload::PlainUpload(const Driver& driver) : gl_(driver) {
  gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    settings_[i] = gl_.integer_of(plain_unpacking[i].first);
    gl_.PixelStorei(plain_unpacking[i].first, plain_unpacking[i].second);
  }
}

PlainUpload::~PlainUpload() {
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    gl_.PixelStorei(plain_unpacking[i].first, settings_[i]);
  }
  gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
  gl_.BindTexture(GL_TEXTURE_2D, texture_);
}

}  // namespace asset::gl
