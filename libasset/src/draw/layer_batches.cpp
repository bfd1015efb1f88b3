#include "draw/layer_batches.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

namespace asset {
namespace {

template <class T>
void grow_to(std::vector<T>& items, std::size_t count) {
  if (items.size() < count) items.resize(count);
}

// Writes the indices of the quads whose vertices are numbered [first, end).
std::uint32_t* index_quads(std::uint32_t* out, std::size_t first, std::size_t end) {
  for (; first < end; first += 4) {
    for (const std::uint32_t corner : quad_indices) {
      *out++ = static_cast<std::uint32_t>(first) + corner;
    }
  }
  return out;
}

}  // namespace

/// Walks the sorted requests, and fills the arrays from their starts.
class LayerBatches::Writer {
 public:
  Writer(LayerBatches& out, const LayerRequests& layer, std::span<const std::uint32_t> order,
         std::span<const Material> materials)
      : out_(out),
        layer_(layer),
        materials_(materials),
        next_(order.data()),
        end_(order.data() + order.size()),
        vertex_(out.vertices_.data()),
        frame_(out.frames_.data()),
        index_(out.indices_.data()) {}

  [[nodiscard]] bool done() const { return next_ == end_; }

  Batch take_batch(std::span<const DrawState> states) {
    const Material& material = materials_[request().material];
    Batch batch{material.texture, &states[material.state]};
    if (request().kind == RequestKind::command) {
      batch.command = &out_.commands_[request().subject];
      ++next_;
      return batch;
    }

    const Vertex* const first_vertex = vertex_;
    const FrameId* const first_frame = frame_;
    const std::uint32_t* const first_index = index_;
    std::size_t indexed_vertices = 0;
    bool has_normals = false;
    while (!done() && request().kind != RequestKind::command &&
           materials_[request().material] == material) {
      if (request().kind == RequestKind::quad) {
        write_quads();
        continue;
      }
      const Mesh& mesh = layer_.meshes[request().subject];
      const auto base = static_cast<std::size_t>(vertex_ - first_vertex);
      index_ = index_quads(index_, indexed_vertices, base);
      write_mesh(mesh, static_cast<std::uint32_t>(base));
      indexed_vertices = base + mesh.vertex_count;
      has_normals |= mesh.has_normals;
    }

    batch.vertices = {first_vertex, vertex_};
    batch.frames = {first_frame, frame_};
    if (indexed_vertices == 0) {
      batch.indices = {out_.quad_pattern_.data(), 3 * batch.frames.size()};
    } else {
      index_ = index_quads(index_, indexed_vertices, batch.vertices.size());
      batch.indices = {first_index, index_};
    }
    if (has_normals) batch.normals = {normal_of(first_vertex), batch.vertices.size()};
    return batch;
  }

 private:
  [[nodiscard]] const Request& request() const { return layer_.requests[*next_]; }
  [[nodiscard]] Normal* normal_of(const Vertex* vertex) const {
    return out_.normals_.data() + (vertex - out_.vertices_.data());
  }

  // Takes the quads of one material. It works on copies of the members, which a store of a colour's
  // bytes might change for all that the compiler knows.
  void write_quads() {
    constexpr std::ptrdiff_t ahead = 24;
    const Request* const requests = layer_.requests.data();
    const std::uint32_t material = request().material;
    const std::uint32_t* const end = end_;
    const std::uint32_t* next = next_;
    Vertex* vertex = vertex_;
    FrameId* frame = frame_;
    for (; next != end; ++next, vertex += 4, frame += 2) {
      const Request& quad = requests[*next];
      if (quad.material != material || quad.kind != RequestKind::quad) break;
      if (end - next > ahead) hwy::Prefetch(&requests[next[ahead]]);
      const UvRect uv = quad.uv;
      const Rgba color = quad.color;
      vertex[0] = {quad.corners[0], {uv.u0, uv.v0}, color};
      vertex[1] = {quad.corners[1], {uv.u1, uv.v0}, color};
      vertex[2] = {quad.corners[2], {uv.u1, uv.v1}, color};
      vertex[3] = {quad.corners[3], {uv.u0, uv.v1}, color};
      frame[0] = frame[1] = FrameId{quad.subject};
    }
    next_ = next;
    vertex_ = vertex;
    frame_ = frame;
  }

  void write_mesh(const Mesh& mesh, std::uint32_t base) {
    if (mesh.has_normals) {
      std::copy_n(&layer_.mesh_normals[mesh.first_normal], mesh.vertex_count, normal_of(vertex_));
    }
    vertex_ = std::copy_n(&layer_.mesh_vertices[mesh.first_vertex], mesh.vertex_count, vertex_);
    const auto indices = std::span(layer_.mesh_indices).subspan(mesh.first_index, mesh.index_count);
    for (const std::uint32_t index : indices) *index_++ = base + index;
    frame_ = std::fill_n(frame_, mesh.index_count / 3, no_frame);
    ++next_;
  }

  LayerBatches& out_;
  const LayerRequests& layer_;
  std::span<const Material> materials_;
  const std::uint32_t* next_;
  const std::uint32_t* end_;
  Vertex* vertex_;
  FrameId* frame_;
  std::uint32_t* index_;
};

// How requests fall into batches depends on their depths, so there is room for the worst case.
void LayerBatches::make_room(const LayerRequests& layer) {
  const std::size_t quads = layer.requests.size() - layer.meshes.size() - layer.commands.size();
  const std::size_t vertices = 4 * quads + layer.mesh_vertices.size();
  const std::size_t indices = 6 * quads + layer.mesh_indices.size();
  batches_.reserve(layer.requests.capacity());
  grow_to(vertices_, vertices);
  grow_to(frames_, indices / 3);
  if (!layer.meshes.empty()) grow_to(indices_, indices);
  if (!layer.mesh_normals.empty()) normals_.assign(vertices, Normal{});
  if (const std::size_t patterned = quad_pattern_.size() / 6; patterned < quads) {
    quad_pattern_.resize(6 * quads);
    index_quads(&quad_pattern_[6 * patterned], 4 * patterned, 4 * quads);
  }
}

void LayerBatches::build(const LayerRequests& layer, std::span<const std::uint32_t> order,
                         std::span<const Material> materials, std::span<const DrawState> states) {
  batches_.clear();
  commands_ = layer.commands;
  make_room(layer);
  for (Writer writer(*this, layer, order, materials); !writer.done();) {
    batches_.push_back(writer.take_batch(states));
  }
}

}  // namespace asset
