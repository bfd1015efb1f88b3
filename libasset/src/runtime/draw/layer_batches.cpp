#include "draw/layer_batches.hpp"

#include <algorithm>

#include "core/hints.hpp"

namespace asset {
namespace {

/// Walks the sorted requests, and writes their indices.
struct IndexWriter {
  const Request* requests;
  const std::uint32_t* next;
  const std::uint32_t* end;
  std::uint32_t* index;

  [[nodiscard]] bool done() const { return next == end; }
  [[nodiscard]] Request request() const { return requests[*next]; }

  // Takes all the quads of one material that follow.
  void write_quads() {
    const std::uint32_t tag = request().tag;
    const auto write_next = [&] {
      const Request quad = request();
      if (quad.tag != tag) return false;
      prefetch_ahead(index);
      for (const std::uint32_t corner : quad_indices) *index++ = quad.subject + corner;
      ++next;
      return true;
    };
    constexpr std::ptrdiff_t ahead = 64;
    for (const std::uint32_t* const near_end = end - std::min(ahead, end - next);
         next != near_end;) {
      prefetch(&requests[next[ahead]]);
      if (!write_next()) return;
    }
    while (!done() && write_next()) {
    }
  }

  void write_mesh(const LayerRequests& layer) {
    const Mesh mesh = layer.meshes[request().subject];
    index = std::copy_n(&layer.mesh_indices[mesh.first], mesh.count, index);
    ++next;
  }
};

}  // namespace

void LayerBatches::build(const LayerRequests& layer, std::span<const std::uint32_t> order,
                         std::span<const Material> materials, std::span<const DrawState> states) {
  batches_.clear();
  commands_ = layer.commands;
  // How many batches there are depends on the depths, so there is room for the worst case.
  batches_.reserve(layer.requests.capacity());
  const std::size_t max_indices = quad_indices.size() * order.size() + layer.mesh_indices.size();
  if (indices_.size() < max_indices) indices_.resize(max_indices);
  IndexWriter writer{layer.requests.firsts().data(), order.data(), order.data() + order.size(),
                     indices_.data()};

  while (!writer.done()) {
    const Material material = materials[writer.request().material()];
    Batch& batch = batches_.emplace_back(Batch{material.texture, &states[material.state]});
    if (writer.request().tag >= Request::command) {
      batch.command = &commands_[writer.request().subject];
      ++writer.next;
      continue;
    }
    const std::uint32_t* const first = writer.index;
    while (!writer.done() && writer.request().tag < Request::command &&
           materials[writer.request().material()] == material) {
      writer.request().tag < Request::mesh ? writer.write_quads() : writer.write_mesh(layer);
    }
    batch.indices = {first, writer.index};
  }
}

}  // namespace asset
