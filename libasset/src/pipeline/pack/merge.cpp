#include "pipeline/pack/merge.hpp"

#include <array>
#include <cstring>
#include <unordered_map>

#include "image/image_ops.hpp"

namespace asset {
namespace {

constexpr unsigned flip_x = 1;
constexpr unsigned flip_y = 2;

Image flipped(Image image, unsigned flips) {
  if ((flips & flip_x) != 0) mirror_left_right(image);
  if ((flips & flip_y) != 0) mirror_top_bottom(image);
  return image;
}

std::uint64_t hash_of(const Image& image) {
  return static_cast<std::uint64_t>(image.width()) << 32 | pixel_crc32(image);
}

bool same_pixels(const Image& a, const Image& b) {
  return a.size() == b.size() &&
         std::memcmp(a.pixels().data(), b.pixels().data(), a.pixels().size_bytes()) == 0;
}

}  // namespace

Pieces merge_identical(std::span<SourceSprite> sprites, const PackSettings& settings,
                       const Workers& workers) {
  const auto variants_of = [&](const SourceSprite& sprite) {
    // A grid sheet is read by cell, so each of its frames keeps its own.
    if (!settings.merge || settings.layout == PageLayout::grid) return 0U;
    return settings.mirror && !sprite.frame.nine_slice ? 4U : 1U;
  };
  std::vector<std::array<std::uint64_t, 4>> hashes(sprites.size());
  workers.for_each(sprites.size(), [&](std::size_t id) {
    const Image& pixels = sprites[id].pixels;
    for (unsigned flips = 0; flips < variants_of(sprites[id]); ++flips) {
      hashes[id][flips] = flips == 0 ? hash_of(pixels) : hash_of(flipped(pixels, flips));
    }
  });

  Pieces pieces;
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash;
  const auto find_or_add = [&](std::uint32_t id) {
    SourceSprite& sprite = sprites[id];
    for (unsigned flips = 0; flips < variants_of(sprite); ++flips) {
      for (auto [match, end] = by_hash.equal_range(hashes[id][flips]); match != end; ++match) {
        const Image& stored = pieces.all[match->second].pixels;
        if (!(flips == 0 ? same_pixels(stored, sprite.pixels)
                         : same_pixels(stored, flipped(sprite.pixels, flips))))
          continue;
        sprite.frame.flip_x = (flips & flip_x) != 0;
        sprite.frame.flip_y = (flips & flip_y) != 0;
        sprite.pixels = Image();
        return match->second;
      }
    }
    const auto added = static_cast<std::uint32_t>(pieces.all.size());
    if (variants_of(sprite) != 0) by_hash.emplace(hashes[id][0], added);
    pieces.all.push_back({std::exchange(sprite.pixels, Image()), id});
    return added;
  };
  for (std::uint32_t id = 0; id < sprites.size(); ++id) {
    pieces.of_frame.push_back(find_or_add(id));
    if (sprites[id].frame.nine_slice) pieces.all[pieces.of_frame.back()].upright = true;
  }
  return pieces;
}

}  // namespace asset
