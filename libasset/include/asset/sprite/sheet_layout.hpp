#pragma once

#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>
#include <cstdint>

namespace asset {

/// A grid of equal frames, in texels. Frames run row by row from the top left.
struct SheetLayout {
  std::uint32_t frame_width = 0;
  std::uint32_t frame_height = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::uint32_t frame_spacing = 0;
  std::uint32_t sheet_border = 0;
  friend constexpr bool operator==(const SheetLayout&, const SheetLayout&) = default;
};

/// The texel rectangle of frame `index` on a sheet of `atlas` texels. Allocates nothing, and
/// cannot overflow for any input. Fails with the first of these that applies:
/// `codes::layout_empty`, `codes::atlas_size_invalid`, `codes::frame_index_past_end` (the index
/// never wraps), `codes::layout_does_not_fit`.
[[nodiscard]] Result<Rect> frame_rect(const SheetLayout& layout, std::uint32_t index,
                                      Size atlas) noexcept;

/// `frame_rect` divided by the atlas size, with the same failures. u1 > u0 and v1 > v0 always hold.
[[nodiscard]] Result<UvRect> frame_uv(const SheetLayout& layout, std::uint32_t index,
                                      Size atlas) noexcept;

/// One correctly rounded division per corner. Requires that `texels` lies inside `atlas`.
[[nodiscard]] constexpr UvRect to_uv(const Rect& texels, Size atlas) noexcept {
  const auto width = static_cast<float>(atlas.width);
  const auto height = static_cast<float>(atlas.height);
  return {static_cast<float>(texels.x) / width, static_cast<float>(texels.y) / height,
          static_cast<float>(texels.right()) / width, static_cast<float>(texels.bottom()) / height};
}

}  // namespace asset
