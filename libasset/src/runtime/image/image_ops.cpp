#include "image/image_ops.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/image/codes.hpp>

#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace asset {

Result<Size> checked_image_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    return Error(codes::image_damaged, {}, concat("the image is ", width, " x ", height, " px"));
  }
  if (std::max(width, height) > limits::image_side || width * height > limits::image_pixels) {
    return Error(codes::over_limit, {},
                 concat("an image of ", width, " x ", height, " px exceeds the limit of ",
                        limits::image_pixels, " pixels, or of ", limits::image_side, " a side"));
  }
  return Size{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
}

void copy_pixels(const Image& source, const Rect& area, Image& target, Point at) {
  assert(contains(source.bounds(), area) && contains(target.bounds(), rect_at(at, area.size())));
  for (int y = 0; y < area.height; ++y) {
    std::copy_n(source.row(area.y + y).data() + area.x, area.width,
                target.row(at.y + y).data() + at.x);
  }
}

Image crop(const Image& source, const Rect& area) {
  Image part(area.size());
  copy_pixels(source, area, part, {});
  return part;
}

Image crop_clamped(const Image& source, const Rect& area) {
  const std::int32_t before = std::clamp(-area.x, 0, area.width);
  const std::int32_t after = std::clamp(area.right() - source.width(), 0, area.width);
  const std::int32_t inside = area.width - before - after;
  Image part(area.size());
  for (std::int32_t y = 0; y < area.height; ++y) {
    const auto row = source.row(std::clamp(area.y + y, 0, source.height() - 1));
    Rgba* out = std::fill_n(part.row(y).data(), before, row.front());
    if (inside > 0) out = std::copy_n(&row[area.x + before], inside, out);
    std::fill_n(out, after, row.back());
  }
  return part;
}

Image turned_clockwise(const Image& source) {
  Image turned({source.height(), source.width()});
  for (int y = 0; y < source.height(); ++y) {
    for (int x = 0; x < source.width(); ++x)
      turned.at(source.height() - 1 - y, x) = source.at(x, y);
  }
  return turned;
}

Image turned_anticlockwise(const Image& source) {
  Image turned = turned_clockwise(source);
  std::reverse(turned.pixels().begin(), turned.pixels().end());
  return turned;
}

void mirror_left_right(Image& image) {
  for (int y = 0; y < image.height(); ++y) std::reverse(image.row(y).begin(), image.row(y).end());
}

void mirror_top_bottom(Image& image) {
  for (int top = 0, bottom = image.height() - 1; top < bottom; ++top, --bottom) {
    std::swap_ranges(image.row(top).begin(), image.row(top).end(), image.row(bottom).begin());
  }
}

std::uint32_t pixel_crc32(const Image& image) { return crc32_of(std::as_bytes(image.pixels())); }

}  // namespace asset
