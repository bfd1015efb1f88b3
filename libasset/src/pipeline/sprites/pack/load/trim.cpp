#include "pipeline/sprites/pack/load/trim.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "iso/grid.hpp"

namespace asset {

Rect used_bounds(const Image& image) {
  // One pass over whole words, which compilers turn into vector code.
  std::vector<std::uint32_t> columns(image.width());
  int top = image.height();
  int bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    const Rgba* pixel = image.row(y).data();
    std::uint32_t in_row = 0;
    for (std::uint32_t& in_column : columns) {
      std::uint32_t word = 0;
      std::memcpy(&word, pixel++, sizeof word);
      in_column |= word;
      in_row |= word;
    }
    if (in_row == 0) continue;
    top = std::min(top, y);
    bottom = y + 1;
  }
  if (bottom == 0) return {};
  int left = 0;
  int right = image.width();
  while (columns[left] == 0) ++left;
  while (columns[right - 1] == 0) --right;
  return {left, top, right - left, bottom - top};
}

Rect alpha_bounds(const Image& image, int min_alpha) {
  Rect bounds;
  const auto counts = [min_alpha](Rgba pixel) { return pixel.a >= min_alpha; };
  for (std::int32_t y = 0; y < image.height(); ++y) {
    const auto row = image.row(y);
    const auto first =
        static_cast<std::int32_t>(std::find_if(row.begin(), row.end(), counts) - row.begin());
    const auto end =
        static_cast<std::int32_t>(row.rend() - std::find_if(row.rbegin(), row.rend(), counts));
    bounds = united(bounds, {first, y, end - first, 1});
  }
  return bounds.empty() ? Rect{} : bounds;
}

bool has_visible_pixel(const Image& image) {
  return std::ranges::any_of(image.pixels(), [](Rgba pixel) { return pixel.a != 0; });
}

bool has_color(const Image& image) {
  const auto pixels = image.pixels();
  const auto is_all = [&](int level) {
    return std::ranges::all_of(pixels, [level](Rgba pixel) {
      return pixel.r == level && pixel.g == level && pixel.b == level;
    });
  };
  return !is_all(0) && !is_all(255);
}

}  // namespace asset
