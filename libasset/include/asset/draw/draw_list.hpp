#pragma once

#include <asset/draw/custom_drawing.hpp>
#include <asset/draw/draw_state.hpp>
#include <asset/draw/effect.hpp>
#include <asset/draw/surface.hpp>
#include <asset/draw/transform.hpp>
#include <asset/draw/vertex.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>

namespace asset {

/// A request that is not made of triangles.
struct Command {
  std::variant<Effect, CustomDrawing*> action;
  Transform transform;
  Rgba color{255, 255, 255, 255};  ///< Premultiplied.
};

/// Neighbouring requests with one texture and one state, as triangles in the target's pixels. A
/// triangle covers the pixels whose centres lie inside it or on its top or left edge, whichever way
/// it winds.
struct Batch {
  Texture texture;                   ///< Optional: else only the vertex colours.
  const DrawState* state = nullptr;  ///< Compare the pointers to see whether the state changes.
  std::span<const std::uint32_t> indices{};  ///< Into the list's vertices, three per triangle.
  /// A batch with a command has no triangles, so a renderer may skip it.
  const Command* command = nullptr;
};

/// One frame. Each layer is in the order in which it is to be drawn.
struct DrawList {
  /// Of all layers, in the order given: only the indices are sorted. A surface adds four: the top
  /// left, top right, bottom right and bottom left of its texels. A cut frame adds four or more for
  /// each piece.
  std::span<const Vertex> vertices{};
  std::span<const Batch> color{};
  /// In the target's pixels too: divide by the lighting's divisor. Empty without lighting.
  std::span<const Batch> light{};
  std::span<const Batch> highlight{};
  std::span<const Batch> overlay{};
  std::optional<Lighting> lighting{};
  std::span<const FrameId> frames{};  ///< Per vertex: its surface's frame, or `no_frame`.
  std::span<const Normal> normals{};  ///< Per vertex; empty unless a vertex array has normals.
};

}  // namespace asset
