// Mesa's decoder judges ours. Random blocks reach every mode.

#include "pipeline/infinity/unpack/etc_decode.hpp"

#include <algorithm>
#include <random>
#include <vector>

#include "runtime/gl/headless.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

Image decoded_by_mesa(const std::vector<std::byte>& blocks, GLenum format, Size size) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0,
                         static_cast<GLsizei>(blocks.size()), blocks.data());
  Image image(size);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
  REQUIRE(glGetError() == GL_NO_ERROR);
  return image;
}

}  // namespace

TEST_CASE("ETC2 blocks of each format decode as in Mesa") {
  const HeadlessContext context;
  constexpr Size size{254, 255};
  constexpr std::size_t block_count = std::size_t{64} * 64;
  std::mt19937 random(1);
  for (const auto& [ours, theirs] :
       {std::pair{Etc2Format::rgb, GL_COMPRESSED_RGB8_ETC2},
        {Etc2Format::rgba, GL_COMPRESSED_RGBA8_ETC2_EAC},
        {Etc2Format::rgb_a1, GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2}}) {
    std::vector<std::byte> blocks(block_count * (ours == Etc2Format::rgba ? 16 : 8));
    for (std::byte& each : blocks) each = static_cast<std::byte>(random());
    const Image got = decode_etc2(blocks, ours, size);
    const Image expected = decoded_by_mesa(blocks, theirs, size);
    CAPTURE(theirs);
    CHECK(std::ranges::equal(got.pixels(), expected.pixels()));
  }
}

}  // namespace asset::test
