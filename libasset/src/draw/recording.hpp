#pragma once

// The inside of a drawing context. What runs once a sprite is inline, for the library's own
// drawers.

#include <array>
#include <asset/draw/draw_context.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "draw/affine.hpp"
#include "draw/layer_batches.hpp"
#include "draw/layer_requests.hpp"
#include "draw/radix_sort.hpp"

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

  /// Call after changing the blend, the sampling or the layer.
  void share_state();
  [[nodiscard]] LayerRequests& layer() { return layers_[static_cast<std::size_t>(current.layer)]; }

  /// Keeps the frame's first fault. `make` is called for that one alone, since it allocates.
  template <class Make>
  void fail(Make make) {
    if (!first_fault_) first_fault_ = make();
  }
  void fail_not_finite(const char* subject);

  /// Whether the surface has a texture and lies on it. If not, that is the frame's fault.
  [[nodiscard]] bool accepts(const Surface& surface) {
    const Rect& texels = surface.texels;
    const Size size = surface.texture.size;
    if (surface.texture.id != TextureId::none && (texels.x | texels.y) >= 0 &&
        std::int64_t{texels.x} + texels.width <= size.width &&
        std::int64_t{texels.y} + texels.height <= size.height) [[likely]] {
      return !texels.empty();
    }
    fail_surface(surface);
    return false;
  }

  /// Puts the top left of the surface's canvas at `position`, and maps that by `map`.
  void add_surface(const Surface& surface, const Transform& map, Vec2 position, std::int64_t z) {
    if (!accepts(surface)) return;
    const Vec2 stored = as_vec2(surface.texels.width, surface.texels.height);
    const Vec2 first = position + as_vec2(surface.offset.x, surface.offset.y);
    add_stretched(surface, map, first,
                  first + (surface.rotated ? Vec2{stored.y, stored.x} : stored), z);
  }

  /// Stretches the picture of an accepted surface from its top left at `first` to `opposite`.
  void add_stretched(const Surface& surface, const Transform& map, Vec2 first, Vec2 opposite,
                     std::int64_t z) {
    if (surface.flip_x) std::swap(first.x, opposite.x);
    if (surface.flip_y) std::swap(first.y, opposite.y);
    auto corners = affine::map_corners(map, first, opposite);
    // Stored turned clockwise, the texels start with the picture's bottom left corner.
    if (surface.rotated) corners = {corners[3], corners[0], corners[1], corners[2]};
    const Rect& texels = surface.texels;
    const Vec2 size = as_vec2(surface.texture.size.width, surface.texture.size.height);
    const Vec2 low = as_vec2(texels.x, texels.y);
    const Vec2 high = as_vec2(texels.right(), texels.bottom());
    add_quad(corners, {low.x / size.x, low.y / size.y, high.x / size.x, high.y / size.y},
             surface.texture, surface.frame, z);
  }

  void add_quad(const std::array<Vec2, 4>& corners, const UvRect& uv, const Texture& texture,
                FrameId frame, std::int64_t z) {
    if (!affine::is_finite((corners[0] - corners[2]) + (corners[1] - corners[3]))) [[unlikely]] {
      return fail_not_finite("a quad");
    }
    add({corners, uv, current.color, static_cast<std::uint32_t>(frame), material_of(texture),
         RequestKind::quad},
        z);
  }

  /// The mesh's parts must be in `layer()` already.
  void add_mesh(const Mesh& mesh, const Texture& texture, std::int64_t z);
  void add_command(const Command& command, std::int64_t z);

  [[nodiscard]] Result<void> finish();
  [[nodiscard]] const DrawList& list() const noexcept { return list_; }

 private:
  static constexpr std::size_t layer_count = 4;

  [[nodiscard]] static Vec2 as_vec2(std::int32_t x, std::int32_t y) {
    return {static_cast<float>(x), static_cast<float>(y)};
  }

  void add(const Request& request, std::int64_t z) {
    LayerRequests& into = layer();
    into.requests.push_back(request);
    into.depths.push_back(z);
  }

  // Equal materials mostly get one number. Where they do not, batching compares them.
  [[nodiscard]] std::uint32_t material_of(const Texture& texture) {
    const Material material{texture, current.state};
    const auto hash = static_cast<std::uint32_t>(texture.id) + 61 * current.state;
    KnownMaterial& known = known_materials_[hash % known_materials_.size()];
    if (known.material != material) [[unlikely]] {
      known = {material, append_material(material)};
    }
    return known.number;
  }
  [[nodiscard]] std::uint32_t append_material(Material material);
  void fail_surface(Surface surface);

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
  DrawList list_;
};

}  // namespace asset
