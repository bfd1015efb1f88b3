#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/hints.hpp"

namespace asset {

/// Two parallel arrays that are refilled each frame. Unlike two vectors, they share one capacity
/// check, and grow in size without clearing the new items.
template <class First, class Second>
class ScratchColumns {
 public:
  [[nodiscard]] bool has_room(std::size_t count) const noexcept {
    return size_ + count <= capacity_;
  }
  ASSET_FORCE_INLINE void make_room(std::size_t count) {
    if (!has_room(count)) [[unlikely]]
      reserve(std::max(2 * capacity_, size_ + count));
  }
  /// Returns where to write the next items. `commit` then adds them.
  [[nodiscard]] std::pair<First*, Second*> end() noexcept {
    return {firsts_.data() + size_, seconds_.data() + size_};
  }
  void commit(std::size_t count) noexcept { size_ += count; }
  void push_back(const First& first, const Second& second) {
    make_room(1);
    firsts_[size_] = first;
    seconds_[size_++] = second;
  }
  /// Leaves `other` empty, with room for as many again.
  void take_items_of(ScratchColumns& other) {
    std::swap(*this, other);
    other.clear();
    if (other.capacity_ < size_) other.reserve(size_);
  }
  void clear() noexcept { size_ = 0; }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
  [[nodiscard]] std::span<const First> firsts() const noexcept { return {firsts_.data(), size_}; }
  [[nodiscard]] std::span<const Second> seconds() const noexcept {
    return {seconds_.data(), size_};
  }

 private:
  ASSET_NO_INLINE void reserve(std::size_t count) {
    firsts_.resize(count);
    seconds_.resize(count);
    capacity_ = count;
  }

  std::vector<First> firsts_;
  std::vector<Second> seconds_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace asset
