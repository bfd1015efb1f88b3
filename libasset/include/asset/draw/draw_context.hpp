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

  // Each of these acts on what is drawn before the transforms that were set earlier do.
  void translate(Vec2 offset) noexcept;
  void rotate(float degrees) noexcept;  ///< Clockwise on the screen.
  void scale(Vec2 factors) noexcept;
  void multiply(const Transform& inner) noexcept;
  /// Takes the 2D part of a modelview matrix that is stored by columns, as OpenGL's are.
  void multiply(std::span<const float, 16> modelview) noexcept;
  [[nodiscard]] const Transform& transform() const noexcept;

  /// Multiplies every pixel. Straight alpha: {255, 255, 255, 128} draws half transparent.
  void set_color(Rgba color) noexcept;
  void set_sampling(Sampling sampling);
  /// Without one, the light and highlight layers add, and the others blend by alpha.
  void set_blend(std::optional<Blend> blend);
  void set_layer(Layer layer);

  /// Switches the light layer on or off, for this frame and those after it. On, a frame without
  /// lights is as dark as the ambient colour. Off, which is how it starts, lights are dropped.
  void set_lighting(std::optional<Lighting> lighting) noexcept;

  /// Puts the top left of the surface's canvas at `position`.
  void draw(const Surface& surface, Vec2 position, std::int64_t z = 0);
  /// Maps the surface's canvas by `placement`, and then by the current transform.
  void draw_transformed(const Surface& surface, const Transform& placement, std::int64_t z = 0);
  /// In the current colour. Draws nothing unless both sides are positive.
  void fill_rect(const RectF& rect, std::int64_t z = 0);
  /// In the current colour, with square ends at the two points.
  void draw_line(Vec2 from, Vec2 to, float width, std::int64_t z = 0);
  /// Fills `rect`. Borders that it has no room for shrink.
  void draw_nine_slice(const NineSlice& slice, const RectF& rect, std::int64_t z = 0);
  /// The array may be changed or destroyed afterward.
  void draw_vertices(const VertexArray& array, std::int64_t z = 0);
  /// Acts on all that lies behind it. The current colour tints its paint, and fades all of it.
  void draw_effect(const Effect& effect, std::int64_t z = 0);
  /// `drawing` must live for as long as this frame's list is rendered.
  void draw_custom(CustomDrawing& drawing, std::int64_t z = 0);

  /// Ends the frame: builds `list()`, and starts the next on the colour layer, with no transform or
  /// blend, white, and nearest sampling. Fails with the frame's first fault; the list still holds
  /// every sound request.
  [[nodiscard]] Result<void> finish();
  /// The frame that was finished last. Valid until the next is.
  [[nodiscard]] DrawList list() const noexcept;
  /// `finish`, and has `backend` render the list even if that fails.
  [[nodiscard]] Result<void> render(Backend& backend);

 private:
  friend class Recording;
  Recording* recording_;  // Owned. Not a unique_ptr, since `<memory>` is slow to compile.
};

}  // namespace asset
