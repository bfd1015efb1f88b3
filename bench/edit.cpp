#include <fmt/format.h>

#include <asset/iso/depth_table.hpp>
#include <vector>

#include "bench/growth.hpp"
#include "bench/heap.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "core/try.hpp"
#include "tests/support/random.hpp"

namespace asset::bench {
namespace {

constexpr int edit_count = 10'000;
// One round is too short for the clock.
constexpr int edit_rounds = 1000;

struct HeightChange {
  Point cell;
  std::int32_t height;
};

struct PlainCell {
  std::uint32_t key;
  std::int16_t height;
};

Result<DepthTable> table_to_edit(const cli::Arguments& arguments, Job& job) {
  if (!arguments.has("INPUT")) return DepthTable::create({.size = {512, 512}});
  ASSET_TRY(std::vector<DepthTable> tables,
            load_depth_tables(arguments.path("INPUT"), &job.inputs));
  if (tables.empty()) return wrong_result("the file has no table");
  return std::move(tables.front());
}

Result<Times> race_edits(const cli::Arguments& arguments, DepthTable& table) {
  const Rect region = table.covered();
  test::Random random(1);
  std::vector<HeightChange> list(edit_count);
  for (HeightChange& change : list) {
    change = {{random.between(region.x, region.right() - 1),
               random.between(region.y, region.bottom() - 1)},
              random.between(-max_height, max_height)};
  }
  // Pointers, since a debug build would mostly time the iterators.
  const HeightChange* const first = list.data();
  const HeightChange* const end = first + list.size();
  std::vector<PlainCell> plain(table.cell_count());
  const DepthTableOptions& options = table.options();
  const std::uint32_t origin_key =
      depth_key(cell_center({}), 0, options.layer, options.orientation);
  const std::int32_t x_weight = options.orientation == Orientation::isometric ? 16 : 0;

  const auto ours = [&]() -> Result<void> {
    for (int round = 0; round < edit_rounds; ++round) {
      for (const HeightChange* change = first; change != end; ++change) {
        if (table.set_height(change->cell, change->height) != HeightEdit::done)
          return wrong_result("an edit was refused");
      }
    }
    return {};
  };
  const auto peer = [&, region, origin_key, x_weight]() -> Result<void> {
    PlainCell* const cells = plain.data();
    for (int round = 0; round < edit_rounds; ++round) {
      for (const HeightChange* change = first; change != end; ++change) {
        const auto [x, y] = change->cell;
        cells[(y - region.y) * region.width + (x - region.x)] = {
            origin_key + x_weight * x + 16 * (y - change->height),
            static_cast<std::int16_t>(change->height)};
      }
    }
    return {};
  };
  ASSET_TRY(const Times times, race(arguments, ours, peer));
  for (const HeightChange& change : list) {
    const PlainCell& cell =
        plain[(change.cell.y - region.y) * region.width + (change.cell.x - region.x)];
    if (cell.key != table.key_at(change.cell) || cell.height != table.height_at(change.cell))
      return wrong_result("the table and the array differ");
  }
  return times;
}

Result<Cost> cost_of_edits(const cli::Arguments& arguments, std::int32_t side) {
  const std::size_t bytes_before = allocated_bytes();
  ASSET_TRY(DepthTable table, DepthTable::create({.size = {side, side}, .max_chunks = INT32_MAX}));
  const auto bytes = static_cast<double>(allocated_bytes() - bytes_before);
  ASSET_TRY(const Times times, race_edits(arguments, table));
  return Cost{times, bytes / static_cast<double>(table.cell_count())};
}

Result<cli::Outcome> run_edit(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(DepthTable table, table_to_edit(arguments, job));
  ASSET_TRY(const Times times, race_edits(arguments, table));
  const double milliseconds = 1000 * times.ours_s / edit_rounds;
  cli::Outcome outcome = outcome_of(times, "unchecked stores to a plain array");
  outcome.summary += fmt::format("; {} edits take {:.4f} ms", edit_count, milliseconds);
  outcome.json.add("milliseconds", milliseconds);
  if (!arguments.has("--growth")) return outcome;
  ASSET_TRY(const Cost usual, cost_of_edits(arguments, 1296));
  ASSET_TRY(const Cost large, cost_of_edits(arguments, 4096));
  add_growth(outcome, usual, large, 1);
  return outcome;
}

}  // namespace

cli::Command edit_row() {
  cli::Command command =
      row("edit", "10,000 scattered height edits, against a plain array", "A depth file", run_edit);
  command.flags.push_back({"--growth", "", "Also compare 4096 x 4096 cells with a tenth as many"});
  return command;
}

}  // namespace asset::bench
