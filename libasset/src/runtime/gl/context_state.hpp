#pragma once

#include <array>
#include <bitset>

#include "gl/driver.hpp"

namespace asset::gl {

/// Resets all state that affects rasterisation, except the framebuffer, the
/// viewport, the blend factors and the objects that are bound. Makes texture unit 0 the active one.
void set_plain_state(const Driver& gl);

/// Restores, when destroyed, all state that drawing changes. Makes texture unit 0 the active one.
class SavedDrawState {
 public:
  explicit SavedDrawState(const Driver& driver);
  SavedDrawState(const SavedDrawState&) = delete;
  SavedDrawState& operator=(const SavedDrawState&) = delete;
  ~SavedDrawState();

 private:
  const Driver& gl_;
  std::bitset<32> switches_;
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<GLint, 4> color_mask_{};
  std::array<GLfloat, 4> blend_color_{};
  std::array<GLint, 2> clip_control_{};
  bool blends_ = gl_.IsEnabled(GL_BLEND) != 0;
  GLint source_rgb_ = gl_.integer_of(GL_BLEND_SRC_RGB);
  GLint target_rgb_ = gl_.integer_of(GL_BLEND_DST_RGB);
  GLint source_alpha_ = gl_.integer_of(GL_BLEND_SRC_ALPHA);
  GLint target_alpha_ = gl_.integer_of(GL_BLEND_DST_ALPHA);
  GLint equation_rgb_ = gl_.integer_of(GL_BLEND_EQUATION_RGB);
  GLint equation_alpha_ = gl_.integer_of(GL_BLEND_EQUATION_ALPHA);
  GLint draw_framebuffer_ = gl_.integer_of(GL_DRAW_FRAMEBUFFER_BINDING);
  GLint read_framebuffer_ = gl_.integer_of(GL_READ_FRAMEBUFFER_BINDING);
  GLint program_ = gl_.integer_of(GL_CURRENT_PROGRAM);
  GLint vertex_array_ = gl_.integer_of(GL_VERTEX_ARRAY_BINDING);
  GLint array_buffer_ = gl_.integer_of(GL_ARRAY_BUFFER_BINDING);
  GLint active_texture_ = gl_.integer_of(GL_ACTIVE_TEXTURE);
  GLint texture_ = 0;
  GLint sampler_ = 0;
};

/// While it lives, pixels are read tightly packed from memory. It puts the bound texture back too.
class PlainUpload {
 public:
  explicit PlainUpload(const Driver& driver);
  PlainUpload(const PlainUpload&) = delete;
  PlainUpload& operator=(const PlainUpload&) = delete;
  ~PlainUpload();

 private:
  const Driver& gl_;
  GLint texture_ = gl_.integer_of(GL_TEXTURE_BINDING_2D);
  GLint buffer_ = gl_.integer_of(GL_PIXEL_UNPACK_BUFFER_BINDING);
  std::array<GLint, is_webgl ? 6 : 4> settings_{};
};

}  // namespace asset::gl
