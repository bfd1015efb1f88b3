#include "pipeline/sprites/pack/place/merge.hpp"

#include <algorithm>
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

// A component of 0 is stored as 127 or 128, so a negated one may be a level off.
bool is_mirrored_normal_map(const Image& stored, Image map, unsigned flips) {
  negate_normals(map, (flips & flip_x) != 0, (flips & flip_y) != 0);
  return std::ranges::equal(
      stored.pixels(), flipped(std::move(map), flips).pixels(), [](Rgba a, Rgba b) {
        return a.a == b.a &&
               (a.a == 0 || (std::abs(a.r - b.r) <= 1 && std::abs(a.g - b.g) <= 1 && a.b == b.b));
      });
}

bool shows_as(const Piece& piece, const SourceSprite& sprite, unsigned flips) {
  const auto same = [&](const Image& stored, const Image& own) {
    return flips == 0 ? same_pixels(stored, own) : same_pixels(stored, flipped(own, flips));
  };
  return same(piece.pixels, sprite.pixels) &&
         std::ranges::equal(piece.companions, sprite.companions, [&](auto& stored, auto& own) {
           if (stored.first != own.first) return false;
           return flips != 0 && own.first == normal_map_name
                      ? is_mirrored_normal_map(stored.second, own.second, flips)
                      : same(stored.second, own.second);
         });
}

}  // namespace

std::vector<Pieces> merge_identical(std::span<const std::span<SourceSprite>> sizes,
                                    const PackSettings& settings, const Workers& workers) {
  const std::span<SourceSprite> sprites = sizes.front();
  const auto variants_of = [&](const SourceSprite& sprite) {
    // A grid sheet is read by cell, so its frames are never merged.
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

  std::vector<Pieces> pieces(sizes.size());
  const auto is_stored_as = [&](std::uint32_t piece, std::uint32_t id, unsigned flips) {
    for (std::size_t size = 0; size < sizes.size(); ++size) {
      if (!shows_as(pieces[size].all[piece], sizes[size][id], flips)) return false;
    }
    return true;
  };
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash;
  const auto piece_and_flips = [&](std::uint32_t id) {
    for (unsigned flips = 0; flips < variants_of(sprites[id]); ++flips) {
      for (auto [match, end] = by_hash.equal_range(hashes[id][flips]); match != end; ++match) {
        if (is_stored_as(match->second, id, flips)) return std::pair(match->second, flips);
      }
    }
    const auto added = static_cast<std::uint32_t>(pieces.front().all.size());
    if (variants_of(sprites[id]) != 0) by_hash.emplace(hashes[id][0], added);
    return std::pair(added, 0U);
  };
  for (std::uint32_t id = 0; id < sprites.size(); ++id) {
    const auto [piece, flips] = piece_and_flips(id);
    for (std::size_t size = 0; size < sizes.size(); ++size) {
      SourceSprite& sprite = sizes[size][id];
      std::vector<Piece>& all = pieces[size].all;
      const bool upright = sprite.must_stay_upright();
      Piece own{std::exchange(sprite.pixels, Image()), id, upright,
                std::exchange(sprite.companions, {})};
      if (piece == all.size()) all.push_back(std::move(own));
      if (upright) all[piece].upright = true;
      sprite.frame.flip_x = (flips & flip_x) != 0;
      sprite.frame.flip_y = (flips & flip_y) != 0;
      pieces[size].of_frame.push_back(piece);
    }
  }
  return pieces;
}

}  // namespace asset
