#pragma once

#include <asset/core/result.hpp>
#include <functional>
#include <string_view>

#include "cli/tool.hpp"

namespace asset::bench {

/// The shortest CPU time that each side needed.
struct Times {
  double ours_s = 0;
  double peer_s = 0;
};

using Runner = std::function<Result<void>()>;

/// Runs both in turn, ours first, as often as `--runs` says, so that a busy machine slows both.
[[nodiscard]] Result<Times> race(const cli::Arguments& arguments, const Runner& ours,
                                 const Runner& peer);

/// `ratio` is the peer's time over ours.
[[nodiscard]] cli::Outcome outcome_of(const Times& times, std::string_view peer_name);

/// For a side whose result is wrong, which makes its time worthless.
[[nodiscard]] Error wrong_result(std::string cause);

/// A row with the operand and flags that all have. `input` says what INPUT is.
[[nodiscard]] cli::Command row(std::string name, std::string summary, std::string input,
                               Result<cli::Outcome> (*run)(const cli::Arguments&, Job&));

}  // namespace asset::bench
