#include "pipeline/sprites/pack/load/trim.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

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

}  // namespace asset
