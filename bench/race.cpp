#include "bench/race.hpp"

#include <fmt/format.h>

#include <ctime>
#include <limits>

#include "core/try.hpp"

namespace asset::bench {
namespace {

Result<void> time_into(double& best_s, const Runner& run) {
  const std::clock_t start = std::clock();
  ASSET_CHECK(run());
  best_s = std::min(best_s, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  return {};
}

}  // namespace

Result<Times> race(const cli::Arguments& arguments, const Runner& ours, const Runner& peer) {
  ASSET_TRY(const std::int64_t runs, arguments.integer("--runs", 1, 1000, 3));
  Times times{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  for (std::int64_t run = 0; run < runs; ++run) {
    ASSET_CHECK(time_into(times.ours_s, ours));
    ASSET_CHECK(time_into(times.peer_s, peer));
  }
  return times;
}

cli::Outcome outcome_of(const Times& times, std::string_view peer_name) {
  const double ratio = times.peer_s / times.ours_s;
  return {
      .summary = fmt::format("{:.2f} times as fast as {}: {:.4g} s against {:.4g} s", ratio,
                             peer_name, times.ours_s, times.peer_s),
      .json = JsonObject().add("ratio", ratio).add("ours", times.ours_s).add("peer", times.peer_s)};
}

Error wrong_result(std::string cause) {
  return {{"B101", "a benchmark's result is wrong", "report this"}, {}, std::move(cause)};
}

cli::Command row(std::string name, std::string summary, std::string input,
                 Result<cli::Outcome> (*run)(const cli::Arguments&, Job&)) {
  std::string example = concat("assetbench ", name, " --json");
  return {std::move(name),
          std::move(summary),
          {{.name = "INPUT", .help = std::move(input) + "; else generated art", .required = false}},
          {{"--runs", "N", "How often each side runs; the best time counts (3)"}},
          {std::move(example)},
          run};
}

}  // namespace asset::bench
