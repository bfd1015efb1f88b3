#pragma once

#include <asset/core/result.hpp>
#include <asset/draw/surface.hpp>
#include <asset/draw/vertex.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace asset {

/// As in OpenGL. Points and lines are one pixel of the target wide, whatever the transform.
enum class Primitive : std::uint8_t {
  triangles,
  triangle_strip,
  triangle_fan,
  lines,
  line_strip,
  line_loop,
  points,
};

/// Each of `uvs`, `colors` and `normals` is empty or as long as `positions`.
struct VertexData {
  Texture texture{};  ///< Optional. With a texture, `uvs` are required.
  Primitive primitive = Primitive::triangles;
  std::span<const Vec2> positions{};
  std::span<const Vec2> uvs{};
  std::span<const Rgba> colors{};  ///< Straight alpha.
  /// For a game's own renderer: they appear in the list, rotated by the transform.
  std::span<const Normal> normals{};
  std::span<const std::uint32_t> indices{};  ///< Without them, the vertices are taken in order.
};

/// A shape that is checked once and drawn many times.
class VertexArray {
 public:
  [[nodiscard]] static Result<VertexArray> create(const VertexData& data);
  /// Replaces the shape and keeps the memory, for one that changes every frame. A failure leaves
  /// it as it was.
  [[nodiscard]] Result<void> assign(const VertexData& data);

 private:
  friend class DrawContext;

  Texture texture_;
  int corners_ = 3;  // Per primitive. Strips, fans and loops are expanded to lists.
  std::vector<Vertex> vertices_;
  std::vector<Normal> normals_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace asset
