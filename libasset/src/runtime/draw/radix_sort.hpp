#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace asset {

/// A stable sort of 64-bit keys that keeps its buffers. It spends passes only on the bits in which
/// the keys differ, and none on keys that are in order.
class RadixSorter {
 public:
  /// Returns the indices of `keys` in sorted order. Valid until the next call.
  [[nodiscard]] std::span<const std::uint32_t> order_of(std::span<const std::int64_t> keys);

 private:
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> spare_;
  std::vector<std::uint16_t> digits_;
  std::vector<std::uint32_t> offsets_;
};

}  // namespace asset
