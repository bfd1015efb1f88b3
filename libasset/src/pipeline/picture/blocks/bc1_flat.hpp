#pragma once

#include <array>
#include <cstdint>

namespace asset {

/// For each value of a channel, the two endpoints whose first mixed colour comes nearest to it. An
/// entry holds, from its low byte up, the first endpoint, the second endpoint and that mix, each as
/// decoded.
using FlatTable = std::array<std::int32_t, 256>;

/// Requires 5 or 6 `bits`, and 3 `steps` between the endpoints for four colours or 2 for three.
[[nodiscard]] const FlatTable& flat_table(int bits, int steps);

}  // namespace asset
