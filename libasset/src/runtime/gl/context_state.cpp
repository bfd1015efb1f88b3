#include "gl/context_state.hpp"

#include <span>
#include <utility>

namespace asset::gl {
namespace {

// The last two are only in contexts with the fixed-function pipeline.
constexpr auto unwanted_switches = std::to_array<GLenum>(
    {GL_CULL_FACE,      GL_DEPTH_TEST,        GL_STENCIL_TEST,       GL_SCISSOR_TEST,
     GL_DITHER,         GL_COLOR_LOGIC_OP,    GL_FRAMEBUFFER_SRGB,   GL_MULTISAMPLE,
     GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD, GL_CLIP_DISTANCE0,
     GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2,    GL_CLIP_DISTANCE3,     GL_CLIP_DISTANCE4,
     GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6,    GL_CLIP_DISTANCE7,     GL_ALPHA_TEST,
     GL_POLYGON_STIPPLE});

std::span<const GLenum> switches_of(Features features) {
  return std::span(unwanted_switches)
      .first(unwanted_switches.size() - (features.fixed_function ? 0 : 2));
}

constexpr std::array<std::pair<GLenum, GLint>, 4> plain_unpacking{{{GL_UNPACK_ALIGNMENT, 1},
                                                                   {GL_UNPACK_ROW_LENGTH, 0},
                                                                   {GL_UNPACK_SKIP_ROWS, 0},
                                                                   {GL_UNPACK_SKIP_PIXELS, 0}}};

}  // namespace

GLint integer_of(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

Features Features::of_current_context() {
  return {(integer_of(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0,
          epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control")};
}

void set_plain_state(Features features) {
  for (const GLenum name : switches_of(features)) glDisable(name);
  if (features.clip_control) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glEnablei(GL_BLEND, 0);
  glBlendEquation(GL_FUNC_ADD);
  glActiveTexture(GL_TEXTURE0);
}

SavedDrawState::SavedDrawState(Features features) : features_(features) {
  const auto names = switches_of(features);
  for (std::size_t i = 0; i < names.size(); ++i) switches_[i] = glIsEnabled(names[i]) != 0;
  if (features.clip_control) {
    clip_control_ = {integer_of(GL_CLIP_ORIGIN), integer_of(GL_CLIP_DEPTH_MODE)};
  }
  glGetIntegerv(GL_VIEWPORT, viewport_.data());
  glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
  glGetBooleani_v(GL_COLOR_WRITEMASK, 0, color_mask_.data());
  glGetFloatv(GL_BLEND_COLOR, blend_color_.data());
  glActiveTexture(GL_TEXTURE0);
  texture_ = integer_of(GL_TEXTURE_BINDING_2D);
  sampler_ = integer_of(GL_SAMPLER_BINDING);
}

SavedDrawState::~SavedDrawState() {
  const auto names = switches_of(features_);
  for (std::size_t i = 0; i < names.size(); ++i) {
    switches_[i] ? glEnable(names[i]) : glDisable(names[i]);
  }
  if (features_.clip_control) glClipControl(clip_control_[0], clip_control_[1]);
  glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
  glPolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
  if (features_.fixed_function) glPolygonMode(GL_BACK, polygon_mode_[1]);
  glColorMaski(0, color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
  blends_ ? glEnablei(GL_BLEND, 0) : glDisablei(GL_BLEND, 0);
  glBlendColor(blend_color_[0], blend_color_[1], blend_color_[2], blend_color_[3]);
  glBlendFuncSeparate(source_rgb_, target_rgb_, source_alpha_, target_alpha_);
  glBlendEquationSeparate(equation_rgb_, equation_alpha_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
  // A program that the game deleted while it was in use is gone now.
  glUseProgram(glIsProgram(program_) != 0 ? program_ : 0);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glBindSampler(0, sampler_);
  glActiveTexture(active_texture_);
}

PlainUpload::PlainUpload() {
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    settings_[i] = integer_of(plain_unpacking[i].first);
    glPixelStorei(plain_unpacking[i].first, plain_unpacking[i].second);
  }
}

PlainUpload::~PlainUpload() {
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    glPixelStorei(plain_unpacking[i].first, settings_[i]);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
  glBindTexture(GL_TEXTURE_2D, texture_);
}

}  // namespace asset::gl
