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
    const Point cell = projection.cell_at(projection.to_world(pixel, height));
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

// With the corners that Tiled gives a hexagon of 64 x 48 pixels and sides of 24.
bool is_in_hexagon(StaggerAxis axis, Vec2 from_center) {
  const float x = std::abs(from_center.x);
  const float y = std::abs(from_center.y);
  return axis == StaggerAxis::x ? y <= 24 && x <= 32 - y * 20 / 24
                                : x <= 32 && y <= 24 - x * 12 / 32;
}

TEST_CASE("a position lies in the hexagon of its cell, and neighbours share a side") {
  Random random(4);
  for (const StaggerAxis axis : {StaggerAxis::x, StaggerAxis::y}) {
    const Projection projection{Orientation::isometric, {64, 48}, axis, 24};
    for (int i = 0; i < 500; ++i) {
      const Vec2 at{sixty_fourths(random, -9, 9), sixty_fourths(random, -9, 9)};
      REQUIRE(is_in_hexagon(axis, projection.to_screen(at - cell_center(projection.cell_at(at)))));
    }
    std::vector<Vec2> steps;
    for (const Point offset : projection.neighbors())
      steps.push_back(projection.to_screen(to_vec2({offset.x, offset.y})));
    const std::vector<Vec2> of_flat_top{{44, 24},   {0, 48},  {-44, 24},
                                        {-44, -24}, {0, -48}, {44, -24}};
    const std::vector<Vec2> of_pointed_top{{32, 36},   {-32, 36}, {-64, 0},
                                           {-32, -36}, {32, -36}, {64, 0}};
    CHECK(steps == (axis == StaggerAxis::x ? of_flat_top : of_pointed_top));
  }
  CHECK(Projection{}.neighbors().size() == 4);
}

TEST_CASE("the editor's columns and rows convert to cells and back") {
  for (const StaggerAxis axis : {StaggerAxis::x, StaggerAxis::y}) {
    const Projection projection{Orientation::isometric, {64, 48}, axis, 24};
    for (const bool even : {false, true}) {
      const EditorGrid grid{axis, even, {3, -7}};
      const auto in_editor = [&](Point at) {
        const int shifted = ((axis == StaggerAxis::x ? at.x : at.y) & 1) ^ static_cast<int>(even);
        return to_vec2(axis == StaggerAxis::x ? Size{44 * at.x, 48 * at.y + 24 * shifted}
                                              : Size{64 * at.x + 32 * shifted, 36 * at.y});
      };
      for_each_cell({-3, -3, 6, 6}, [&](Point at) {
        const Point cell = grid.to_map(at);
        REQUIRE(grid.to_editor(cell) == at);
        REQUIRE(projection.to_screen(to_vec2({cell.x - 3, cell.y + 7})) ==
                in_editor(at) - in_editor({}));
      });
    }
  }
}

TEST_CASE("picking finds hexagons and oblique cells on stepped ground") {
  const Projection projections[] = {{Orientation::isometric, {64, 48}, StaggerAxis::x, 32},
                                    {Orientation::isometric, {64, 48}, StaggerAxis::y, 16},
                                    {.orientation = Orientation::orthogonal, .skew = {16, 0}},
                                    {.orientation = Orientation::orthogonal, .skew = {-32, 8}}};
  Random random(5);
  for (const Projection& projection : projections) {
    DepthTable table =
        value_of(DepthTable::create({{-4, -4}, {8, 8}, 4, 4, 0, projection.orientation}));
    for_each_cell(table.covered(), [&](Point cell) {
      REQUIRE(table.set_height(cell, random.between(0, 8)) == HeightEdit::done);
    });
    for (int i = 0; i < 100; ++i) {
      // Never on an edge, and further from one than a step of the march.
      const Vec2 pixel =
          to_vec2({8 * random.between(-30, 30), random.between(-270, 140)}) + Vec2{4, 0.25F};
      REQUIRE(projection.pick(table, pixel) == pick_by_marching(projection, table, pixel));
    }
    CHECK_FALSE(projection.pick(table, {0, std::numeric_limits<float>::quiet_NaN()}));
  }
}

TEST_CASE("an actor that is clamped to a wall stays behind it and off it, at any radius") {
  for (const int wall : {4, 1, -7, 1024, 30000}) {
    DepthTable table = value_of(DepthTable::create({{wall - 1, wall - 1}, {3, 3}}));
    REQUIRE(table.set_height({wall, wall}, 3) == HeightEdit::done);
    DepthSorter sorter;
    const std::int64_t wall_z = sorter.tile_z({wall, wall}, 0, 0, false);
    const auto edge = static_cast<float>(wall);
    for (int hundredths = 1; hundredths < 50; ++hundredths) {
      const float radius = static_cast<float>(hundredths) / 100;
      Actor actors[] = {{{edge - radius, edge + 1 - radius}, radius},
                        {{edge + 1 - radius, edge - radius}, radius},
                        {{edge + 1 + radius, edge + radius}, radius},
                        {{edge + radius, edge + 1 + radius}, radius}};
      sorter.assign_z(actors);
      for (std::size_t i = 0; i < 4; ++i) {
        INFO(wall << ' ' << radius << ' ' << i);
        REQUIRE(table.height_under(actors[i].position, radius) == 0);
        REQUIRE((actors[i].z < wall_z) == (i < 2));
      }
    }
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
