#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <span>
#include <vector>

namespace asset::view {

struct Look {
  int zoom = 1;
  Rgba background{};  ///< Straight alpha.
};

/// A drawing context with an atlas's pages, and the backend that makes pictures of it.
class Painter {
 public:
  [[nodiscard]] static Result<Painter> create(std::vector<Image> pages, const Look& look);

  [[nodiscard]] DrawContext& context() { return context_; }
  [[nodiscard]] std::span<const Texture> pages() const { return pages_; }
  [[nodiscard]] float zoom() const { return static_cast<float>(look_.zoom); }

  /// A line one pixel wide around the outside of `rect`.
  void outline(const RectF& rect, Rgba color, std::int64_t z);

  /// What was drawn since the last call, over the background, with straight alpha.
  [[nodiscard]] Result<Image> take_picture(Size size);

 private:
  SoftwareBackend backend_;
  DrawContext context_;
  std::vector<Texture> pages_;
  Look look_;
};

}  // namespace asset::view
