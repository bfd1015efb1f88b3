#include "pipeline/picture/blocks/bc7_decode.hpp"

#include <vector>

#include "runtime/gl/headless.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

TEST_CASE("BC7 blocks of every mode and partition decode as Mesa decodes them") {
  const HeadlessContext context;
  // 8 is the reserved mode. The sides end inside the last blocks.
  const int mode = GENERATE(0, 1, 2, 3, 4, 5, 6, 7, 8);
  CAPTURE(mode);
  const Size size{253, 30};
  Random random(mode);
  std::vector<std::byte> blocks;
  for (int block = 0; block < 64 * 8; ++block) {
    const int head = (random.byte() << 6 | block % 64) << (mode + 1) | 1 << mode;
    blocks.push_back(static_cast<std::byte>(head));
    blocks.push_back(static_cast<std::byte>(head >> 8));
    for (int i = 2; i < 16; ++i) blocks.push_back(std::byte{random.byte()});
  }
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGBA_BPTC_UNORM, size.width, size.height,
                         0, static_cast<GLsizei>(blocks.size()), blocks.data());
  Image expected(size);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, expected.pixels().data());
  REQUIRE(glGetError() == GL_NO_ERROR);
  CHECK((decode_bc7(blocks, size) == expected));
}

}  // namespace
}  // namespace asset::test
