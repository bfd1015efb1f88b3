#include <asset/sprite/codes.hpp>
#include <asset/sprite/sheet_layout.hpp>
#include "core/limits.hpp"

namespace asset {
namespace {

// Where the frame at `position` starts along one axis, if it ends within `extent`.
std::optional<std::int32_t> frame_start(std::uint32_t position, std::uint32_t length,
                                        const SheetLayout& layout, std::int32_t extent) noexcept {
  const auto room = static_cast<std::uint64_t>(extent);
  // Every step is at least one texel; ruling this out first keeps the product within 64 bits.
  if (position >= room) return std::nullopt;
  const std::uint64_t start =
      layout.sheet_border + position * (std::uint64_t{length} + layout.frame_spacing);
  if (start + length > room) return std::nullopt;
  return static_cast<std::int32_t>(start);
}

}  // namespace

Result<Rect> frame_rect(const SheetLayout& layout, std::uint32_t index, Size atlas) noexcept {
  if (layout.frame_width == 0 || layout.frame_height == 0 || layout.columns == 0 ||
      layout.rows == 0) {
    return Error(codes::layout_empty);
  }
  if (std::min(atlas.width, atlas.height) < 1 ||
      std::max(atlas.width, atlas.height) > limits::image_side) {
    return Error(codes::atlas_size_invalid);
  }
  const std::uint32_t row = index / layout.columns;
  if (row >= layout.rows) return Error(codes::frame_index_past_end);
  const auto x = frame_start(index % layout.columns, layout.frame_width, layout, atlas.width);
  const auto y = frame_start(row, layout.frame_height, layout, atlas.height);
  if (!x || !y) return Error(codes::layout_does_not_fit);
  return Rect{*x, *y, static_cast<std::int32_t>(layout.frame_width),
              static_cast<std::int32_t>(layout.frame_height)};
}

Result<UvRect> frame_uv(const SheetLayout& layout, std::uint32_t index, Size atlas) noexcept {
  const Result<Rect> texels = frame_rect(layout, index, atlas);
  if (!texels) return texels.error();
  return to_uv(*texels, atlas);
}

}  // namespace asset
