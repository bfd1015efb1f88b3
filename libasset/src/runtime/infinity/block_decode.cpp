#include <algorithm>
#include <array>
#include <asset/infinity/pvrz.hpp>
#include <cstring>

#include "image/image_ops.hpp"

namespace asset::infinity {
namespace {

using BlockTexels = std::array<Rgba, 16>;

template <int Count>
std::uint64_t little_endian(const std::byte* bytes) {
  std::uint64_t value = 0;
  for (int i = 0; i < Count; ++i) value |= std::to_integer<std::uint64_t>(bytes[i]) << 8 * i;
  return value;
}

Rgba widened(std::uint64_t color) {
  const std::uint64_t r = color >> 11, g = color >> 5 & 63, b = color & 31;
  return {static_cast<std::uint8_t>(r << 3 | r >> 2), static_cast<std::uint8_t>(g << 2 | g >> 4),
          static_cast<std::uint8_t>(b << 3 | b >> 2), 255};
}

template <unsigned First, unsigned Second>
Rgba blended(Rgba a, Rgba b) {
  const auto channel = [](unsigned x, unsigned y) {
    return static_cast<std::uint8_t>((First * x + Second * y) / (First + Second));
  };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), 255};
}

void decode_colors(const std::byte* block, bool may_have_holes, BlockTexels& texels) {
  const std::uint64_t first = little_endian<2>(block);
  const std::uint64_t second = little_endian<2>(block + 2);
  std::array<Rgba, 4> colors{widened(first), widened(second)};
  if (may_have_holes && first <= second) {
    colors[2] = blended<1, 1>(colors[0], colors[1]);
  } else {
    colors[2] = blended<2, 1>(colors[0], colors[1]);
    colors[3] = blended<1, 2>(colors[0], colors[1]);
  }
  const std::uint64_t indices = little_endian<4>(block + 4);
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = colors[indices >> 2 * i & 3];
}

void decode_alphas(const std::byte* block, BlockTexels& texels) {
  const auto first = std::to_integer<unsigned>(block[0]);
  const auto second = std::to_integer<unsigned>(block[1]);
  std::array<unsigned, 8> alphas{first, second, 0, 0, 0, 0, 0, 255};
  const unsigned steps = first > second ? 7 : 5;
  for (unsigned k = 1; k < steps; ++k) alphas[k + 1] = ((steps - k) * first + k * second) / steps;
  const std::uint64_t indices = little_endian<6>(block + 2);
  for (std::size_t i = 0; i < texels.size(); ++i)
    texels[i].a = static_cast<std::uint8_t>(alphas[indices >> 3 * i & 7]);
}

}  // namespace

Image decode_blocks(std::span<const std::byte> blocks, BlockFormat format, Size size,
                    const Rect& area) {
  assert(blocks.size() >= block_bytes(format, size) && contains(rect_at({}, size), area));
  const std::size_t step = block_bytes(format);
  const std::size_t row_step = block_bytes(format, {size.width, 1});
  Image image(area.size());
  if (area.empty()) return image;
  BlockTexels texels;
  for (std::int32_t y = area.y / 4 * 4; y < area.bottom(); y += 4) {
    for (std::int32_t x = area.x / 4 * 4; x < area.right(); x += 4) {
      const std::byte* block = blocks.data() + y / 4 * row_step + x / 4 * step;
      decode_colors(block + step - 8, format == BlockFormat::bc1, texels);
      if (format == BlockFormat::bc3) decode_alphas(block, texels);
      const Rect part = intersection({x, y, 4, 4}, area);
      for (std::int32_t row = part.y; row < part.bottom(); ++row) {
        Rgba* out = &image.at(part.x - area.x, row - area.y);
        const Rgba* in = &texels[(row - y) * 4 + part.x - x];
        // A constant length compiles to one move.
        if (part.width == 4) {
          std::memcpy(out, in, 4 * sizeof(Rgba));
        } else {
          std::copy_n(in, part.width, out);
        }
      }
    }
  }
  return image;
}

Image decode_blocks(const Pvrz& page, const Rect& area) {
  return page.texels.width() > 0 ? crop(page.texels, area)
                                 : decode_blocks(page.blocks, page.format, page.size, area);
}

}  // namespace asset::infinity
