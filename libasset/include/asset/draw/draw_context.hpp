#pragma once

#include <asset/core/result.hpp>
#include <asset/draw/backend.hpp>
#include <asset/draw/draw_list.hpp>
#include <asset/draw/surface.hpp>
#include <asset/draw/transform.hpp>
#include <asset/draw/vertex_array.hpp>
#include <cstdint>
#include <optional>
#include <span>

namespace asset {

class Recording;

/// Collects a frame's requests, in any order, and sorts each layer's by z: higher in front, and
/// equal values in the order given. It keeps its memory, so a frame no larger than an earlier one
/// allocates nothing.
class DrawContext {
 public:
  DrawContext();
  /// A context that was moved from may only be assigned to or destroyed.
  DrawContext(DrawContext&&) noexcept;
  DrawContext& operator=(DrawContext&&) noexcept;
  ~DrawContext();

  /// Saves, and restores, the transform, the colour, the sampling, the blend and the layer.
  void push();
  void pop();

  // Each of these post-multiplies the current transform, as in OpenGL.
  void translate(Vec2 offset) noexcept;
  void rotate(float degrees) noexcept;  ///< Clockwise on the screen.
  void scale(Vec2 factors) noexcept;
  void multiply(const Transform& inner) noexcept;
  /// Takes the 2D part of a modelview matrix in OpenGL's column-major order.
  void multiply(std::span<const float, 16> modelview) noexcept;
  [[nodiscard]] const Transform& transform() const noexcept;

  /// Multiplies every pixel. Straight alpha: {255, 255, 255, 128} draws half transparent.
  void set_color(Rgba color) noexcept;
  void set_sampling(Sampling sampling);
  /// By default, the light and highlight layers are additive, and the others blend by alpha.
  void set_blend(std::optional<Blend> blend);
  void set_layer(Layer layer);

  /// Switches the light layer on or off, for this frame and those after it. When on, a frame
  /// without lights has the ambient colour. When off (the default), lights are dropped.
  void set_lighting(std::optional<Lighting> lighting) noexcept;

  /// Puts the top left of the surface's canvas at `position`.
  void draw(const Surface& surface, Vec2 position, std::int64_t z = 0);
  /// Maps the surface's canvas by `placement`, and then by the current transform.
  void draw_transformed(const Surface& surface, const Transform& placement, std::int64_t z = 0);
  /// In the current colour. Draws nothing unless both sides are positive.
  void fill_rect(const RectF& rect, std::int64_t z = 0);
  /// In the current colour, with square ends at the two points.
  void draw_line(Vec2 from, Vec2 to, float width, std::int64_t z = 0);
  /// Fills `rect`. Borders shrink if they do not fit.
  void draw_nine_slice(const NineSlice& slice, const RectF& rect, std::int64_t z = 0);
  /// The array may be changed or destroyed afterward.
  void draw_vertices(const VertexArray& array, std::int64_t z = 0);
  /// Distorts everything behind it. The current colour tints it, and its alpha fades it.
  void draw_effect(const Effect& effect, std::int64_t z = 0);
  /// `drawing` must live for as long as this frame's list is rendered.
  void draw_custom(CustomDrawing& drawing, std::int64_t z = 0);

  /// Ends the frame: builds `list()`, and starts the next on the colour layer, with no transform or
  /// blend, white, and nearest sampling. Fails with the frame's first fault; the list still holds
  /// all valid requests.
  [[nodiscard]] Result<void> finish();
  /// Returns the last finished frame. Valid until the next `finish`.
  [[nodiscard]] DrawList list() const noexcept;
  /// Calls `finish`, and renders the list with `backend` even if that fails.
  [[nodiscard]] Result<void> render(Backend& backend);

 private:
  friend class Recording;
  Recording* recording_;  // Owned. Not a unique_ptr, since `<memory>` is slow to compile.
};

}  // namespace asset
