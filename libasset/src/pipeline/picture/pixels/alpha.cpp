#include "pipeline/picture/pixels/alpha.hpp"

#include <bit>
#include <cstring>
#include <vector>

namespace asset {
namespace {

enum class Reached : std::uint8_t { not_yet, in_this_ring, colored };

template <class Visit>
void for_each_neighbour(Point at, Size size, Visit visit) {
  for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, size.height - 1); ++y) {
    for (int x = std::max(at.x - 1, 0); x <= std::min(at.x + 1, size.width - 1); ++x)
      visit(Point{x, y});
  }
}

}  // namespace

void apply_color_key(std::span<Rgba> pixels, Rgba key) {
  if (key.a == 0) return;
  for (Rgba& pixel : pixels) {
    if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b) pixel.a = 0;
  }
}

void clear_hidden_color(std::span<Rgba> pixels) {
  // As whole words, which compilers turn into vector code.
  constexpr auto alpha_bits = std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255});
  for (Rgba& pixel : pixels) {
    std::uint32_t word = 0;
    std::memcpy(&word, &pixel, sizeof word);
    word = (word & alpha_bits) != 0 ? word : 0;
    std::memcpy(&pixel, &word, sizeof word);
  }
}

// Grows outward ring by ring. A pixel takes the mean of its neighbours in earlier rings.
void bleed_color(Image& image) {
  const Size size = image.size();
  std::vector<Reached> states(image.pixels().size());
  const auto state = [&](Point at) -> Reached& {
    return states[static_cast<std::size_t>(at.y) * size.width + at.x];
  };
  std::vector<Point> ring;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (image.at(x, y).a != 0) ring.push_back({x, y});
    }
  }
  for (std::vector<Point> next; !ring.empty(); std::swap(ring, next)) {
    for (const Point at : ring) state(at) = Reached::colored;
    next.clear();
    for (const Point at : ring) {
      for_each_neighbour(at, size, [&](Point neighbour) {
        if (state(neighbour) != Reached::not_yet) return;
        state(neighbour) = Reached::in_this_ring;
        next.push_back(neighbour);
      });
    }
    for (const Point at : next) {
      unsigned r = 0, g = 0, b = 0, count = 0;
      for_each_neighbour(at, size, [&](Point neighbour) {
        if (state(neighbour) != Reached::colored) return;
        const Rgba color = image.at(neighbour.x, neighbour.y);
        r += color.r;
        g += color.g;
        b += color.b;
        ++count;
      });
      const auto mean = [&](unsigned sum) {
        return static_cast<std::uint8_t>((sum + count / 2) / count);
      };
      image.at(at.x, at.y) = {mean(r), mean(g), mean(b), 0};
    }
  }
}

}  // namespace asset
