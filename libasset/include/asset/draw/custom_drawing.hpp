#pragma once

#include <asset/draw/draw_state.hpp>
#include <asset/draw/transform.hpp>
#include <asset/image/image.hpp>

namespace asset {

/// The context's settings when the request was made, and the backend's target.
struct CustomCall {
  Transform transform;  ///< To this target's pixels. The light layer's may be larger.
  Rgba color{};         ///< Premultiplied.
  DrawState state;
  Size target_size;
  Image* pixels = nullptr;  ///< The software backend's target, else null. Do not resize it.
};

/// The game's own drawing, called at its place among the sorted requests. Under OpenGL the layer's
/// framebuffer, its viewport and the blend factors are set.
class CustomDrawing {
 public:
  virtual ~CustomDrawing() = default;
  /// Must not finish or render a frame of the context or the backend that calls it.
  virtual void draw(const CustomCall& call) = 0;
};

}  // namespace asset
