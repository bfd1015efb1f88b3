#include <asset/draw/draw_context.hpp>
#include <asset/gl/gl_backend.hpp>

#include "runtime/gl/headless.hpp"
#include "support/catch.hpp"

namespace asset::test {

TEST_CASE("the manual's frame with OpenGL reaches the window") {
  const int width = 16, height = 8;
  HeadlessContext gl;
  gl.open_window({width, height});
  DrawContext context;
  context.fill_rect({0, 0, 8, 8});
#include "drawing_3.inc"
  value_of(drawn);
  CHECK(read_framebuffer({width, height}).at(4, 4) == Rgba{255, 255, 255, 255});
}

}  // namespace asset::test
