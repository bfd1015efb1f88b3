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

struct PieceGeometry;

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
  /// Set for a frame that is cut into pieces. `texels` is then a part of the picture that they
  /// form, `texture` is that of the first piece's page, and `pages` has those of the others.
  const PieceGeometry* cut = nullptr;
  std::span<const Texture> pages{};
};

/// For `surface_of`. Requires a frame that has pieces.
[[nodiscard]] const PieceGeometry& piece_geometry_of(const Atlas& atlas, FrameId id) noexcept;

/// `pages` are the textures of the atlas's pages. Where one is missing, the surface has none, which
/// a drawing context reports. The surface of a cut frame borrows `pages` and the atlas's data.
[[nodiscard]] inline Surface surface_of(const Atlas& atlas, std::span<const Texture> pages,
                                        FrameId id) noexcept {
  const Frame& frame = atlas.frame(id);
  const Texture texture = frame.page < pages.size() ? pages[frame.page] : Texture{};
  Surface surface{texture, frame.rect, frame.offset, frame.rotated, frame.flip_x, frame.flip_y, id};
  if (!frame.pieces.empty()) [[unlikely]] {
    surface.cut = &piece_geometry_of(atlas, id);
    surface.pages = pages;
  }
  return surface;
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
