#include "pipeline/picture/png/png_encode.hpp"

#include <zlib.h>

#include "image/png.hpp"
#include "pipeline/picture/deflate/deflate.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

// Bands of noise, of slopes and of nothing, so that different filters win.
Image banded_image(Size size) {
  Random random(2);
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto slope = static_cast<std::uint8_t>(x * y / 64);
      const std::array<Rgba, 4> kinds{random.pixel(), Rgba{slope, slope, 7, 255}, Rgba{},
                                      y == 0 ? Rgba{} : image.at(x, y / 2 % 100)};
      image.at(x, y) = kinds[y / 128 % 4];
    }
  }
  return image;
}

TEST_CASE("libpng reads back what was encoded, at every effort") {
  for (const Size size : {Size{1, 1}, Size{3, 700}, Size{1201, 400}}) {
    const Image image = banded_image(size);
    for (const Effort effort : {Effort::fast, Effort::normal, Effort::best})
      CHECK(value_of(decode_png_with_libpng(encode_png(image, effort, Workers(2)))) == image);
  }
}

TEST_CASE("a source that asks for it fills each row only once") {
  const Image image = banded_image({2100, 400});
  std::vector<int> fills(image.height());
  const auto fill = [&](std::int32_t top, std::span<Rgba> rows) {
    rows_of(image).fill(top, rows);
    for (std::size_t y = 0; y < rows.size() / image.width(); ++y) ++fills[top + y];
  };
  const RowSource source{.size = image.size(), .fill = fill, .each_row_once = true};
  CHECK(value_of(decode_png_with_libpng(encode_png(source, Effort::fast, Workers(1)))) == image);
  CHECK(fills == std::vector(image.height(), 1));
}

TEST_CASE("a PNG's bytes depend on neither threads nor instruction set") {
  const Image image = banded_image({1201, 300});
  const Bytes expected = encode_png(image, Effort::normal, Workers(1));
  for_each_instruction_set(
      [&] { CHECK((encode_png(image, Effort::normal, Workers(5)) == expected)); });
}

TEST_CASE("zlib inflates joined deflate streams of every block type as one") {
  Random random(9);
  for (int round = 0; round < 200; ++round) {
    Bytes plain;
    Bytes joined;
    for (int parts_left = 3; parts_left > 0; --parts_left) {
      Bytes part(random.between(1, random.one_in(20) ? 200'000 : 600));
      const int variety = std::array{0, 3, 255}[random.between(0, 2)];
      for (std::byte& each : part) each = static_cast<std::byte>(random.byte() & variety);
      Bytes stream = deflate_raw(part, random.between(1, 12));
      if (parts_left > 1) keep_deflate_open(stream);
      plain.insert(plain.end(), part.begin(), part.end());
      joined.insert(joined.end(), stream.begin(), stream.end());
    }
    Bytes inflated(plain.size());
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(joined.data()),
                    .avail_in = static_cast<uInt>(joined.size()),
                    .next_out = reinterpret_cast<Bytef*>(inflated.data()),
                    .avail_out = static_cast<uInt>(inflated.size())};
    inflateInit2(&stream, -15);
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    REQUIRE(status == Z_STREAM_END);
    REQUIRE(stream.avail_in == 0);
    REQUIRE((inflated == plain));
  }
}

}  // namespace
}  // namespace asset::test
