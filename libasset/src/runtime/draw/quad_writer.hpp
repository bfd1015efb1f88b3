#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "draw/recording.hpp"

namespace asset {

[[nodiscard]] ASSET_FORCE_INLINE bool is_finite(const Corners& corners) {
  // Times zero, a finite number is zero and any other is NaN.
  Float4 probe = corners.top * Float4{} + corners.bottom * Float4{};
  probe = probe + shuffle<2, 3, 0, 1>(probe);
  return !std::isunordered(probe[0], probe[1]);
}

/// Appends quads of one material, in the current colour, to a recording that has room for them.
/// Nothing else may be added while it lives.
class QuadWriter {
 public:
  ASSET_FORCE_INLINE QuadWriter(Recording& into, std::uint32_t material)
      : into_(into),
        layer_(into.layer()),
        color_(std::bit_cast<std::uint32_t>(into.current.color)),
        request_{material, static_cast<std::uint32_t>(into.vertices.size())},
        vertices_(into.vertices.end()),
        requests_(layer_.requests.end()) {}
  QuadWriter(const QuadWriter&) = delete;
  QuadWriter& operator=(const QuadWriter&) = delete;
  ASSET_FORCE_INLINE ~QuadWriter() {
    for (std::size_t i = 0; i < count_; ++i, request_.subject += 4) requests_.first[i] = request_;
    into_.vertices.commit(4 * count_);
    layer_.requests.commit(count_);
  }

  /// Takes back all that was added. Nothing may be added afterward.
  void discard() { count_ = 0; }

  /// Requires finite corners, in the target's pixels.
  ASSET_FORCE_INLINE void add(const Corners& corners, Float4 uv_box, FrameId frame,
                              std::int64_t z) {
    // A frame's arrays outgrow the caches, and a store that misses stalls those behind it.
    prefetch_ahead(vertices_.first);
    prefetch_ahead(vertices_.first + 2);
    prefetch_ahead(vertices_.second);
    prefetch_ahead(requests_.first + count_);
    prefetch_ahead(requests_.second + count_);
    add_vertex(shuffle<0, 1, 4, 5>(corners.top, uv_box));
    add_vertex(shuffle<2, 3, 6, 5>(corners.top, uv_box));
    add_vertex(shuffle<0, 1, 6, 7>(corners.bottom, uv_box));
    add_vertex(shuffle<2, 3, 4, 7>(corners.bottom, uv_box));
    vertices_.second = std::fill_n(vertices_.second, 4, frame);
    requests_.second[count_++] = z;
  }

 private:
  ASSET_FORCE_INLINE void add_vertex(Float4 position_and_uv) {
    static_assert(offsetof(Vertex, color) == sizeof(Float4));
    Vertex& vertex = *vertices_.first++;
    std::memcpy(static_cast<void*>(&vertex), &position_and_uv, sizeof(Float4));
    std::memcpy(&vertex.color, &color_, sizeof(Rgba));
  }

  Recording& into_;
  LayerRequests& layer_;
  std::uint32_t color_;
  Request request_;
  std::pair<Vertex*, FrameId*> vertices_;
  std::pair<Request*, std::int64_t*> requests_;
  std::size_t count_ = 0;
};

/// Adds one quad with the current settings, or records a fault if it is not finite.
ASSET_FORCE_INLINE void add_quad(Recording& into, const Texture& texture, const Corners& corners,
                                 Float4 uv_box, FrameId frame, std::int64_t z) {
  if (!is_finite(corners)) [[unlikely]]
    return into.fail_quad_not_finite(frame);
  into.make_room_for_quads(1);
  QuadWriter(into, into.material_of(texture)).add(corners, uv_box, frame, z);
}

/// Adds the pieces of a cut surface, where the whole one would have `corners`.
void add_cut_surface(Recording& into, const Surface& surface, const Corners& corners,
                     std::int64_t z);

/// Adds a surface, whole or cut, or records its fault. `corners` are in the target's pixels.
ASSET_FORCE_INLINE void add_surface(Recording& into, const Surface& surface, const Corners& corners,
                                    std::int64_t z) {
  if (surface.cut != nullptr) [[unlikely]] {
    add_cut_surface(into, surface, Corners{corners}, z);
  } else if (into.accepts(surface)) {
    add_quad(into, surface.texture, corners, uv_box_of(surface), surface.frame, z);
  }
}

}  // namespace asset
