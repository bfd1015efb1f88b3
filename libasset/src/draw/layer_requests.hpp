#pragma once

#include <array>
#include <asset/draw/draw_list.hpp>
#include <cstdint>
#include <vector>

namespace asset {

/// What requests must share to form a batch.
struct Material {
  Texture texture;
  std::uint32_t state = 0;  ///< The number of a state block.
  friend constexpr bool operator==(const Material&, const Material&) = default;
};

enum class RequestKind : std::uint8_t { quad, mesh, command };

/// One cache line, because the sort leaves them to be read in no order.
struct alignas(64) Request {
  std::array<Vec2, 4> corners;  ///< Clockwise from the top left of `uv`.
  UvRect uv;
  Rgba color;
  /// A quad's frame id, or the number of the mesh or the command.
  std::uint32_t subject;
  std::uint32_t material;
  RequestKind kind;
};

/// Triangles in the target's pixels, as parts of a layer's three arrays for them.
struct Mesh {
  std::size_t first_vertex = 0;
  std::size_t vertex_count = 0;
  std::size_t first_index = 0;
  std::size_t index_count = 0;
  std::size_t first_normal = 0;
  bool has_normals = false;
};

/// One layer's requests, in the order given.
struct LayerRequests {
  std::vector<Request> requests;
  std::vector<std::int64_t> depths;
  std::vector<Command> commands;
  std::vector<Mesh> meshes;
  std::vector<Vertex> mesh_vertices;
  std::vector<std::uint32_t> mesh_indices;  ///< From the mesh's first vertex.
  std::vector<Normal> mesh_normals;

  void clear() noexcept {
    requests.clear();
    depths.clear();
    commands.clear();
    meshes.clear();
    mesh_vertices.clear();
    mesh_indices.clear();
    mesh_normals.clear();
  }
};

/// The two triangles of four vertices.
inline constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

}  // namespace asset
