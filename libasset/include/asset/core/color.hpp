#pragma once

#include <cstdint>

namespace asset {

/// Four bytes in this order in memory. Whoever holds one says whether it is premultiplied.
struct Rgba {
  std::uint8_t r;
  std::uint8_t g;
  std::uint8_t b;
  std::uint8_t a;
  friend constexpr bool operator==(Rgba, Rgba) = default;
};

}  // namespace asset
