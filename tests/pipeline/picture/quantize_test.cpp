#include "pipeline/picture/palette/quantize.hpp"

#include <vector>

#include "pipeline/picture/palette/color_clusters.hpp"
#include "pipeline/picture/pictures.hpp"
#include "support/instruction_sets.hpp"

namespace asset::test {
namespace {

std::vector<Rgba> expanded(const Quantized& quantized) {
  std::vector<Rgba> pixels;
  pixels.reserve(quantized.indices.size());
  for (const std::uint8_t index : quantized.indices) pixels.push_back(quantized.palette.at(index));
  return pixels;
}

/// Each of `count` distinct opaque colours several times.
std::vector<Rgba> pixels_of_colors(int count, Random& random) {
  std::vector<Rgba> pixels;
  pixels.reserve(count + 1000);
  for (int i = 0; i < count; ++i) {
    pixels.push_back(
        {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i / 256), random.byte(), 255});
  }
  for (int i = 0; i < 1000; ++i) pixels.push_back(pixels[random.between(0, count - 1)]);
  return pixels;
}

TEST_CASE("Pixels of few enough colours come back exactly") {
  const int most = GENERATE(2, 17, 256);
  Random random(1);
  std::vector<Rgba> pixels = pixels_of_colors(most, random);
  CHECK((expanded(quantize(pixels, most, Effort::fast)) == pixels));

  pixels = pixels_of_colors(most - 1, random);
  pixels.emplace_back();
  CHECK((expanded(quantize(pixels, most, Effort::fast)) == pixels));
}

TEST_CASE("The transparent entry is the first, and counts among the colours") {
  const int most = GENERATE(2, 17, 256);
  const int colors = GENERATE(0, 1, 100);
  Random random(2);
  std::vector<Rgba> pixels = pixels_of_colors(most - 1 + colors, random);
  for (std::size_t i = pixels.size() - 900; i < pixels.size(); ++i) pixels[i].a = random.byte();
  pixels.insert(pixels.end(), {{0, 0, 0, 127}, {pixels[0].r, pixels[0].g, pixels[0].b, 128}});
  const Quantized got = quantize(pixels, most, Effort::normal);
  REQUIRE(std::ssize(got.palette) == most);
  CHECK(got.palette[0] == Rgba{});
  CHECK(std::ranges::count(got.palette, 255, &Rgba::a) == most - 1);
  CHECK(std::ranges::equal(pixels, got.indices,
                           [](Rgba pixel, int index) { return (pixel.a < 128) == (index == 0); }));
}

TEST_CASE("No pixels, or only transparent ones, need no colour") {
  CHECK(quantize({}, 256, Effort::normal).palette.empty());
  const Quantized got = quantize(std::vector(5, Rgba{1, 2, 3, 4}), 256, Effort::normal);
  CHECK(got.palette == std::vector{Rgba{}});
  CHECK(got.indices == std::vector<std::uint8_t>(5));
}

TEST_CASE("Clusters that lie far apart each get their mean") {
  // Enough pixels for the sums of squares to pass 32 bits.
  std::vector<Rgba> pixels;
  std::vector<Rgba> means;
  for (int i = 0; i < 8 * 3 * 10'000; ++i) {
    const auto channel = [&](int bit, int offset) {
      return static_cast<std::uint8_t>(((i >> bit & 1) != 0 ? 250 : 10) + offset);
    };
    const int offset = i / 8 % 3 - 1;
    pixels.push_back({channel(0, offset), channel(1, -2 * offset), channel(2, 3 * offset), 255});
    means.push_back({channel(0, 0), channel(1, 0), channel(2, 0), 255});
  }
  for_each_instruction_set([&] { CHECK((expanded(quantize(pixels, 8, Effort::fast)) == means)); });
}

TEST_CASE("An even ramp is cut into even steps") {
  std::vector<Rgba> pixels(256);
  for (int i = 0; i < 256; ++i) pixels[i] = {7, static_cast<std::uint8_t>(i), 9, 255};
  // Four neighbouring values are at best 1, 0, 1 and 2 from a whole number.
  CHECK(color_error(expanded(quantize(pixels, 64, Effort::normal)), pixels) == 64 * 6);
}

TEST_CASE("More effort gives a more faithful palette") {
  Random random(3);
  const Image image = grainy_picture({64, 64}, random);
  const auto error = [&](Effort effort) {
    return color_error(expanded(quantize(image.pixels(), 256, effort)), image.pixels());
  };
  CHECK(error(Effort::normal) < error(Effort::fast));
  CHECK(error(Effort::best) < error(Effort::normal));
}

TEST_CASE("The pruned search finds what a look at every centre finds") {
  const std::size_t most = GENERATE(3U, 100U, 256U);
  Random random(4);
  const auto packed = [](Rgba color) { return color.r | color.g << 8 | color.b << 16; };
  const Image image = grainy_picture({37, 41}, random);
  for_each_instruction_set([&] {
    ColorPoints points{.count = image.pixels().size()};
    for (const Rgba pixel : image.pixels()) {
      points.positions.push_back(static_cast<std::int32_t>(points.colors.size()));
      points.colors.push_back(packed(pixel));
    }
    points.colors.resize(points.count + ColorPoints::group);
    points.positions.resize(points.colors.size());
    ColorClusters clusters = split_colors(points, most);
    const auto pixel_of = [&](std::size_t i) { return image.pixels()[points.positions[i]]; };

    std::vector<Rgba> palette(most);
    for (std::size_t i = 0; i < points.count; ++i) palette[clusters.labels[i]] = pixel_of(i);
    std::vector<std::int32_t> centers(most);
    std::ranges::transform(palette, centers.begin(), packed);
    REQUIRE(move_to_nearest(points, centers, clusters) > 0);

    std::vector<ColorTotals> totals(most);
    int wrong = 0;
    for (std::size_t i = 0; i < points.count; ++i) {
      const Rgba pixel = pixel_of(i);
      std::size_t nearest = 0;
      for (std::size_t j = 1; j < most; ++j) {
        if (squared_distance(palette[j], pixel) < squared_distance(palette[nearest], pixel))
          nearest = j;
      }
      wrong += clusters.labels[i] == nearest ? 0 : 1;
      ColorTotals& total = totals[nearest];
      total = {total[0] + pixel.r, total[1] + pixel.g, total[2] + pixel.b, total[3] + 1};
    }
    CHECK(wrong == 0);
    CHECK((clusters.totals == totals));
  });
}

TEST_CASE("Every instruction set gives the same palette and indices") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  Random random(5);
  for (const Image& image : {grainy_picture({64, 64}, random), random.image({61, 33})}) {
    const Quantized first = quantize(image.pixels(), 256, effort);
    for_each_instruction_set([&] {
      const Quantized got = quantize(image.pixels(), 256, effort);
      CHECK((got.palette == first.palette && got.indices == first.indices));
    });
  }
}

}  // namespace
}  // namespace asset::test
