#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>
#include <asset/infinity/pvrz.hpp>

#include "image/image_ops.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "runtime/infinity/builders.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using namespace infinity;

/// Each row has the codes 0, 1, 2 and 3.
Bytes color_block(int first, int second) {
  return ByteWriter().u16(first).u16(second).u32(0xE4E4E4E4).take();
}

std::vector<Rgba> texels_of(const Bytes& block, BlockFormat format, std::size_t count) {
  const Image image = decode_blocks(block, format, {4, 4}, {0, 0, 4, 4});
  return {image.pixels().data(), image.pixels().data() + count};
}

Bytes random_blocks(std::size_t count) {
  Random random(1);
  Bytes bytes(count);
  for (std::byte& byte : bytes) byte = std::byte{random.byte()};
  return bytes;
}

// 0x8410 is (16, 32, 16), which widens to (132, 130, 132); 0x0863 is (1, 3, 3), or (8, 12, 24).
TEST_CASE("BC1 has four colours when its first is the greater, mixed by truncating") {
  CHECK(texels_of(color_block(0x8410, 0x0863), BlockFormat::bc1, 4) ==
        std::vector<Rgba>{
            {132, 130, 132, 255}, {8, 12, 24, 255}, {90, 90, 96, 255}, {49, 51, 60, 255}});
}

TEST_CASE("BC1 otherwise has three colours and a hole") {
  CHECK(texels_of(color_block(0x0863, 0xFFFF), BlockFormat::bc1, 4) ==
        std::vector<Rgba>{{8, 12, 24, 255}, white, {131, 133, 139, 255}, hole});
  CHECK(texels_of(color_block(0xF800, 0xF800), BlockFormat::bc1, 4) ==
        std::vector<Rgba>{red, red, red, hole});
}

TEST_CASE("a block's codes run left to right, then downward") {
  const Bytes block = ByteWriter().u16(0xF800).u16(0x001F).u32(1 << 2 * (4 * 2 + 1)).take();
  Image expected({4, 4}, red);
  expected.at(1, 2) = blue;
  CHECK(decode_blocks(block, BlockFormat::bc1, {4, 4}, {0, 0, 4, 4}) == expected);
}

TEST_CASE("BC3 has eight alphas, or six and both extremes, and always four colours") {
  const auto block = [](int first, int second) {
    // The codes 0 to 7, then 7 to 0.
    ByteWriter bytes;
    bytes.u8(first).u8(second).u16(0xC688).u8(0xFA).u16(0x3977).u8(0x05);
    return texels_of(bytes.raw(color_block(0x0000, 0xFFFF)).take(), BlockFormat::bc3, 16);
  };
  const auto check_alphas = [](const std::vector<Rgba>& texels, const std::vector<int>& alphas) {
    for (std::size_t i = 0; i < 16; ++i) CHECK(int{texels[i].a} == alphas[i < 8 ? i : 15 - i]);
  };
  check_alphas(block(200, 10), {200, 10, 172, 145, 118, 91, 64, 37});
  check_alphas(block(10, 203), {10, 203, 48, 87, 125, 164, 0, 255});
  check_alphas(block(77, 77), {77, 77, 77, 77, 77, 77, 0, 255});
  CHECK(block(77, 77)[2] == Rgba{85, 85, 85, 77});
  CHECK(block(77, 77)[3] == Rgba{170, 170, 170, 77});
}

TEST_CASE("a part off the block grid is that part of the whole") {
  const BlockFormat format = GENERATE(BlockFormat::bc1, BlockFormat::bc3);
  const Pvrz page{{18, 11}, format, random_blocks(5 * 3 * block_bytes(format))};
  const Image whole = decode_blocks(page);
  Random random(2);
  for (int i = 0; i < 200; ++i) {
    const Point at{random.between(0, 17), random.between(0, 10)};
    const Rect part = rect_at(at, {random.between(1, 18 - at.x), random.between(1, 11 - at.y)});
    REQUIRE(decode_blocks(page.blocks, format, page.size, part) == crop(whole, part));
  }
}

TEST_CASE("a page's height comes first, and its metadata and smaller levels are passed over") {
  const Bytes levels = random_blocks(40);
  const Pvrz bc1 = value_of(parse_pvrz(pvrz(pvr({8, 4}, 7, levels, 5))));
  CHECK(bc1.size == Size{8, 4});
  CHECK(bc1.format == BlockFormat::bc1);
  CHECK(bc1.blocks == first_bytes(levels, 16));
  const Pvrz bc3 = value_of(parse_pvrz(pvrz(pvr({8, 4}, 11, levels))));
  CHECK(bc3.format == BlockFormat::bc3);
  CHECK(bc3.blocks == first_bytes(levels, 32));
}

TEST_CASE("a page's header may be big-endian") {
  Bytes texture = pvr({8, 4}, 7, random_blocks(16));
  for (int at = 0; at < 52; at += at == 8 ? 8 : 4)
    std::reverse(texture.begin() + at, texture.begin() + at + (at == 8 ? 8 : 4));
  CHECK(value_of(parse_pvrz(pvrz(texture))).size == Size{8, 4});
}

TEST_CASE("a page must inflate to its declared length") {
  const Bytes file = pvrz(pvr({8, 8}, 7, random_blocks(32)));
  for (const auto& [declared, cause] : {std::pair{83U, "does not inflate"},
                                        {0U, "does not inflate"},
                                        {85U, "does not inflate"},
                                        {0xFFFFFFFFU, "cannot hold"}}) {
    const auto page = parse_pvrz(with_u32(file, 0, declared));
    CHECK(code_of(page) == (declared > 85 ? codes::infinity_damaged : codes::infinity_truncated));
    CHECK(mentions(to_string(page.error()), cause));
    CHECK(mentions(to_string(page.error()), concat(declared, " bytes")));
  }
}

TEST_CASE("every truncation of a page, or of the texture in it, is refused") {
  const Bytes texture = pvr({8, 8}, 7, random_blocks(32));
  const Bytes file = pvrz(texture);
  CHECK(code_of(parse_pvrz({})) == codes::file_empty);
  for (std::size_t length = 1; length < file.size(); ++length) {
    CAPTURE(length);
    CHECK(code_of(parse_pvrz(first_bytes(file, length))) == codes::infinity_truncated);
  }
  for (std::size_t length = 1; length < texture.size(); ++length) {
    CHECK(code_of(parse_pvrz(pvrz(first_bytes(texture, length)))) ==
          (length < 52 ? codes::infinity_damaged : codes::infinity_truncated));
  }
}

TEST_CASE("a texture that cannot be used is named for what it is") {
  for (const auto& [format, name] : {std::pair{2, "PVRTC"}, {6, "ETC1"}, {9, "DXT3"}}) {
    const auto page = parse_pvrz(pvrz(pvr({4, 4}, format, random_blocks(16))));
    CHECK(code_of(page) == codes::texture_unsupported);
    CHECK(mentions(to_string(page.error()), name));
  }
  CHECK(code_of(parse_pvrz(pvrz(pvr({1 << 20, 1 << 20}, 7, {})))) == codes::over_limit);
  CHECK_FALSE(parse_pvrz(pvrz(pvr({0, 4}, 7, {}))).ok());
  CHECK(code_of(parse_pvrz(pvrz_tis({{0, 0, 0}}))) == codes::wrong_kind);
}

}  // namespace
}  // namespace asset::test
