#pragma once

#include <asset/draw/draw_state.hpp>
#include <asset/draw/transform.hpp>
#include <asset/image/image.hpp>

namespace asset {

/// What the context held when the request was made, and where the backend is drawing.
struct CustomCall {
  Transform transform;  ///< To the pixels of this target, which for the light layer may be coarse.
  Rgba color{};         ///< Premultiplied.
  DrawState state;
  Size target_size;
  Image* pixels = nullptr;  ///< The software backend's target, else null. Keep its size.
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
