#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace asset::bc7 {

/// Visits every distinct subset of the 64 partitions, in an order in which few texels change from
/// one to the next. A sum over each subset then costs few additions.
struct SubsetWalk {
  struct Stop {
    std::uint8_t joining;  ///< How many texels, since the stop before.
    std::uint8_t leaving;
    std::uint8_t texel_count;
  };
  /// For each stop, the texels that join and then those that leave. The walk starts with none.
  std::vector<std::uint8_t> changes;
  std::vector<Stop> stops;
  /// By partition and subset. With two subsets only the first is visited; the rest is the second.
  std::array<std::array<std::uint8_t, 3>, 64> stop_of;
};

inline constexpr std::size_t max_stops = std::size_t{3} * 64;

/// Requires 2 or 3 `subsets`.
[[nodiscard]] const SubsetWalk& subset_walk(int subsets);

}  // namespace asset::bc7
