#include <asset/core/codes.hpp>
#include <cmath>

#include "image/image_ops.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

TEST_CASE("premultiplying rounds every colour and alpha to the nearest, and can be undone") {
  int wrong = 0;
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int color = 0; color < 256; ++color) {
      const auto level = static_cast<std::uint8_t>(color);
      Rgba pixel{level, level, level, static_cast<std::uint8_t>(alpha)};
      premultiply({&pixel, 1});
      const Rgba once = pixel;
      wrong += once.r != std::lround(color * alpha / 255.0) || once.a != alpha;
      unpremultiply({&pixel, 1});
      premultiply({&pixel, 1});
      wrong += pixel != once;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a clockwise turn takes the top left to the top right") {
  const Image image = Random(1).image({37, 21});
  const Image turned = turned_clockwise(image);
  REQUIRE(turned.size() == Size{21, 37});
  CHECK(turned.at(20, 0) == image.at(0, 0));
  CHECK(turned.at(20 - 5, 9) == image.at(9, 5));
  CHECK(turned_anticlockwise(turned) == image);
}

TEST_CASE("an image may have 2^30 pixels and no more") {
  CHECK(checked_image_size(1 << 15, 1 << 15).ok());
  CHECK(code_of(checked_image_size(1 << 15, (1 << 15) + 1)) == codes::over_limit);
  CHECK(code_of(checked_image_size(UINT32_MAX, UINT32_MAX)) == codes::over_limit);
}

}  // namespace
}  // namespace asset::test
