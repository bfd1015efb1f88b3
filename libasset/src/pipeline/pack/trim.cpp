#include "pipeline/pack/trim.hpp"

#include <bit>

namespace asset {
namespace {

bool is_zero(std::span<const Rgba> pixels) {
  std::uint32_t bits = 0;
  for (const Rgba& pixel : pixels) bits |= std::bit_cast<std::uint32_t>(pixel);
  return bits == 0;
}

}  // namespace

Rect used_bounds(const Image& image) {
  int top = 0;
  int bottom = image.height();
  while (top < bottom && is_zero(image.row(top))) ++top;
  if (top == bottom) return {};
  while (is_zero(image.row(bottom - 1))) --bottom;
  int left = image.width();
  int right = 0;
  for (int y = top; y < bottom; ++y) {
    const auto row = image.row(y);
    if (!is_zero(row.first(left))) {
      for (left = 0; is_zero(row.subspan(left, 1));) ++left;
    }
    if (!is_zero(row.subspan(right))) {
      for (right = image.width(); is_zero(row.subspan(right - 1, 1));) --right;
    }
  }
  return {left, top, right - left, bottom - top};
}

}  // namespace asset
