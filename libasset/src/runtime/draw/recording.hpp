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

#include "core/prefetch.hpp"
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

  /// Adds quads of one texture with the current settings. Nothing else may be added while it lives.
  class QuadWriter {
   public:
    HWY_INLINE QuadWriter(Recording& into, Texture texture, std::size_t most)
        : into_(into),
          color_(std::bit_cast<std::uint32_t>(into.current.color)),
          request_{into.material_of(texture), static_cast<std::uint32_t>(into.vertices.size())},
          vertices_(into.vertices.room_for(4 * most)),
          frames_(into.frames.room_for(4 * most)),
          requests_(into.layer().requests.room_for(most)),
          depths_(into.layer().depths.room_for(most)) {}
    QuadWriter(const QuadWriter&) = delete;
    QuadWriter& operator=(const QuadWriter&) = delete;
    HWY_INLINE ~QuadWriter() {
      for (std::size_t i = 0; i < count_; ++i, request_.subject += 4) requests_[i] = request_;
      into_.vertices.keep(4 * count_);
      into_.frames.keep(4 * count_);
      if (!std::isfinite(sum_[0] + sum_[1])) [[unlikely]] {
        count_ = into_.drop_quads_not_finite({requests_, count_}, depths_);
      }
      into_.layer().requests.keep(count_);
      into_.layer().depths.keep(count_);
    }

    HWY_INLINE void add(const Quad& quad, FrameId frame, std::int64_t z) {
      sum_ = sum_ + (quad[1] + quad[3]);
      add_level(quad, frame, z);
    }
    /// For a quad whose other corners have the coordinates of its first and third.
    HWY_INLINE void add_level(const Quad& quad, FrameId frame, std::int64_t z) {
      // A frame's arrays outgrow the caches, and a store that has to wait holds up all the rest.
      prefetch_ahead(vertices_);
      prefetch_ahead(vertices_ + 2);
      prefetch_ahead(frames_);
      for (const Four corner : quad) write(*vertices_++, corner);
      frames_ = std::fill_n(frames_, 4, frame);
      prefetch_ahead(depths_ + count_);
      prefetch_ahead(requests_ + count_);
      depths_[count_++] = z;
      sum_ = sum_ + (quad[0] + quad[2]);
    }

   private:
    HWY_INLINE void write(Vertex& vertex, Four position_and_uv) const {
      static_assert(offsetof(Vertex, color) == sizeof(Four));
      std::memcpy(static_cast<void*>(&vertex), &position_and_uv, sizeof(Four));
      std::memcpy(&vertex.color, &color_, sizeof(Rgba));
    }

    Recording& into_;
    std::uint32_t color_;
    Request request_;
    Vertex* vertices_;
    FrameId* frames_;
    Request* requests_;
    std::int64_t* depths_;
    std::size_t count_ = 0;
    Four sum_{};  // If this is finite, so is every corner; one test serves them all.
  };

  /// Puts the top left of the surface's canvas at `position`, and maps that by `map`.
  HWY_INLINE void add_surface(const Surface& surface, const WideTransform& map, Vec2 position,
                              std::int64_t z) {
    if (accepts(surface))
      add_quad(surface, quad_of(map(corners_at(surface, position)), uv_box_of(surface)), z);
  }
  /// Requires a surface that it `accepts`.
  HWY_INLINE void add_quad(const Surface& surface, const Quad& quad, std::int64_t z) {
    QuadWriter(*this, surface.texture, 1).add(quad, surface.frame, z);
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
