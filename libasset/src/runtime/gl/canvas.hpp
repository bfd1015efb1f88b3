#pragma once

#include "gl/objects.hpp"

namespace asset::gl {

/// The current render target.
struct Canvas {
  GLuint framebuffer = 0;
  Point corner;  ///< The viewport's bottom left, as OpenGL counts.
  Size size;
  int divisor = 1;

  /// The viewport of the bound draw framebuffer.
  [[nodiscard]] static Canvas current(const Driver& gl);
  void bind(const Driver& gl) const;
};

/// Copies `part` of the bound canvas to the place in `copy` that it has in its framebuffer. Changes
/// the bound framebuffers.
[[nodiscard]] Result<void> copy_canvas(const Driver& gl, const Canvas& canvas, const Rect& part,
                                       RenderTarget& copy);

}  // namespace asset::gl
