#pragma once

#include <asset/core/result.hpp>
#include <asset/draw/backend.hpp>
#include <asset/draw/draw_list.hpp>
#include <asset/draw/surface.hpp>
#include <asset/draw/transform.hpp>
#include <cstdint>
#include <memory>

namespace asset {

/// Collects a frame's requests, in any order, and sorts them by z: higher in front, and equal
/// values in the order given. It keeps its memory, so a frame no larger than an earlier one
/// allocates nothing.
class DrawContext {
 public:
  DrawContext();
  /// A context that was moved from may only be assigned to or destroyed.
  DrawContext(DrawContext&&) noexcept;
  DrawContext& operator=(DrawContext&&) noexcept;
  ~DrawContext();

  /// Saves, and restores, the transform, the colour and the sampling.
  void push();
  void pop();

  // Each of these acts on what is drawn before the transforms that were set earlier do.
  void translate(Vec2 offset) noexcept;
  void rotate(float degrees) noexcept;  ///< Clockwise on the screen.
  void scale(Vec2 factors) noexcept;
  void multiply(const Transform& inner) noexcept;
  [[nodiscard]] const Transform& transform() const noexcept;

  /// Multiplies every pixel. Straight alpha: {255, 255, 255, 128} draws half transparent.
  void set_color(Rgba color) noexcept;
  void set_sampling(Sampling sampling);

  /// Puts the top left of the surface's canvas at `position`.
  void draw(const Surface& surface, Vec2 position, std::int64_t z = 0);
  /// Maps the surface's canvas by `placement`, and then by the current transform.
  void draw_transformed(const Surface& surface, const Transform& placement, std::int64_t z = 0);
  /// In the current colour. Draws nothing unless both sides are positive.
  void fill_rect(const RectF& rect, std::int64_t z = 0);

  /// Ends the frame: builds `list()`, and starts the next with no transform, white, and nearest
  /// sampling. Fails with the frame's first fault; the list still holds every sound request.
  [[nodiscard]] Result<void> finish();
  /// The frame that was finished last. Valid until the next is.
  [[nodiscard]] DrawList list() const noexcept;
  /// `finish`, and has `backend` render the list even if that fails.
  [[nodiscard]] Result<void> render(Backend& backend);

 private:
  struct Recording;
  std::unique_ptr<Recording> recording_;
};

}  // namespace asset
