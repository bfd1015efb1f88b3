#include <algorithm>
#include <array>
#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>

#include "core/text.hpp"
#include "draw/quad_writer.hpp"

namespace asset {
namespace {

/// Along one axis, a third of a nine-slice: pixels of its picture, and where they go.
struct Slice {
  std::int32_t first = 0;
  std::int32_t count = 0;
  float from = 0;
  float to = 0;
};

/// Along one axis, how a trimmed picture and the borders lie on a canvas.
struct SliceAxis {
  std::int64_t offset;
  std::int64_t picture;
  std::int64_t canvas;
  std::int64_t low;
  std::int64_t high;

  [[nodiscard]] bool fits() const { return low >= 0 && high >= 0 && low + high <= canvas; }

  [[nodiscard]] std::array<Slice, 3> stretched(float start, float length) const {
    const double shrink = std::min(1.0, length / std::max(1.0, static_cast<double>(low + high)));
    const double end = double{start} + length;
    const std::array cuts{std::int64_t{0}, low, canvas - high, canvas};
    const std::array places{double{start}, start + static_cast<double>(low) * shrink,
                            end - static_cast<double>(high) * shrink, end};
    std::array<Slice, 3> slices;
    for (std::size_t i = 0; i < slices.size(); ++i) {
      const std::int64_t first = std::max(cuts[i], offset);
      const std::int64_t last = std::min(cuts[i + 1], offset + picture);
      if (first >= last) continue;
      // Exact at both ends, so that neighbours share their edge.
      const auto place = [&](std::int64_t pixel) {
        const double share =
            static_cast<double>(pixel - cuts[i]) / static_cast<double>(cuts[i + 1] - cuts[i]);
        return static_cast<float>(places[i] * (1 - share) + places[i + 1] * share);
      };
      slices[i] = {static_cast<std::int32_t>(first - offset),
                   static_cast<std::int32_t>(last - first), place(first), place(last)};
    }
    return slices;
  }
};

// The texels that show `part` of a surface's picture, which is of `size`.
Rect texels_showing(const Surface& surface, Size size, Rect part) {
  if (surface.flip_x) part.x = size.width - part.right();
  if (surface.flip_y) part.y = size.height - part.bottom();
  if (surface.rotated) part = {size.height - part.bottom(), part.x, part.height, part.width};
  return {surface.texels.x + part.x, surface.texels.y + part.y, part.width, part.height};
}

}  // namespace

void DrawContext::draw_nine_slice(const NineSlice& slice, const RectF& rect, std::int64_t z) {
  const auto& [surface, borders, canvas] = slice;
  const bool has_texels =
      surface.cut != nullptr ? !surface.texels.empty() : recording_->accepts(surface);
  if (!has_texels || rect.width <= 0 || rect.height <= 0) return;
  const Size stored = surface.texels.size();
  const Size size = surface.rotated ? Size{stored.height, stored.width} : stored;
  const auto axis = [](std::int64_t offset, std::int64_t picture, std::int64_t side,
                       std::int64_t low, std::int64_t high) {
    return SliceAxis{offset, picture, side > 0 ? side : offset + picture, low, high};
  };
  const SliceAxis across =
      axis(surface.offset.x, size.width, canvas.width, borders.left, borders.right);
  const SliceAxis down =
      axis(surface.offset.y, size.height, canvas.height, borders.top, borders.bottom);
  if (!across.fits() || !down.fits()) {
    return recording_->fail([&] {
      return Error(
          codes::borders_outside_canvas, {},
          concat("the borders are [", across.low, ", ", down.low, ", ", across.high, ", ",
                 down.high, "] on a canvas of ", across.canvas, " x ", down.canvas, " px"));
    });
  }

  const auto map = WideTransform::of(transform());
  const auto columns = across.stretched(rect.x, rect.width);
  for (const Slice& row : down.stretched(rect.y, rect.height)) {
    for (const Slice& column : columns) {
      if (row.from >= row.to || column.from >= column.to) continue;
      Surface part = surface;
      part.texels =
          texels_showing(surface, size, {column.first, row.first, column.count, row.count});
      const Float4 box{column.from, row.from, column.to, row.to};
      add_surface(*recording_, part, map(corners_of(part, box)), z);
    }
  }
}

}  // namespace asset
