#pragma once

#include <fmt/format.h>

#include "bench/race.hpp"

namespace asset::bench {

struct Cost {
  Times times;
  double bytes_each = 0;  ///< Ours; 0 when it is not known.
};

/// Adds how much more an item costs in the large run, which timed `work` times as many.
inline void add_growth(cli::Outcome& outcome, const Cost& usual, const Cost& large, double work) {
  const double ours = large.times.ours_s / work / usual.times.ours_s;
  const double peer = large.times.peer_s / work / usual.times.peer_s;
  outcome.summary += fmt::format(
      "; at ten times the size each takes {:.2f} times as long (the peer's {:.2f})", ours, peer);
  outcome.json.add("timeGrowth", ours).add("peerTimeGrowth", peer);
  if (usual.bytes_each == 0) return;
  const double memory = large.bytes_each / usual.bytes_each;
  outcome.summary += fmt::format(" and {:.2f} times the memory", memory);
  outcome.json.add("memoryGrowth", memory).add("largeBytesEach", large.bytes_each);
}

}  // namespace asset::bench
