#pragma once

// The inside of a drawing context. What runs once a sprite is inline, for the library's own
// drawers.

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <asset/draw/draw_context.hpp>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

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
  std::uint32_t state = 0;  ///< The number of the block that the three above make.
};

class Recording {
 public:
  [[nodiscard]] static Recording& of(DrawContext& context) { return *context.recording_; }

  DrawSettings current;
  std::vector<DrawSettings> saved;
  std::optional<Lighting> lighting;
  Pile<Vertex> vertices;
  Pile<FrameId> frames;         ///< One a vertex.
  std::vector<Normal> normals;  ///< Up to the last vertex that has one.

  /// Call after changing the blend, the sampling or the layer.
  void share_state();
  [[nodiscard]] LayerRequests& layer() { return layers_[static_cast<std::size_t>(current.layer)]; }

  /// Keeps the frame's first fault. `make` is called for that one alone, since it allocates.
  template <class Make>
  void fail(Make make) {
    if (!first_fault_) first_fault_ = make();
  }
  void fail_not_finite(const char* subject);

  /// Whether the surface has texels. To have no texture, or to leave it, is the frame's fault.
  [[nodiscard]] HWY_INLINE bool accepts(const Surface& surface) {
    if (lies_on_texture(surface)) [[likely]] {
      return !surface.texels.empty();
    }
    if (!first_fault_)
      first_fault_ = fault_of_surface(surface.texture, surface.texels, surface.frame);
    return false;
  }

  /// Adds quads with the current settings. Nothing else may be added while it lives.
  class QuadWriter {
   public:
    HWY_INLINE QuadWriter(Recording& into, std::size_t most)
        : into_(into),
          layer_(into.layer()),
          color_(std::bit_cast<std::uint32_t>(into.current.color)),
          first_vertex_(static_cast<std::uint32_t>(into.vertices.size())),
          vertices_(into.vertices.room_for(4 * most)),
          frames_(into.frames.room_for(4 * most)),
          requests_(layer_.requests.room_for(most)),
          depths_(layer_.depths.room_for(most)) {}
    QuadWriter(const QuadWriter&) = delete;
    QuadWriter& operator=(const QuadWriter&) = delete;
    HWY_INLINE ~QuadWriter() {
      into_.vertices.keep(4 * count_);
      into_.frames.keep(4 * count_);
      if (!std::isfinite((sum_[0] + sum_[1]) + (sum_[2] + sum_[3]))) [[unlikely]] {
        count_ = into_.drop_quads_not_finite({requests_, count_}, depths_);
      }
      layer_.requests.keep(count_);
      layer_.depths.keep(count_);
    }

    /// For the quads that follow.
    HWY_INLINE void set_texture(Texture texture) { material_ = into_.material_of(texture); }

    HWY_INLINE void add(const Corners& corners, Four uv, FrameId frame, std::int64_t z) {
      const auto [top, bottom] = corners;
      sum_ = sum_ + (top - bottom);
      Vertex* const vertex = vertices_ + 4 * count_;
      write(vertex[0], pick<0, 1, 4, 5>(top, uv));
      write(vertex[1], pick<2, 3, 6, 5>(top, uv));
      write(vertex[2], pick<0, 1, 6, 7>(bottom, uv));
      write(vertex[3], pick<2, 3, 4, 7>(bottom, uv));
      std::fill_n(frames_ + 4 * count_, 4, frame);
      requests_[count_] = {material_, first_vertex_ + 4 * static_cast<std::uint32_t>(count_)};
      depths_[count_++] = z;
    }

   private:
    HWY_INLINE void write(Vertex& vertex, Four position_and_uv) const {
      static_assert(offsetof(Vertex, color) == sizeof(Four));
      std::memcpy(static_cast<void*>(&vertex), &position_and_uv, sizeof(Four));
      std::memcpy(&vertex.color, &color_, sizeof(Rgba));
    }

    Recording& into_;
    LayerRequests& layer_;
    std::uint32_t color_;
    std::uint32_t first_vertex_;
    Vertex* vertices_;
    FrameId* frames_;
    Request* requests_;
    std::int64_t* depths_;
    std::size_t count_ = 0;
    std::uint32_t material_ = 0;
    Four sum_{};  // If this is finite, so is every corner; one test serves them all.
  };

  /// Puts the top left of the surface's canvas at `position`, and maps that by `map`.
  HWY_INLINE void add_surface(const Surface& surface, const WideTransform& map, Vec2 position,
                              std::int64_t z) {
    if (!accepts(surface)) return;
    QuadWriter quads(*this, 1);
    quads.set_texture(surface.texture);
    quads.add(map(corners_at(surface, position)), uv_box_of(surface), surface.frame, z);
  }
  /// Maps `corners` by the current transform, and fills them with the current colour.
  void add_plain_quad(const Corners& corners, std::int64_t z);
  /// Of the indices of `layer()` from `first_index` on.
  void add_mesh(std::size_t first_index, const Texture& texture, std::int64_t z);
  void add_command(const Command& command, std::int64_t z);

  [[nodiscard]] Result<void> finish();
  [[nodiscard]] const DrawList& list() const noexcept { return list_; }

 private:
  static constexpr std::size_t layer_count = 4;

  void add(Request request, std::int64_t z);
  /// Moves the sound ones to the front, and returns their number.
  [[nodiscard]] std::size_t drop_quads_not_finite(std::span<Request> quads, std::int64_t* depths);

  // Equal materials mostly get one number. Where they do not, batching compares them.
  [[nodiscard]] HWY_INLINE std::uint32_t material_of(Texture texture) {
    const Material material{texture, current.state};
    const auto hash = static_cast<std::uint32_t>(texture.id) + 61 * current.state;
    KnownMaterial& known = known_materials_[hash % known_materials_.size()];
    if (known.material != material) [[unlikely]] {
      known = {material, append_material(material)};
    }
    return known.number;
  }
  [[nodiscard]] std::uint32_t append_material(Material material);

  struct KnownMaterial {
    Material material;
    std::uint32_t number = 0;
  };

  std::array<LayerRequests, layer_count> layers_;
  // The defaults are always number 0.
  std::vector<DrawState> states_{DrawState{}};
  std::vector<Material> materials_{Material{}};
  std::array<KnownMaterial, 256> known_materials_{};
  std::optional<Error> first_fault_;

  RadixSorter sorter_;
  std::array<LayerBatches, layer_count> listed_layers_;
  std::vector<DrawState> listed_states_;
  Pile<Vertex> listed_vertices_;
  Pile<FrameId> listed_frames_;
  std::vector<Normal> listed_normals_;
  DrawList list_;
};

}  // namespace asset
