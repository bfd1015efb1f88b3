#pragma once

#include <epoxy/gl.h>

#include <array>
#include <bitset>

namespace asset::gl {

[[nodiscard]] GLint integer_of(GLenum name);

/// The parts of a context's state that not every context has.
struct Features {
  bool fixed_function = false;
  bool clip_control = false;

  [[nodiscard]] static Features of_current_context();
};

/// Resets all state that affects rasterisation, except the framebuffer, the
/// viewport, the blend factors and the objects that are bound. Makes texture unit 0 the active one.
void set_plain_state(Features features);

/// Restores, when destroyed, all state that drawing changes. Makes texture unit 0 the active one.
class SavedDrawState {
 public:
  explicit SavedDrawState(Features features);
  SavedDrawState(const SavedDrawState&) = delete;
  SavedDrawState& operator=(const SavedDrawState&) = delete;
  ~SavedDrawState();

  [[nodiscard]] GLuint framebuffer() const { return draw_framebuffer_; }
  [[nodiscard]] const std::array<GLint, 4>& viewport() const { return viewport_; }

 private:
  Features features_;
  std::bitset<32> switches_;
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<GLboolean, 4> color_mask_{};
  std::array<GLfloat, 4> blend_color_{};
  std::array<GLint, 2> clip_control_{};
  bool blends_ = glIsEnabledi(GL_BLEND, 0) != 0;
  GLint source_rgb_ = integer_of(GL_BLEND_SRC_RGB);
  GLint target_rgb_ = integer_of(GL_BLEND_DST_RGB);
  GLint source_alpha_ = integer_of(GL_BLEND_SRC_ALPHA);
  GLint target_alpha_ = integer_of(GL_BLEND_DST_ALPHA);
  GLint equation_rgb_ = integer_of(GL_BLEND_EQUATION_RGB);
  GLint equation_alpha_ = integer_of(GL_BLEND_EQUATION_ALPHA);
  GLint draw_framebuffer_ = integer_of(GL_DRAW_FRAMEBUFFER_BINDING);
  GLint read_framebuffer_ = integer_of(GL_READ_FRAMEBUFFER_BINDING);
  GLint program_ = integer_of(GL_CURRENT_PROGRAM);
  GLint vertex_array_ = integer_of(GL_VERTEX_ARRAY_BINDING);
  GLint array_buffer_ = integer_of(GL_ARRAY_BUFFER_BINDING);
  GLint active_texture_ = integer_of(GL_ACTIVE_TEXTURE);
  GLint texture_ = 0;
  GLint sampler_ = 0;
};

/// While it lives, pixels are read tightly packed from memory. It puts the bound texture back too.
class PlainUpload {
 public:
  PlainUpload();
  PlainUpload(const PlainUpload&) = delete;
  PlainUpload& operator=(const PlainUpload&) = delete;
  ~PlainUpload();

 private:
  GLint texture_ = integer_of(GL_TEXTURE_BINDING_2D);
  GLint buffer_ = integer_of(GL_PIXEL_UNPACK_BUFFER_BINDING);
  std::array<GLint, 4> settings_{};
};

}  // namespace asset::gl
