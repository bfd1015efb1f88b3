#pragma once

#include <cstdint>

namespace asset {

/// Four bytes in this order in memory. Each API states whether its colours are premultiplied.
struct Rgba {
  std::uint8_t r;
  std::uint8_t g;
  std::uint8_t b;
  std::uint8_t a;
  friend constexpr bool operator==(Rgba, Rgba) = default;
};

}  // namespace asset
