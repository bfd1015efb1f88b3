#pragma once

#include <array>
#include <asset/draw/draw_list.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/scratch_columns.hpp"

namespace asset {

/// What requests must share to form a batch.
struct Material {
  Texture texture;
  std::uint32_t state = 0;  ///< An index into the draw states.
  friend constexpr bool operator==(const Material&, const Material&) = default;
};

/// Small, because after the sort they are read in random order. Their vertices never move.
struct Request {
  // Added to the number of a material, for what is not a quad.
  static constexpr std::uint32_t mesh = 1U << 30;
  static constexpr std::uint32_t command = 1U << 31;

  std::uint32_t tag;
  std::uint32_t subject;  ///< A quad's first vertex, or the number of a mesh or a command.

  [[nodiscard]] std::uint32_t material() const { return tag % mesh; }
};

/// A part of a layer's mesh indices.
struct Mesh {
  std::size_t first;
  std::size_t count;
};

/// One layer's requests, in the order given.
struct LayerRequests {
  ScratchColumns<Request, std::int64_t> requests;  ///< Each with its z.
  std::vector<std::uint32_t> mesh_indices;
  std::vector<Mesh> meshes;
  std::vector<Command> commands;

  void clear() noexcept {
    requests.clear();
    mesh_indices.clear();
    meshes.clear();
    commands.clear();
  }
};

/// The two triangles of four vertices.
inline constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

}  // namespace asset
