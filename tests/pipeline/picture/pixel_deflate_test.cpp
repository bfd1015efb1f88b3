#include "pipeline/picture/deflate/pixel_deflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using Samples = std::vector<std::uint8_t>;

bool zlib_inflates_to(Bytes deflated, const Samples& expected) {
  Samples inflated(expected.size() + 1);
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(deflated.data()),
                  .avail_in = static_cast<uInt>(deflated.size()),
                  .next_out = inflated.data(),
                  .avail_out = static_cast<uInt>(inflated.size())};
  inflateInit2(&stream, -15);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  inflated.resize(stream.total_out);
  return status == Z_STREAM_END && stream.avail_in == 0 && inflated == expected;
}

// Stretches of noise, of one value, and of copies from around the limits of length and distance.
Samples patchwork(Random& random, std::size_t size, int pixel_bytes) {
  Samples bytes;
  const int variety = std::array{1, 7, 255}[random.between(0, 2)];
  while (bytes.size() < size) {
    const int length = random.between(1, std::array{6, 20, 270, 3000}[random.between(0, 3)]);
    const int near = std::array{3, 1000, 32768, 65536}[random.between(0, 3)] / pixel_bytes;
    const std::size_t distance = std::max(1, (near + random.between(-2, 2)) * pixel_bytes);
    const bool copies = distance <= bytes.size() && !random.one_in(3);
    for (int i = 0; i < length; ++i) {
      bytes.push_back(copies ? bytes[bytes.size() - distance]
                             : static_cast<std::uint8_t>(random.byte() & variety));
    }
  }
  bytes.resize(size);
  return bytes;
}

TEST_CASE("zlib inflates deflated pixels, in any number of joined parts") {
  for (int seed = 0; seed < 300; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const int pixel_bytes = random.between(3, 4);
    const bool large = random.one_in(12);
    const std::size_t row_bytes = 1 + pixel_bytes * random.between(1, large ? 30'000 : 40);
    Samples plain;
    Bytes joined;
    for (int parts_left = random.between(1, 3); parts_left > 0; --parts_left) {
      const Samples part = patchwork(random, row_bytes * random.between(1, 5), pixel_bytes);
      const Bytes stream = deflate_pixels({part, row_bytes, static_cast<std::size_t>(pixel_bytes)},
                                          random.between(1, 16), parts_left == 1);
      plain.insert(plain.end(), part.begin(), part.end());
      joined.insert(joined.end(), stream.begin(), stream.end());
    }
    REQUIRE(zlib_inflates_to(joined, plain));
  }
}

TEST_CASE("codes stay within 15 bits when some bytes are very rare") {
  // Each value is half as common as the last, and noise between them keeps copies out.
  Random random(1);
  Samples bytes(4 * 100'000 + 1);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(i % 4 == 1 ? std::countr_zero(i / 4 + 1)
                                                    : 32 + random.byte() % 224);
  }
  CHECK(zlib_inflates_to(deflate_pixels({bytes, bytes.size(), 4}, 4, true), bytes));
}

TEST_CASE("rows that repeat cost next to nothing, and noise next to its size") {
  constexpr std::size_t row_bytes = 4 * 1000 + 1, rows = 50;
  Random random(3);
  Samples bytes(row_bytes * rows);
  for (std::uint8_t& each : bytes) each = random.byte();
  CHECK(deflate_pixels({bytes, row_bytes, 4}, 4, true).size() < bytes.size() * 101 / 100);
  for (std::size_t i = row_bytes; i < bytes.size(); ++i) bytes[i] = bytes[i - row_bytes];
  CHECK(deflate_pixels({bytes, row_bytes, 4}, 4, true).size() < 2 * row_bytes);
}

}  // namespace
}  // namespace asset::test
