#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>

#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// A drawing context with an atlas's pages, and the backend that makes pictures of it.
class Painter {
 public:
  [[nodiscard]] static Result<Painter> create(std::vector<Image> pages, const Output& output);

  [[nodiscard]] Backend& backend() { return backend_; }
  [[nodiscard]] DrawContext& context() { return context_; }
  [[nodiscard]] std::span<const Texture> pages() const { return pages_; }
  [[nodiscard]] float zoom() const { return zoom_; }

  /// Returns the context, with `camera` as its transform and the sampling that suits the zoom.
  DrawContext& look_through(const Transform& camera);

  /// A line one pixel wide around the outside of `rect`.
  void outline(const RectF& rect, Rgba color, std::int64_t z);

  /// Renders the context over the background. The result has straight alpha.
  [[nodiscard]] Result<Image> render_picture(Size size);
  // The same in steps. Each `flush` renders the context over the earlier ones, whatever their z.
  void begin_picture(Size size);
  [[nodiscard]] Result<void> flush() { return context_.render(backend_); }
  [[nodiscard]] Image take_picture();

 private:
  SoftwareBackend backend_;
  DrawContext context_;
  std::vector<Texture> pages_;
  float zoom_ = 1;
  Rgba background_{};
};

}  // namespace asset::view
