#include "gl/canvas.hpp"

#include <algorithm>

#include "core/try.hpp"

namespace asset::gl {
namespace {

struct ColorFormat {
  GLint red_bits;
  GLint alpha_bits;
  GLenum format;
};

constexpr ColorFormat other_color_formats[] = {
    {8, 0, GL_RGB8},      {5, 0, GL_RGB565},          {5, 1, GL_RGB5_A1},  {4, 4, GL_RGBA4},
    {10, 2, GL_RGB10_A2}, {11, 0, GL_R11F_G11F_B10F}, {16, 16, GL_RGBA16F}};

// The format of the bound draw framebuffer. OpenGL tells only the sizes of its channels.
GLenum format_of_buffer(const Driver& gl, const Canvas& canvas, GLenum buffer) {
  if (canvas.framebuffer == 0 && !gl.is_embedded())
    buffer = buffer == GL_FRONT || buffer == GL_FRONT_LEFT ? GL_FRONT_LEFT : GL_BACK_LEFT;
  const auto property = [&](GLenum name) {
    GLint value = 0;
    gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer, name, &value);
    return value;
  };
  const GLint red_bits = property(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  const GLint alpha_bits = property(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
  for (const ColorFormat& known : other_color_formats) {
    if (known.red_bits == red_bits && known.alpha_bits == alpha_bits) return known.format;
  }
  // On the desktop we draw with sRGB encoding off, so the copy must not decode.
  const bool encodes =
      gl.is_embedded() && property(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
  return encodes ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}

}  // namespace

Canvas Canvas::current(const Driver& gl) {
  std::array<GLint, 4> viewport{};
  gl.GetIntegerv(GL_VIEWPORT, viewport.data());
  const auto [x, y, width, height] = viewport;
  return {static_cast<GLuint>(gl.integer_of(GL_DRAW_FRAMEBUFFER_BINDING)), {x, y}, {width, height}};
}

void Canvas::bind(const Driver& gl) const {
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  gl.Viewport(corner.x, corner.y, size.width, size.height);
}

// A blit, because unlike a copy into a texture it reads a multisampled framebuffer too. From such a
// one it needs equal formats, and in OpenGL ES equal rectangles.
Result<void> copy_canvas(const Driver& gl, const Canvas& canvas, const Rect& part,
                         RenderTarget& copy) {
  const GLenum drawn_buffer = gl.integer_of(GL_DRAW_BUFFER0);
  const GLenum format =
      drawn_buffer == GL_NONE ? GLenum{GL_RGBA8} : format_of_buffer(gl, canvas, drawn_buffer);
  // It never shrinks, so that the viewports of a split screen share it.
  const Size held = copy.texture().size;
  const Size size{std::max({canvas.corner.x + canvas.size.width, held.width, 1}),
                  std::max({canvas.corner.y + canvas.size.height, held.height, 1})};
  ASSET_CHECK(copy.bind(gl, size, format));
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, canvas.framebuffer);
  const GLenum read_buffer = gl.integer_of(GL_READ_BUFFER);
  gl.ReadBuffer(drawn_buffer);
  const Rect box =
      rect_at({canvas.corner.x + part.x, canvas.corner.y + canvas.size.height - part.bottom()},
              part.size());
  gl.BlitFramebuffer(box.x, box.y, box.right(), box.bottom(), box.x, box.y, box.right(),
                     box.bottom(), GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl.ReadBuffer(read_buffer);
  return {};
}

}  // namespace asset::gl
