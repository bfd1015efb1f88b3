#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>
#include <asset/iso/depth_table.hpp>
#include <map>
#include <set>

#include "core/inflate.hpp"
#include "iso/grid.hpp"
#include "pipeline/maps/bake/depth_writer.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using CellValues = std::map<std::pair<int, int>, std::pair<std::int32_t, std::uint32_t>>;

CellValues cells_in(const DepthTable& table) {
  CellValues cells;
  for_each_cell(table.covered(), [&](Point cell) {
    cells[{cell.x, cell.y}] = {table.height_at(cell), table.key_at(cell)};
  });
  return cells;
}

DepthTableOptions random_options(Random& random) {
  return {{random.between(-40, 40), random.between(-40, 40)},
          {random.between(1, 20), random.between(1, 20)},
          1 << random.between(0, 3),
          1 << 20,
          random.between(-511, 511),
          random.one_in(3) ? Orientation::orthogonal : Orientation::isometric};
}

Point random_cell(Random& random, const Rect& region) {
  return {random.between(region.x, region.right() - 1),
          random.between(region.y, region.bottom() - 1)};
}

std::vector<Point> changed_chunks(DepthTable& table) {
  std::vector<Point> chunks;
  table.take_changed_chunks(chunks);
  return chunks;
}

TEST_CASE("creating a table checks its options in the stated order") {
  DepthTableOptions options{{32760, 0}, {0, 40}, 12, 0, 512};
  CHECK(code_of(DepthTable::create(options)) == codes::grid_empty);
  options.size.width = 8;
  CHECK(code_of(DepthTable::create(options)) == codes::chunk_size_invalid);
  options.chunk_tiles = 16;
  CHECK(code_of(DepthTable::create(options)) == codes::chunk_cap_invalid);
  options.max_chunks = 5;
  CHECK(code_of(DepthTable::create(options)) == codes::layer_out_of_range);
  options.layer = -511;
  CHECK(code_of(DepthTable::create(options)) == codes::cell_out_of_range);
  options.origin.x = -1;
  CHECK(code_of(DepthTable::create(options)) == codes::chunk_budget_exhausted);
  options.max_chunks = 6;
  const DepthTable table = value_of(DepthTable::create(options));
  CHECK(table.covered() == Rect{-16, 0, 32, 48});
  CHECK(table.chunk_count() == 6);
  CHECK(table.cell_count() == 1536);
}

TEST_CASE("a table reaches the ends of the domain and no further") {
  for (const std::int32_t x : {-32767, 32766}) CHECK(DepthTable::create({{x, x}, {1, 1}, 1}).ok());
  for (const std::int32_t x : {-32768, 32767, INT32_MAX, INT32_MIN})
    CHECK(code_of(DepthTable::create({{0, x}, {1, 1}, 1})) == codes::cell_out_of_range);
  CHECK(code_of(DepthTable::create({{}, {9000, 9000}, 16, INT32_MAX})) == codes::over_limit);
}

TEST_CASE("a rebuild equals any sequence of edits, and both tell which chunks changed") {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const DepthTableOptions options = random_options(random);
    DepthTable edited = value_of(DepthTable::create(options));
    DepthTable rebuilt = value_of(DepthTable::create(options));
    std::vector<std::int16_t> heights(edited.cell_count());
    std::set<std::pair<int, int>> rows_and_columns;
    for (int edit = 0; edit < 60; ++edit) {
      const Point cell = random_cell(random, edited.covered());
      const int height = random.between(1, 2047) * (random.one_in(2) ? 1 : -1);
      REQUIRE(edited.set_height(cell, height) == HeightEdit::done);
      heights[index_in(edited.covered(), cell)] = static_cast<std::int16_t>(height);
      const auto floored = [&](int n) {
        return (n + 64) / options.chunk_tiles - 64 / options.chunk_tiles;
      };
      rows_and_columns.emplace(floored(cell.y), floored(cell.x));
    }
    value_of(rebuilt.rebuild(heights));
    REQUIRE(cells_in(edited) == cells_in(rebuilt));
    std::vector<Point> expected;
    expected.reserve(rows_and_columns.size());
    for (const auto& [y, x] : rows_and_columns) expected.push_back({x, y});
    REQUIRE(changed_chunks(edited) == expected);
    REQUIRE(changed_chunks(rebuilt) == expected);
    REQUIRE(changed_chunks(edited).empty());
  }
}

TEST_CASE("growth keeps every cell, adds flat ones, and logs each new chunk") {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const DepthTableOptions options = random_options(random);
    DepthTable table = value_of(DepthTable::create(options));
    REQUIRE(table.set_height(options.origin, 9) == HeightEdit::done);
    const std::int32_t before = table.chunk_count();
    const Point far{options.origin.x - 9, options.origin.y + 30};
    DiagnosticList log;
    value_of(table.ensure_chunk(far, &log));
    value_of(table.ensure_chunk(far, &log));
    REQUIRE(table.covers(far));
    REQUIRE(std::ssize(log.items()) == table.chunk_count() - before);
    REQUIRE(log.items().back().severity == Severity::debug);
    REQUIRE(changed_chunks(table).size() == log.items().size() + 1);
    CellValues expected;
    for_each_cell(table.covered(), [&](Point cell) {
      const std::int32_t height = cell == options.origin ? 9 : 0;
      expected[{cell.x, cell.y}] = {
          height, depth_key(cell_center(cell), height, options.layer, options.orientation)};
    });
    REQUIRE(cells_in(table) == expected);
  }
}

TEST_CASE("a refused call changes nothing, and the cap warns seldom") {
  DepthTable table = value_of(DepthTable::create({{}, {4, 4}, 4, 2}));
  REQUIRE(table.set_height({1, 2}, 5) == HeightEdit::done);
  REQUIRE(changed_chunks(table).size() == 1);
  const CellValues before = cells_in(table);
  for (const Point cell : {Point{-1, 0}, {4, 0}, {0, 4}, {INT32_MIN, INT32_MAX}})
    CHECK(table.set_height(cell, 100) == HeightEdit::cell_not_covered);
  for (const std::int32_t height : {2048, -2048, INT32_MIN})
    CHECK(table.set_height({}, height) == HeightEdit::height_out_of_range);
  std::vector<std::int16_t> heights(15, 1);
  CHECK(code_of(table.rebuild(heights)) == codes::height_count_wrong);
  heights.push_back(2048);
  CHECK(code_of(table.rebuild(heights)) == codes::height_out_of_range);
  DiagnosticList log;
  CHECK(code_of(table.ensure_chunk({32767, 0}, &log)) == codes::cell_out_of_range);
  for (int i = 0; i < 1001; ++i)
    REQUIRE(table.ensure_chunk({4, 4}, &log).error().code() == codes::chunk_budget_exhausted);
  REQUIRE(log.items().size() == 2);
  CHECK(log.items().front().severity == Severity::warning);
  CHECK(cells_in(table) == before);
  CHECK(table.highest_bound() == 5);
  CHECK(changed_chunks(table).empty());
}

TEST_CASE("edits and reads allocate nothing, and a table or its growth allocates once") {
  std::optional<Result<DepthTable>> made;
  CHECK(allocations_in([&] { made.emplace(DepthTable::create({{}, {40, 40}})); }) == 1);
  DepthTable& table = **made;
  const std::vector<std::int16_t> heights(table.cell_count(), 3);
  bool as_expected = false;
  CHECK(allocations_in([&] {
          as_expected = table.rebuild(heights).ok() && table.ensure_chunk({1, 1}).ok() &&
                        table.set_height({2, 2}, 4) == HeightEdit::done &&
                        table.set_height({99, 2}, 4) == HeightEdit::cell_not_covered &&
                        table.key_at({2, 2}) == 0x80200010 &&
                        table.height_under({2, 2}, 0.25F) == 4;
        }) == 0);
  CHECK(as_expected);
  CHECK(allocations_in([&] { as_expected = table.ensure_chunk({-70, 90}).ok(); }) == 1);
  CHECK(as_expected);
}

TEST_CASE("both forms of the file read back, and no cut or changed byte is trusted") {
  Random random(5);
  std::vector<DepthTable> tables;
  for (const std::int32_t layer : {-2, 7}) {
    DepthTable& table =
        tables.emplace_back(value_of(DepthTable::create({{-1, 1}, {2, 1}, 2, 9, layer})));
    REQUIRE(table.set_height(random_cell(random, table.covered()), layer * 100) ==
            HeightEdit::done);
  }
  const std::string binary = format_binary_depth(tables);
  for (const std::string& file : {binary, format_json_depth(tables)}) {
    auto read = value_of(parse_depth_tables(bytes_of(file)));
    REQUIRE(read.size() == 2);
    CHECK(cells_in(read[0]) == cells_in(tables[0]));
    CHECK(cells_in(read[1]) == cells_in(tables[1]));
    CHECK(read[1].options().max_chunks == 9);
    CHECK(changed_chunks(read[1]).empty());
    for (std::size_t size = 0; size + 1 < file.size(); ++size)
      REQUIRE_FALSE(parse_depth_tables(bytes_of(file).first(size)).ok());
  }
  for (std::size_t at = 0; at < binary.size(); ++at) {
    std::string changed = binary;
    changed[at] = static_cast<char>(changed[at] ^ 0x80);
    REQUIRE_FALSE(parse_depth_tables(bytes_of(changed)).ok());
    // With a checksum to match, only a higher cap is still sound.
    const std::uint32_t crc = crc32_of(bytes_of(changed).subspan(16));
    for (int i = 0; i < 4; ++i) changed[12 + i] = static_cast<char>(crc >> 8 * i);
    if (at >= 16) REQUIRE(parse_depth_tables(bytes_of(changed)).ok() == (at >= 24 && at < 27));
  }
}

TEST_CASE("a sparse table behaves as a dense one, and survives both kinds of file") {
  for (int seed = 0; seed < 60; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    DepthTableOptions options = random_options(random);
    DepthTable dense = value_of(DepthTable::create(options));
    options.sparse_height = 0;
    std::vector<DepthTable> tables;
    DepthTable& sparse = tables.emplace_back(value_of(DepthTable::create(options)));
    CHECK(sparse.stored_chunks().empty());
    const auto edit = [&](const Rect& region) {
      for (int i = 0; i < 6; ++i) {
        const Point cell = random_cell(random, region);
        const int height = random.between(1, 2100) * (random.one_in(2) ? 1 : -1);
        REQUIRE(sparse.set_height(cell, height) == dense.set_height(cell, height));
      }
    };
    const auto compare = [&] {
      REQUIRE(cells_in(sparse) == cells_in(dense));
      REQUIRE(sparse.lowest_bound() == dense.lowest_bound());
      REQUIRE(sparse.highest_bound() == dense.highest_bound());
      std::vector<Point> changed, expected;
      sparse.take_changed_chunks(changed);
      dense.take_changed_chunks(expected);
      REQUIRE(changed == expected);
    };
    edit(dense.covered());
    compare();
    CHECK(sparse.stored_chunks().size() <= 6);
    for (const std::string& file : {format_json_depth(tables), format_binary_depth(tables)}) {
      const auto read = value_of(parse_depth_tables(bytes_of(file)));
      REQUIRE(cells_in(read.at(0)) == cells_in(dense));
      REQUIRE(read.at(0).stored_chunks() == sparse.stored_chunks());
    }

    const Point far = random_cell(random, {-60, -60, 120, 120});
    edit({-60, -60, 120, 120});
    REQUIRE(sparse.ensure_chunk(far).ok());
    REQUIRE(dense.ensure_chunk(far).ok());
    edit(dense.covered());
    compare();
    std::vector<std::int16_t> heights(dense.cell_count());
    heights.back() = 5;
    REQUIRE(sparse.rebuild(heights).ok());
    REQUIRE(dense.rebuild(heights).ok());
    compare();
  }
}

TEST_CASE("a sparse table may span the whole domain, and refuses a damaged binary file") {
  std::vector<DepthTable> tables;
  DepthTable& table = tables.emplace_back(value_of(DepthTable::create({.origin = {-32000, -32000},
                                                                       .size = {64000, 64000},
                                                                       .chunk_tiles = 2,
                                                                       .max_chunks = INT32_MAX,
                                                                       .sparse_height = 3})));
  REQUIRE(table.set_height({31999, -32000}, -4) == HeightEdit::done);
  REQUIRE(table.set_height({0, 0}, 9) == HeightEdit::done);
  CHECK(table.height_at({31998, -32000}) == 3);
  CHECK(table.key_at({2, 2}) == 0x80200020);
  const std::string sound = format_binary_depth(tables);
  const auto parses = [](std::string file) {
    const std::uint32_t crc = crc32_of(bytes_of(file).subspan(16));
    for (int i = 0; i < 4; ++i) file[12 + i] = static_cast<char>(crc >> 8 * i);
    return parse_depth_tables(bytes_of(file)).ok();
  };
  CHECK(parses(sound));
  for (std::size_t size = 16; size < sound.size(); ++size) CHECK(!parses(sound.substr(0, size)));
  constexpr std::size_t first_chunk = 60, chunk_bytes = 32;
  CHECK(
      !parses(sound.substr(0, first_chunk + chunk_bytes) + sound.substr(first_chunk, chunk_bytes)));
  CHECK(!parses(std::string(sound).replace(first_chunk + 3, 1, "\x7f")));
}

}  // namespace
}  // namespace asset::test
