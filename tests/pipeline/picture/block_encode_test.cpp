#include "pipeline/picture/blocks/block_encode.hpp"

#include <squish.h>

#include <array>
#include <cstdlib>
#include <vector>

#include "image/image_ops.hpp"
#include "pipeline/picture/pictures.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "support/instruction_sets.hpp"

// libsquish is the reference: its decoder widens by repeating bits and truncates, as the games do.
namespace asset::test {
namespace {

using Blocks = std::vector<std::byte>;
constexpr int bc1 = squish::kDxt1;
constexpr int bc3 = squish::kDxt5;

Blocks encoded(const Image& image, int format, Effort effort,
               BlockAlpha alpha = BlockAlpha::straight) {
  Blocks blocks(image.pixels().size() / (format == bc1 ? 2 : 1));
  (format == bc1 ? encode_bc1 : encode_bc3)(image.pixels(), image.size(), alpha, effort, blocks);
  return blocks;
}

Image decoded(const Blocks& blocks, Size size, int format) {
  Image image(size);
  squish::DecompressImage(&image.pixels()[0].r, size.width, size.height, blocks.data(), format);
  return image;
}

Image round_trip(const Image& image, int format, Effort effort) {
  return decoded(encoded(image, format, effort), image.size(), format);
}

Image squish_round_trip(const Image& image, int format, int fit) {
  Blocks blocks(image.pixels().size());
  squish::CompressImage(&image.pixels()[0].r, image.width(), image.height(), blocks.data(),
                        format | fit);
  return decoded(blocks, image.size(), format);
}

int widened(int code, int bits) { return code << (8 - bits) | code >> (2 * bits - 8); }

/// By trying all pairs of ends: the least error of one value as a mix of 1 part in `steps`.
int least_flat_error(int value, int bits, int steps) {
  int least = 255;
  for (int a = 0; a < 1 << bits; ++a) {
    for (int b = 0; b < 1 << bits; ++b) {
      const int mix = ((steps - 1) * widened(a, bits) + widened(b, bits)) / steps;
      least = std::min(least, std::abs(mix - value));
    }
  }
  return least * least;
}

TEST_CASE("BC1 is as faithful as libsquish's best fit, and more so with more effort") {
  Random random(1);
  const Image image = grainy_picture({64, 64}, random);
  const auto error = [&](const Image& got) { return color_error(got.pixels(), image.pixels()); };
  const auto fast = error(round_trip(image, bc1, Effort::fast));
  const auto normal = error(round_trip(image, bc1, Effort::normal));
  CHECK(fast < error(squish_round_trip(image, bc1, squish::kColourRangeFit)));
  CHECK(normal <= error(squish_round_trip(image, bc1, squish::kColourIterativeClusterFit)));
  CHECK(normal < fast);
  CHECK(error(round_trip(image, bc1, Effort::best)) < normal);
}

TEST_CASE("BC1 makes transparent the texels with alpha below 128, and never opaque black") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  Random random(2);
  Image image = mixed_blocks({64, 64}, random);
  image.at(0, 0).a = 127;
  image.at(1, 0).a = 128;
  const Image got = round_trip(image, bc1, effort);
  CHECK(std::ranges::equal(image.pixels(), got.pixels(),
                           [](Rgba was, Rgba is) { return is.a == (was.a < 128 ? 0 : 255); }));
}

TEST_CASE("The colour under transparent texels changes no byte") {
  Random random(3);
  Image image = mixed_blocks({32, 32}, random);
  const int format = GENERATE(+bc1, +bc3);
  const Blocks before = encoded(image, format, Effort::normal);
  for (Rgba& pixel : image.pixels()) {
    if (pixel.a < (format == bc1 ? 128 : 1)) pixel = {random.byte(), random.byte(), 9, pixel.a};
  }
  CHECK((encoded(image, format, Effort::normal) == before));
}

TEST_CASE("A flat block is as near as any block can be") {
  const auto color = [](int i) {
    const auto wrapped = [](int value) { return static_cast<std::uint8_t>(value); };
    return Rgba{wrapped(i), wrapped(i * 7), wrapped(i * 13 + 5), 255};
  };
  const Image image = column_of_blocks(
      256, [&](int i, std::span<Rgba> block) { std::ranges::fill(block, color(i)); });
  const Image got1 = round_trip(image, bc1, Effort::fast);
  const Image got3 = round_trip(image, bc3, Effort::fast);
  for (int i = 0; i < 256; ++i) {
    const auto least = [&](int steps) {
      return least_flat_error(color(i).r, 5, steps) + least_flat_error(color(i).g, 6, steps) +
             least_flat_error(color(i).b, 5, steps);
    };
    CAPTURE(i);
    REQUIRE(squared_distance(got1.at(0, 4 * i), color(i)) == std::min(least(2), least(3)));
    REQUIRE(squared_distance(got3.at(0, 4 * i), color(i)) == least(3));
  }
}

TEST_CASE("Plain blocks have one form each") {
  const auto bytes_of = [](Rgba color) {
    std::vector<int> bytes;
    for (const std::byte each : encoded(Image({4, 4}, color), bc1, Effort::normal)) {
      bytes.push_back(static_cast<int>(each));
    }
    return bytes;
  };
  CHECK(bytes_of({0, 0, 0, 255}) == std::vector{0, 0, 0, 0, 0, 0, 0, 0});
  CHECK(bytes_of({255, 0, 0, 255}) == std::vector{0, 0xF8, 0, 0xF8, 0, 0, 0, 0});
  CHECK(bytes_of({9, 9, 9, 0}) == std::vector{0, 0, 0, 0, 255, 255, 255, 255});
}

TEST_CASE("A block of two 565 colours comes back exactly") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal);
  Random random(4);
  const auto channel = [&](int bits) {
    return static_cast<std::uint8_t>(widened(random.between(0, (1 << bits) - 1), bits));
  };
  const Image image = column_of_blocks(500, [&](int i, std::span<Rgba> block) {
    const std::array colors{Rgba{channel(5), channel(6), channel(5), 255},
                            Rgba{channel(5), channel(6), channel(5), 255}, Rgba{}};
    for (Rgba& pixel : block) pixel = colors[random.between(0, 1 + i % 2)];
  });
  CHECK((round_trip(image, bc1, effort) == image));
}

TEST_CASE("Decoded BC1 blocks come back exactly, whichever codes they use") {
  Random random(5);
  constexpr int count = 3000;
  Blocks blocks;
  for (int block = 0; block < count; ++block) {
    for (int i = 0; i < 4; ++i) blocks.push_back(std::byte{random.byte()});
    const int allowed = 1 + block % 15;  // A bit for each code.
    for (int row = 0; row < 4; ++row) {
      int codes = 0;
      for (int placed = 0; placed < 4;) {
        const int code = random.between(0, 3);
        if ((allowed >> code & 1) != 0) codes |= code << 2 * placed++;
      }
      blocks.push_back(static_cast<std::byte>(codes));
    }
  }
  const Image image = decoded(blocks, {4, 4 * count}, bc1);
  CHECK(color_error(round_trip(image, bc1, Effort::normal).pixels(), image.pixels()) == 0);
}

TEST_CASE("BC3 keeps alpha 0 and 255, and the rest as well as libsquish does") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  Random random(6);
  const Image image = column_of_blocks(400, [&](int i, std::span<Rgba> block) {
    const int middle = random.between(-20, 275);
    for (Rgba& pixel : block) {
      const int alpha = i % 3 == 0 && random.one_in(4) ? 255 * random.between(0, 1)
                                                       : middle + random.between(-i / 4, i / 4);
      pixel = {50, 60, 70, static_cast<std::uint8_t>(std::clamp(alpha, 0, 255))};
    }
  });
  const auto alpha_error = [&](const Image& got) {
    int error = 0;
    for (std::size_t i = 0; i < got.pixels().size(); ++i) {
      const int gap = got.pixels()[i].a - image.pixels()[i].a;
      error += gap * gap;
    }
    return error;
  };
  const Image got = round_trip(image, bc3, effort);
  CHECK(std::ranges::equal(image.pixels(), got.pixels(), [](Rgba was, Rgba is) {
    return is.a == was.a || (was.a != 0 && was.a != 255);
  }));
  CHECK(alpha_error(got) <= alpha_error(squish_round_trip(image, bc3, squish::kColourRangeFit)));
}

TEST_CASE("BC3 colours are as faithful as libsquish's, also under faint alpha") {
  Random random(7);
  Image image = grainy_picture({32, 32}, random);
  for (Rgba& pixel : image.pixels()) pixel.a = static_cast<std::uint8_t>(random.between(1, 255));
  const Image peer = squish_round_trip(image, bc3, squish::kColourIterativeClusterFit);
  CHECK(color_error(round_trip(image, bc3, Effort::normal).pixels(), image.pixels()) <=
        color_error(peer.pixels(), image.pixels()));
}

TEST_CASE("BC3 keeps premultiplied texels black where they are empty") {
  Random random(9);
  const Image image = premultiplied(grainy_sprite({64, 64}, random));
  const Image got = through_bc3(image, BlockAlpha::premultiplied);
  const Image peer = squish_round_trip(image, bc3, squish::kColourIterativeClusterFit);
  CHECK(color_error(got.pixels(), image.pixels()) <= color_error(peer.pixels(), image.pixels()));
  CHECK((crop(got, {0, 0, 4, 4}) == Image({4, 4})));
}

TEST_CASE("BC3 keeps bled colours, at no cost to the visible ones") {
  Random random(10);
  Image image = grainy_sprite({64, 64}, random);
  bleed_color(image);
  const Image got = through_bc3(image, BlockAlpha::bled);
  CHECK((premultiplied(got) == premultiplied(through_bc3(image, BlockAlpha::straight))));
  CHECK(color_error(got.pixels(), image.pixels()) < 64 * 64 * 3 * 6 * 6);
}

TEST_CASE("BC1 gives a premultiplied texel its full colour when it makes it opaque") {
  Image image({4, 4}, {160, 0, 160, 160});
  image.at(1, 1) = {100, 0, 100, 100};
  Image expected({4, 4}, {255, 0, 255, 255});
  expected.at(1, 1) = {};
  const Blocks blocks = encoded(image, bc1, Effort::normal, BlockAlpha::premultiplied);
  CHECK((decoded(blocks, image.size(), bc1) == expected));
}

TEST_CASE("A block's bytes depend on neither its neighbours nor the instruction set") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  const int format = GENERATE(+bc1, +bc3);
  const BlockAlpha alpha =
      GENERATE(BlockAlpha::straight, BlockAlpha::bled, BlockAlpha::premultiplied);
  Random random(8);
  const Image image = mixed_blocks({4 * 19, 4 * 23}, random);
  Blocks one_by_one;
  for (int y = 0; y < image.height(); y += 4) {
    for (int x = 0; x < image.width(); x += 4) {
      const Blocks block = encoded(crop(image, {x, y, 4, 4}), format, effort, alpha);
      one_by_one.insert(one_by_one.end(), block.begin(), block.end());
    }
  }
  for_each_instruction_set([&] { CHECK((encoded(image, format, effort, alpha) == one_by_one)); });
}

}  // namespace
}  // namespace asset::test
