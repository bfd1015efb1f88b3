#include <bit>
#include <cmath>
#include <vector>

#include "image/image_ops.hpp"
#include "pipeline/picture/blocks/bc7_decode.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"
#include "pipeline/picture/pictures.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "support/instruction_sets.hpp"

// The decoder is the reference here, and Mesa is its own: see runtime/gl/bc7_decode_test.cpp.
namespace asset::test {
namespace {

std::vector<std::byte> bc7_blocks(const Image& image, BlockAlpha alpha, Effort effort) {
  std::vector<std::byte> blocks(image.pixels().size());
  encode_bc7(image.pixels(), image.size(), alpha, effort, blocks);
  return blocks;
}

Image through_bc7(const Image& image, BlockAlpha alpha, Effort effort) {
  return decode_bc7(bc7_blocks(image, alpha, effort), image.size());
}

/// What random blocks of one mode decode to.
Image decoded_noise(int mode, Size size, Random& random) {
  std::vector<std::byte> blocks(size.area());
  for (std::byte& each : blocks) each = std::byte{random.byte()};
  for (std::size_t at = 0; at < blocks.size(); at += 16)
    blocks[at] = (blocks[at] | std::byte{1}) << mode;
  return decode_bc7(blocks, size);
}

double psnr(const Image& a, const Image& b) {
  const double samples = 4.0 * static_cast<double>(a.size().area());
  return 10 * std::log10(255.0 * 255 * samples / static_cast<double>(rgba_error(a, b)));
}

TEST_CASE("BC7 finds each mode again in what that mode decodes to") {
  const int mode = GENERATE(0, 1, 2, 3, 4, 5, 6, 7);
  CAPTURE(mode);
  Random random(20 + mode);
  const Image image = decoded_noise(mode, {64, 32}, random);
  const auto blocks = bc7_blocks(image, BlockAlpha::premultiplied, Effort::best);
  int same_mode = 0;
  for (std::size_t at = 0; at < blocks.size(); at += 16) {
    same_mode += std::countr_zero(std::to_integer<unsigned>(blocks[at])) == mode ? 1 : 0;
  }
  // Blocks of low contrast suit several modes.
  CHECK(same_mode > 128 / 2);
  // Any other mode, or one wrong bit, leaves such noise at 20 to 30 dB.
  CHECK(psnr(decode_bc7(blocks, image.size()), image) > 40);
}

TEST_CASE("BC7 beats BC3, and gains with each effort") {
  Random random(30);
  const Image image = premultiplied(grainy_sprite({64, 64}, random));
  const auto error = [&](Effort effort) {
    return rgba_error(through_bc7(image, BlockAlpha::premultiplied, effort), image);
  };
  CHECK(error(Effort::fast) * 2 < rgba_error(through_bc3(image, BlockAlpha::premultiplied), image));
  CHECK(error(Effort::normal) < error(Effort::fast));
  CHECK(error(Effort::best) < error(Effort::normal));
}

TEST_CASE("BC7 keeps a block of one colour exactly") {
  const Image image = column_of_blocks(256, [](int i, std::span<Rgba> block) {
    const auto wrapped = [](int value) { return static_cast<std::uint8_t>(value); };
    std::ranges::fill(block, Rgba{wrapped(i), wrapped(i * 7), wrapped(i * 13), wrapped(i * 5)});
  });
  CHECK((through_bc7(image, BlockAlpha::bled, Effort::fast) == image));
}

TEST_CASE("In BC7 an opaque block stays opaque and an empty one empty") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  const BlockAlpha alpha = GENERATE(BlockAlpha::bled, BlockAlpha::premultiplied);
  Random random(31);
  // Even colours on a line tempt mode 6 to the p-bit 0, and odd ones to the p-bit 1.
  const Image image = column_of_blocks(600, [&](int i, std::span<Rgba> block) {
    const Rgba base = random.pixel();
    const int spread = 1 << i / 2 % 8;
    for (Rgba& pixel : block) {
      const int light = random.between(0, spread);
      const auto channel = [&](int from) {
        const int noise = i % 3 == 0 ? random.between(0, spread) : 0;
        return static_cast<std::uint8_t>(((from / 2 + light + noise) & 0xFE) + i % 2);
      };
      pixel = {channel(base.r), channel(base.g), channel(base.b),
               i % 2 == 0 ? std::uint8_t{255} : std::uint8_t{0}};
    }
  });
  CHECK(std::ranges::equal(through_bc7(image, alpha, effort).pixels(), image.pixels(), {}, &Rgba::a,
                           &Rgba::a));
}

TEST_CASE("BC7 makes no speck of an empty texel, and no hole of an opaque one") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  Random random(36);
  // Under such noise, giving up a texel's alpha would lower the sum of squares.
  const Image image = column_of_blocks(300, [&](int i, std::span<Rgba> block) {
    for (Rgba& pixel : block) {
      pixel = random.pixel();
      if (i % 2 == 0 || random.one_in(4)) pixel.a = 255;
    }
    block[i % 16] = {};
  });
  CHECK(std::ranges::equal(image.pixels(),
                           through_bc7(image, BlockAlpha::premultiplied, effort).pixels(),
                           [](Rgba was, Rgba is) {
                             return (was.a != 0 && was.a != 255) || std::abs(was.a - is.a) <= 32;
                           }));
}

TEST_CASE("Noise in straight colours that are hardly seen costs BC7's other texels little") {
  Random random(32);
  Image calm = grainy_picture({32, 32}, random);
  Image noisy = calm;
  for (std::size_t i = 0; i < calm.pixels().size(); ++i) {
    if (!random.one_in(3)) continue;
    calm.pixels()[i].a = 8;
    noisy.pixels()[i] = {random.byte(), random.byte(), random.byte(), 8};
  }
  const auto seen_error = [](const Image& image, BlockAlpha alpha) {
    return rgba_error(premultiplied(through_bc7(image, alpha, Effort::normal)),
                      premultiplied(image));
  };
  const auto limit = seen_error(calm, BlockAlpha::straight) * 3 / 2;
  CHECK(seen_error(noisy, BlockAlpha::straight) < limit);
  // To the encoder, "premultiplied" means that all texels weigh the same.
  CHECK(seen_error(noisy, BlockAlpha::premultiplied) > limit);
}

TEST_CASE("BC7 keeps the colour under empty texels only if it was bled") {
  Random random(33);
  const Image cleared = grainy_sprite({32, 32}, random);
  Image bled = cleared;
  bleed_color(bled);
  REQUIRE(bled != cleared);
  CHECK((bc7_blocks(bled, BlockAlpha::straight, Effort::normal) ==
         bc7_blocks(cleared, BlockAlpha::straight, Effort::normal)));
  CHECK(psnr(through_bc7(bled, BlockAlpha::bled, Effort::normal), bled) > 34);
}

TEST_CASE("A BC7 block's bytes depend on neither its neighbours nor the instruction set") {
  const Effort effort = GENERATE(Effort::fast, Effort::normal, Effort::best);
  const BlockAlpha alpha = GENERATE(BlockAlpha::straight, BlockAlpha::premultiplied);
  Random random(34);
  const Image image = mixed_blocks({4 * 11, 4 * 13}, random);
  std::vector<std::byte> one_by_one;
  for (int y = 0; y < image.height(); y += 4) {
    for (int x = 0; x < image.width(); x += 4) {
      const auto block = bc7_blocks(crop(image, {x, y, 4, 4}), alpha, effort);
      one_by_one.insert(one_by_one.end(), block.begin(), block.end());
    }
  }
  for_each_instruction_set([&] { CHECK((bc7_blocks(image, alpha, effort) == one_by_one)); });
}

TEST_CASE("A large picture gives the BC7 blocks of its halves") {
  Random random(35);
  const Image image = mixed_blocks({256, 256}, random);
  auto halves = bc7_blocks(crop(image, {0, 0, 256, 100}), BlockAlpha::bled, Effort::fast);
  const auto rest = bc7_blocks(crop(image, {0, 100, 256, 156}), BlockAlpha::bled, Effort::fast);
  halves.insert(halves.end(), rest.begin(), rest.end());
  CHECK((bc7_blocks(image, BlockAlpha::bled, Effort::fast) == halves));
}

}  // namespace
}  // namespace asset::test
