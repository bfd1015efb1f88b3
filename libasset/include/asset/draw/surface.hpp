#pragma once

#include <asset/core/geometry.hpp>
#include <asset/sprite/atlas_data.hpp>
#include <cstdint>
#include <span>

namespace asset {

/// Assigned by a backend, or by a game that draws the batches itself.
enum class TextureId : std::uint32_t { none = 0 };

struct Texture {
  TextureId id = TextureId::none;
  Size size;
  friend constexpr bool operator==(const Texture&, const Texture&) = default;
};

inline constexpr FrameId no_frame{UINT32_MAX};

/// A rectangle of a texture, and how it lies on its canvas. The fields have the same meaning as in
/// `Frame`.
struct Surface {
  Texture texture;
  Rect texels;
  Point offset{};
  bool rotated = false;
  bool flip_x = false;
  bool flip_y = false;
  FrameId frame = no_frame;  ///< Passed through to `DrawList::frames`.
};

/// `pages` are the textures of the atlas's pages. Where one is missing, the surface has none, which
/// a drawing context reports.
[[nodiscard]] inline Surface surface_of(const Atlas& atlas, std::span<const Texture> pages,
                                        FrameId id) noexcept {
  const Frame& frame = atlas.frame(id);
  const Texture texture = frame.page < pages.size() ? pages[frame.page] : Texture{};
  return {texture, frame.rect, frame.offset, frame.rotated, frame.flip_x, frame.flip_y, id};
}

/// A surface whose corners keep their size, while its sides and middle stretch.
struct NineSlice {
  Surface surface;
  Insets borders;  ///< From the edges of the canvas.
  Size canvas{};   ///< Needed only if the surface is trimmed on its right or bottom.
};

/// A frame without borders stretches as a whole.
[[nodiscard]] inline NineSlice nine_slice_of(const Atlas& atlas, std::span<const Texture> pages,
                                             FrameId id) noexcept {
  const Frame& frame = atlas.frame(id);
  return {surface_of(atlas, pages, id), frame.nine_slice.value_or(Insets{}), frame.size};
}

}  // namespace asset
