#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>

#include "runtime/infinity/builders.hpp"

namespace asset::test {
namespace {

using namespace infinity;

Wed sample_wed() {
  const WedPolygon triangle{{{-3, 4}, {100, 4}, {50, 60}}, 0x09};
  const WedPolygon square{{{0, 0}, {9, 0}, {9, 9}, {0, 9}}, 0x81};
  return {{{{2, 1}, "A7#FULL8", 2, {{{5, 3, 4}, {}, 0, 6}, {{0}, 7, 0b110}}},
           {{1, 1}, "WTLAKE", 0, {{{1, 0}}}},
           {}},
          {{"DOOR01", {1}, {square}, {triangle, square}}, {"NOCELLS"}},
          {triangle}};
}

TEST_CASE("a WED's overlays, doors and walls are read") {
  DiagnosticList log;
  const Wed sample = sample_wed();
  const Wed wed = value_of(parse_wed(wed_file(sample), &log));
  CHECK(wed.base().tileset == "A7#FULL8");
  CHECK(wed.base().cells.at(0).frames == std::vector<std::uint16_t>{5, 3, 4});
  CHECK_FALSE(wed.base().cells.at(0).secondary.has_value());
  CHECK(wed.walls.at(0).vertices.at(0) == Point{-3, 4});
  CHECK(wed_file(wed) == wed_file(sample));
  CHECK(wed.door_of_cells() == std::vector<std::optional<std::uint32_t>>{std::nullopt, 0});
  CHECK(log.items().empty());
}

TEST_CASE("a polygon of under three vertices is skipped without a word") {
  Wed sample = sample_wed();
  sample.walls.insert(sample.walls.begin(), {WedPolygon{}, WedPolygon{{{1, 1}, {2, 2}}}});
  DiagnosticList log;
  CHECK(wed_file(value_of(parse_wed(wed_file(sample), &log))) == wed_file(sample_wed()));
  CHECK(log.items().empty());
}

TEST_CASE("every truncation of a WED is refused, unless it loses only polygons") {
  const Bytes file = wed_file(sample_wed());
  const std::size_t polygons_at = 32 + 3 * 24 + 2 * 26 + 3 * 10 + 6 * 2 + 2;
  CHECK(code_of(parse_wed({})) == codes::file_empty);
  for (std::size_t length = 1; length < file.size(); ++length) {
    CAPTURE(length);
    DiagnosticList log;
    const auto wed = parse_wed(first_bytes(file, length), &log);
    if (length < polygons_at) {
      CHECK(code_of(wed) == codes::infinity_truncated);
    } else {
      CHECK(value_of(wed).base().cells.size() == 2);
      CHECK(codes_in(log.items()).starts_with("T101"));
      CHECK_FALSE(log.has_errors());
    }
  }
}

TEST_CASE("counts that a WED cannot hold are refused") {
  const Bytes file = wed_file(sample_wed());
  for (const std::size_t count_at : {0x08, 0x0C, 0x20})
    CHECK(code_of(parse_wed(with_u32(file, count_at, 0xFFFFFFFF))) == codes::infinity_truncated);
  for (const std::size_t count_at : {0x08, 0x20})
    CHECK(code_of(parse_wed(with_u32(file, count_at, 0))) == codes::infinity_damaged);
  CHECK(code_of(parse_wed(pvrz_tis({{0, 0, 0}}))) == codes::wrong_kind);
}

TEST_CASE("a small WED cannot claim much memory by sharing one long lookup") {
  Bytes file = wed_file({{{{1000, 1}, "AREA", 0, std::vector<WedCell>(1000, {{0}})}}});
  for (int cell = 0; cell < 1000; ++cell) file = with_u32(file, 56 + 10 * cell, 1000 << 16);
  CHECK(code_of(parse_wed(file)) == codes::infinity_damaged);
}

TEST_CASE("a cell plays at its own speed, or at 15 frames a second") {
  WedCell cell{{5, 3, 4}};
  CHECK(cell.tile_at(-1'000'000) == 5);
  CHECK(cell.tile_at(66'666) == 5);
  CHECK(cell.tile_at(66'667) == 3);
  CHECK(cell.tile_at(200'000) == 5);
  cell.speed = 2;
  CHECK(cell.tile_at(1'499'999) == 4);
  // 18,446,744,073,709 half seconds, which leaves 1 when divided by 3.
  CHECK(cell.tile_at(INT64_MAX) == 3);
}

}  // namespace
}  // namespace asset::test
