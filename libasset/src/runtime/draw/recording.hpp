#pragma once

// The implementation of `DrawContext`. Per-sprite code is inline, for the library's own drawers.

#include <algorithm>
#include <array>
#include <asset/draw/draw_context.hpp>
#include <cstddef>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "core/hints.hpp"
#include "draw/access_history.hpp"
#include "draw/layer_batches.hpp"
#include "draw/quad.hpp"
#include "draw/radix_sort.hpp"
#include "draw/requests.hpp"

namespace asset {

/// What `push` saves.
struct DrawSettings {
  Transform transform;
  Rgba color{255, 255, 255, 255};  ///< Premultiplied.
  std::optional<Blend> blend;
  Sampling sampling = Sampling::nearest;
  Layer layer = Layer::color;
  std::uint32_t state = 0;  ///< The index of the `DrawState` for the three above.
};

class Recording {
 public:
  [[nodiscard]] static Recording& of(DrawContext& context) { return *context.recording_; }

  DrawSettings current;
  std::vector<DrawSettings> saved;
  std::optional<Lighting> lighting;
  ScratchColumns<Vertex, FrameId> vertices;
  std::vector<Normal> normals;  ///< Up to the last vertex that has one.

  AccessHistory clip_frames;

  /// Call after changing the blend, the sampling or the layer.
  void share_state();
  void restore(const DrawSettings& settings);
  [[nodiscard]] LayerRequests& layer() { return *layer_; }

  /// Keeps the frame's first fault. `make` is called for that one alone, since it allocates.
  template <class Make>
  void fail(Make make) {
    if (!first_fault_) first_fault_ = make();
  }
  void fail_not_finite(const char* subject);
  void fail_quad_not_finite(FrameId frame);

  /// Returns whether the surface has texels to draw. Records a fault if it is not on a texture.
  [[nodiscard]] ASSET_FORCE_INLINE bool accepts(const Surface& surface) {
    if (lies_on_texture(surface)) [[likely]] {
      return !surface.texels.empty();
    }
    if (!first_fault_)
      first_fault_ = fault_of_surface(surface.texture, surface.texels, surface.frame);
    return false;
  }

  [[nodiscard]] ASSET_FORCE_INLINE bool has_room_for_quad() {
    return vertices.has_room(4) && layer().requests.has_room(1);
  }
  ASSET_FORCE_INLINE void make_room_for_quads(std::size_t count) {
    vertices.make_room(4 * count);
    layer().requests.make_room(count);
  }

  /// Returns the number of `texture` with the current state, if the cache has it.
  [[nodiscard]] ASSET_FORCE_INLINE std::optional<std::uint32_t> find_material(
      const Texture& texture) {
    const KnownMaterial& known = cache_slot_of(texture);
    if (std::memcmp(&known.material.texture, &texture, sizeof texture) != 0 ||
        known.material.state != current.state) [[unlikely]]
      return std::nullopt;
    return known.number;
  }
  /// Equal materials usually get the same number. Where they do not, batching compares them.
  [[nodiscard]] ASSET_FORCE_INLINE std::uint32_t material_of(const Texture& texture) {
    const auto known = find_material(texture);
    return known ? *known : append_material(texture);
  }

  /// Adds a request for the mesh indices of `layer()` from `first_index` on.
  void add_mesh(std::size_t first_index, const Texture& texture, std::int64_t z);
  void add_command(const Command& command, std::int64_t z);

  [[nodiscard]] Result<void> finish();
  [[nodiscard]] const DrawList& list() const noexcept { return list_; }

 private:
  static constexpr std::size_t layer_count = 4;

  void add(Request request, std::int64_t z);

  struct KnownMaterial {
    Material material;
    std::uint32_t number = 0;
  };
  [[nodiscard]] KnownMaterial& cache_slot_of(const Texture& texture) {
    const auto hash = static_cast<std::uint32_t>(texture.id) + 61 * current.state;
    return known_materials_[hash % known_materials_.size()];
  }
  [[nodiscard]] std::uint32_t append_material(const Texture& texture);

  std::array<LayerRequests, layer_count> layers_;
  LayerRequests* layer_ = layers_.data();  // That of `current`.
  // The defaults are always number 0.
  std::vector<DrawState> states_{DrawState{}};
  std::vector<Material> materials_{Material{}};
  std::array<KnownMaterial, 256> known_materials_{};
  std::optional<Error> first_fault_;

  RadixSorter sorter_;
  std::array<LayerBatches, layer_count> listed_layers_;
  std::vector<DrawState> listed_states_;
  ScratchColumns<Vertex, FrameId> listed_vertices_;
  std::vector<Normal> listed_normals_;
  DrawList list_;
};

}  // namespace asset
