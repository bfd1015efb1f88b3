#include <asset/infinity/codes.hpp>
#include <asset/infinity/tileset_cache.hpp>
#include <asset/infinity/tis.hpp>

#include "infinity/tis_format.hpp"
#include "runtime/infinity/builders.hpp"

namespace asset::test {
namespace {

using namespace infinity;

/// Four tiles a row, `step` apart.
Records grid_of(int count, int step, Point origin = {}, int page = 0) {
  Records records;
  for (int i = 0; i < count; ++i)
    records.push_back({page, origin.x + i % 4 * step, origin.y + i / 4 * step});
  return records;
}

/// The size, the step that decided, and the codes logged.
std::string decision_for(const Bytes& tis) {
  DiagnosticList log;
  const TileSize size = value_of(parse_tis(tis, &log)).tile_size;
  return concat(size.side_px, ' ', to_string(size.from), log.items().empty() ? "" : " ",
                codes_in(log.items()));
}

std::string decision_for(const Records& bare) {
  return decision_for(without_header(pvrz_tis(bare)));
}

TEST_CASE("each tile size is found at each of the three steps") {
  const int scale = GENERATE(1, 2, 4, 8);
  const int side = 64 * scale;
  CHECK(decision_for(pvrz_tis({{0, 0, 0}}, side)) == concat(side, " header"));
  CHECK(value_of(parse_tis(pvrz_tis({{0, 0, 0}}, side))).tile_size.scale() == scale);
  CHECK(decision_for(grid_of(8, side)) == concat(side, " table"));
  Records bordered = grid_of(8, side);
  bordered.push_back({0, 4 * side + 2, 0});
  CHECK(decision_for(bordered) == concat(side, " heuristic T105"));
}

TEST_CASE("the header wins over a table that says otherwise") {
  const int stated = GENERATE(64, 128, 256, 512);
  const int step = GENERATE(64, 128, 256, 512);
  CHECK(decision_for(pvrz_tis(grid_of(16, step), stated)) == concat(stated, " header"));
}

TEST_CASE("a header value that is no tile size is logged and counts as absent") {
  const auto field = GENERATE(0U, 1U, 32U, 63U, 65U, 192U, 320U, 1024U, 0x10040U, 0x40000000U,
                              0xFFFFFFC0U, 0xFFFFFFFFU);
  CAPTURE(field);
  CHECK(decision_for(pvrz_tis(grid_of(8, 128), field)) == "128 table T104");
  CHECK(decision_for(pvrz_tis({{0, 0, 0}}, field)) == "64 heuristic T104 T105");
  CHECK(decision_for(with_u32(palette_tis({{red, red}}, 128), 0x14, field)) == "128 table T104");
}

TEST_CASE("a palette tileset's record length must agree with its tile size") {
  const int side = GENERATE(64, 128, 256, 512);
  const Bytes file = palette_tis({{red, blue}}, side);
  CHECK(decision_for(file) == concat(side, " header"));
  CHECK(code_of(parse_tis(with_u32(file, 0x14, side == 64 ? 128 : 64))) == codes::infinity_damaged);
}

TEST_CASE("an origin is never a tile size") {
  const int side = GENERATE(64, 128, 256, 512);
  for (const Point origin : {Point{1, 1}, {2, 66}, {64, 64}, {256, 512}, {4096, 3}})
    CHECK(decision_for(grid_of(8, side, origin)) == concat(side, " table"));
  CHECK(decision_for(Records{{0, side, side}}) == "64 heuristic T105");
}

TEST_CASE("the table step compares only the first 32 records, within their pages") {
  CHECK(decision_for(Records{{0, 0, 0}, {1, 2, 2}, {0, 256, 0}, {1, 2, 258}}) == "256 table");
  CHECK(decision_for(Records{{-1, 7, 9}, {0, 0, 0}, {-1, 0, 0}, {0, 128, 0}}) == "128 table");
  CHECK(decision_for(Records{{0, 0, 0}, {0, 256, 0}, {0, 640, 0}}) == "128 table");
  Records records = grid_of(33, 128);
  records[32].u = 64;
  CHECK(decision_for(records) == "128 table");
  records[31].u = 64;
  CHECK(decision_for(records) == "64 table");
}

TEST_CASE("a record out of range ends the table step") {
  const auto step_with = [](TileRecord last) {
    return decide_tile_size({}, Records{{0, 0, 0}, {0, 128, 0}, last}).from;
  };
  CHECK(step_with({99, 16384, 16384}) == TileSizeSource::table);
  for (const TileRecord last :
       Records{{100, 0, 0}, {-2, 0, 0}, {1, 16385, 0}, {1, 0, -128}, {0, INT32_MIN, INT32_MAX}})
    CHECK(step_with(last) == TileSizeSource::heuristic);
}

TEST_CASE("the guess takes the commonest step, then 256 for far coordinates, then 64") {
  CHECK(decision_for(Records{{0, 1, 0}, {0, 65, 0}, {0, 68, 0}, {0, 68, 512}, {0, 68, 1024}}) ==
        "512 heuristic T105");
  CHECK(decision_for(grid_of(8, 192)) == "64 heuristic T105");
  CHECK(decision_for(Records{{0, 0, 0}, {0, 1024, 0}}) == "64 heuristic T105");
  CHECK(decision_for(Records{{0, 0, 0}, {0, 0, 1025}}) == "256 heuristic T105");
  CHECK(decision_for(Records{{0, 0, 0}, {1, 128, 0}}) == "64 heuristic T105");
  CHECK(decision_for(Records{{-1, 2000, 0}, {-1, 2128, 0}}) == "64 heuristic T105");
}

TEST_CASE("the cache holds 16 tilesets, and a seventeenth is logged and has scale 1") {
  TilesetCache cache;
  DiagnosticList log;
  const auto look = [](int i) {
    return TilesetLook{1 << i % 4, i % 3 == 0 ? Sampling::bilinear : Sampling::nearest};
  };
  for (int i = 0; i < 16; ++i) CHECK(cache.set(concat("SET", i), look(i), &log));
  CHECK_FALSE(cache.set("LATE", {4, Sampling::bilinear}, &log));
  CHECK(cache.look_of("LATE").scale == 1);
  for (int i = 0; i < 16; ++i) CHECK(cache.look_of(concat("set", i)) == look(i));

  CHECK(cache.set("Set0", {8}, &log));
  CHECK(cache.look_of("SET0").scale == 8);
  CHECK(cache.size() == 16);
  REQUIRE(codes_in(log.items()) == "T111");
  CHECK(mentions(log.items()[0].cause, "LATE"));

  cache.clear();
  CHECK(cache.look_of("SET0").scale == 1);
  CHECK(cache.set("LATE", {4}));
}

}  // namespace
}  // namespace asset::test
