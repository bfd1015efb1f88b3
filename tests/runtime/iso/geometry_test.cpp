#include <asset/iso/draw_order.hpp>
#include <asset/iso/projection.hpp>
#include <cmath>
#include <limits>

#include "iso/grid.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

float sixty_fourths(Random& random, int least, int most) {
  return static_cast<float>(random.between(64 * least, 64 * most)) / 64;
}

TEST_CASE("the key has the stated values, ties and saturation") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  CHECK(depth_key(cell_center({0, 0}), 0) == 0x80200010);
  CHECK(depth_key(cell_center({2, 2}), 3) == 0x80200020);
  CHECK(depth_key({99, 2.5F}, 1, -1, Orientation::orthogonal) == 0x7FE00018);
  CHECK(depth_key({1.0F / 32, 0}, 0) == 0x80200001);
  CHECK(depth_key({-1.0F / 32, 0}, 0) == 0x801FFFFF);
  CHECK(depth_key_fixed({2047, 0}, 0) == 0x80200000);
  const std::uint32_t lowest = 1U << 22 | ((1U << 21) - 16 * (65534 + 2047));
  const std::uint32_t highest = 1023U << 22 | ((1U << 21) + 16 * (65534 + 2047));
  CHECK(depth_key({nan, -1e30F}, INT32_MAX, INT32_MIN) == lowest);
  CHECK(depth_key({HUGE_VALF, 40000}, -2048, 512) == highest);
  CHECK(depth_key_fixed({INT32_MIN, INT32_MIN}, 2048, -512) == lowest);
  CHECK(depth_key_fixed({INT32_MAX, INT32_MAX}, INT32_MIN, INT32_MAX) == highest);
}

TEST_CASE("fixed point and float give one key") {
  Random random(1);
  int differing = 0;
  for (int i = 0; i < 20000; ++i) {
    const Vec2 at{sixty_fourths(random, -32767, 32767), sixty_fourths(random, -32767, 32767)};
    const FixedVec2 fixed{static_cast<std::int32_t>(at.x * 65536),
                          static_cast<std::int32_t>(at.y * 65536)};
    const auto orientation = static_cast<Orientation>(i % 2);
    differing +=
        depth_key(at, i % 99, 3, orientation) != depth_key_fixed(fixed, i % 99, 3, orientation);
  }
  CHECK(differing == 0);
}

TEST_CASE("a step of height lifts by half a tile, and to_world inverts to_screen") {
  CHECK(Projection{}.to_screen({3, 1}, 1) == Vec2{64, 48});
  CHECK(Projection{Orientation::orthogonal, {16, 8}}.to_screen({3, 1}, 1) == Vec2{48, 4});
  Random random(2);
  for (int i = 0; i < 200; ++i) {
    const Projection projection{static_cast<Orientation>(i % 2),
                                {random.between(1, 99), random.between(1, 99)}};
    const Vec2 at{sixty_fourths(random, -99, 99), sixty_fourths(random, -99, 99)};
    const float height = sixty_fourths(random, -9, 9);
    REQUIRE(projection.to_world(projection.to_screen(at, height), height) == at);
  }
}

// Lowers the line of sight in small steps until it is within a column.
std::optional<PickedCell> pick_by_marching(const Projection& projection, const DepthTable& table,
                                           Vec2 pixel) {
  Point previous{INT32_MIN, 0};
  for (int step = 10 * 128; step >= 0; --step) {
    const float height = static_cast<float>(step) / 128;
    const Point cell = cell_of(projection.to_world(pixel, height));
    if (table.covers(cell) && height <= static_cast<float>(table.height_at(cell)))
      return PickedCell{cell, cell == previous};
    previous = cell;
  }
  return std::nullopt;
}

TEST_CASE("picking finds what the line of sight meets first") {
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const Projection projection{static_cast<Orientation>(seed % 2), {64, 32}};
    DepthTable table =
        value_of(DepthTable::create({{-4, -4}, {8, 8}, 4, 4, 0, projection.orientation}));
    for_each_cell(table.covered(), [&](Point cell) {
      REQUIRE(table.set_height(cell, random.between(0, 8)) == HeightEdit::done);
    });
    for (int i = 0; i < 100; ++i) {
      const Vec2 pixel =
          to_vec2({random.between(-270, 270), random.between(-270, 140)}) + Vec2{0.5F, 0.5F};
      REQUIRE(projection.pick(table, pixel) == pick_by_marching(projection, table, pixel));
    }
    // Nothing stands in front of the nearest cell, however low it is.
    REQUIRE(table.set_height({3, 3}, -5) == HeightEdit::done);
    CHECK(projection.pick(table, projection.to_screen({3.5F, 3.5F}, -5)) == PickedCell{{3, 3}});
    CHECK_FALSE(projection.pick(table, {std::numeric_limits<float>::quiet_NaN(), 0}));
  }
}

TEST_CASE("z goes by layer, diagonal, height and standing, over the whole domain") {
  const DepthSorter sorter;
  const std::int64_t rising[] = {depth_layer_z(-511),
                                 sorter.tile_z({32766, 32766}, 2047, -511, false),
                                 depth_layer_z(0),
                                 sorter.tile_z({-32767, -32767}, 2047, 0, false),
                                 sorter.tile_z({-1, 0}, 2047, 0, false),
                                 sorter.tile_z({0, 0}, -2047, 0, false),
                                 sorter.tile_z({5, -5}, 0, 0, true),
                                 sorter.tile_z({-5, 5}, 0, 0, false),
                                 sorter.tile_z({32766, 32766}, 2047, 511, false),
                                 depth_layer_z(512)};
  for (std::size_t i = 1; i < std::size(rising); ++i) CHECK(rising[i - 1] + 1 < rising[i]);
}

TEST_CASE("in a crowd on steps no actor is drawn under one behind it, or under its own ground") {
  Random random(3);
  const Projection projection;
  std::vector<Actor> actors(300);
  for (Actor& actor : actors) {
    actor.position = {sixty_fourths(random, -4, 4), sixty_fourths(random, -4, 4)};
    actor.height = random.between(0, 3);
    actor.covers = moved({-16, -48, 32, 56},
                         projection.to_screen(actor.position, static_cast<float>(actor.height)));
  }
  DepthSorter sorter;
  sorter.assign_z(actors);
  int wrong = 0;
  for (const Actor& near : actors) {
    // The front corner of the footprint, which does not stand on a cell that it only touches.
    const Point front = cell_of(near.position + Vec2{0.249F, 0.249F});
    wrong += near.z <= sorter.tile_z(front, near.height, 0, true);
    for (const Actor& far : actors) {
      const bool is_behind = depth_key(far.position, 0) < depth_key(near.position, 0);
      wrong += is_behind && overlap(near.covers, far.covers) && near.z <= far.z;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace asset::test
