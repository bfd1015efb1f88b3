#include <asset/sprite/codes.hpp>
#include <asset/sprite/sheet_layout.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

static_assert(noexcept(frame_uv({}, 0, {})));

TEST_CASE("frames run row by row, past the border and the spacing") {
  constexpr SheetLayout layout{16, 24, 4, 2, 2, 3};
  CHECK(value_of(frame_rect(layout, 0, {76, 56})) == Rect{3, 3, 16, 24});
  CHECK(value_of(frame_rect(layout, 7, {76, 56})) == Rect{57, 29, 16, 24});
}

TEST_CASE("the four failures come first cause first") {
  CHECK(code_of(frame_uv({0, 8, 2, 2}, 99, {0, 0})) == codes::layout_empty);
  CHECK(code_of(frame_uv({8, 0, 2, 2}, 99, {0, 0})) == codes::layout_empty);
  CHECK(code_of(frame_uv({8, 8, 0, 2}, 99, {0, 0})) == codes::layout_empty);
  CHECK(code_of(frame_uv({8, 8, 2, 0}, 99, {0, 0})) == codes::layout_empty);
  CHECK(code_of(frame_uv({8, 8, 2, 2}, 99, {0, 1})) == codes::atlas_size_invalid);
  CHECK(code_of(frame_uv({8, 8, 2, 2}, 99, {1, (1 << 24) + 1})) == codes::atlas_size_invalid);
  CHECK(code_of(frame_uv({8, 8, 2, 2}, 4, {1, 1 << 24})) == codes::frame_index_past_end);
  CHECK(code_of(frame_uv({8, 8, 2, 2}, 3, {16, 15})) == codes::layout_does_not_fit);
  CHECK(frame_uv({8, 8, 2, 2}, 1, {16, 15}).ok());
}

TEST_CASE("UVs equal the formula for any 32-bit layout, and nothing is allocated") {
  __extension__ using Wide = unsigned __int128;
  Random random(11);
  const auto any_width = [&](int most_bits) {
    const int bits = random.one_in(12) ? 32 : random.between(1, most_bits);
    return random.one_in(40) ? UINT32_MAX
                             : static_cast<std::uint32_t>(random.next() >> (64 - bits));
  };
  int fitting = 0;
  int wrong = 0;
  for (int round = 0; round < 100'000; ++round) {
    const SheetLayout layout{any_width(12) | 1, any_width(12) | 1, any_width(12) | 1,
                             any_width(12) | 1, any_width(6),      any_width(20)};
    const Size atlas{random.between(1, 1 << 24), random.between(1, 1 << 24)};
    const std::uint32_t index = any_width(16);
    const Wide x = layout.sheet_border +
                   index % layout.columns * (Wide{layout.frame_width} + layout.frame_spacing);
    const Wide y = layout.sheet_border +
                   index / layout.columns * (Wide{layout.frame_height} + layout.frame_spacing);
    const std::size_t before = allocations_so_far();
    const Result<UvRect> uv = frame_uv(layout, index, atlas);
    wrong += allocations_so_far() != before;

    // A quotient of two floats that is rounded to double first still rounds to the right float.
    const auto over = [](Wide texels, int side) {
      return static_cast<float>(static_cast<double>(texels) / side);
    };
    if (index >= Wide{layout.columns} * layout.rows) {
      wrong += uv || uv.error().code() != codes::frame_index_past_end;
    } else if (x + layout.frame_width > static_cast<Wide>(atlas.width) ||
               y + layout.frame_height > static_cast<Wide>(atlas.height)) {
      wrong += uv || uv.error().code() != codes::layout_does_not_fit;
    } else {
      ++fitting;
      const UvRect expected{over(x, atlas.width), over(y, atlas.height),
                            over(x + layout.frame_width, atlas.width),
                            over(y + layout.frame_height, atlas.height)};
      wrong += !uv || *uv != expected || uv->u1 <= uv->u0 || uv->v1 <= uv->v0;
    }
  }
  CHECK(wrong == 0);
  CHECK(fitting > 20'000);
}

}  // namespace
}  // namespace asset::test
