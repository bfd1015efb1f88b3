#pragma once

#include <cstddef>
#include <vector>

#include "core/hints.hpp"

namespace asset {

/// Prefetches scattered reads by assuming that this frame repeats those of the last. A game draws
/// its sprites in much the same order each frame, and most keep their picture. A wrong guess or a
/// stale address is harmless, since nothing is read through it.
class AccessHistory {
 public:
  ASSET_FORCE_INLINE void visit(const void* address) {
    if (next_ == end_) [[unlikely]]
      return;
    prefetch(next_[distance]);
    *next_++ = address;
  }

  /// Starts a frame, in which it will remember at least `count` reads.
  void restart(std::size_t count) {
    if (addresses_.size() < count + distance) addresses_.resize(count + distance);
    next_ = addresses_.data();
    end_ = next_ + (addresses_.size() - distance);
  }

 private:
  static constexpr std::size_t distance = 16;

  std::vector<const void*> addresses_;
  const void** next_ = nullptr;
  const void** end_ = nullptr;
};

}  // namespace asset
