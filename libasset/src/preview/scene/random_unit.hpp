#pragma once

#include <cstdint>

namespace asset::view {

/// A hash in [0, 1), the same on every machine.
[[nodiscard]] constexpr float random_unit(std::uint32_t seed, std::uint32_t index) {
  std::uint64_t bits = (std::uint64_t{seed} << 32 | index) + 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return static_cast<float>(bits >> 40) / (1 << 24);
}

}  // namespace asset::view
