#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace asset {

/// Reuses objects that are costly to create and not thread-safe. It holds only as many as were ever
/// in use at once.
template <class Object, class Owner = std::unique_ptr<Object>>
class Pool {
 public:
  /// Returns `use(object)` for the most recently used idle object, or for a new one from `make`.
  template <class Make, class Use>
  auto lend(Make make, Use use) {
    Owner object = take();
    if (!object) object = make();
    auto result = use(*object);
    add(std::move(object));
    return result;
  }

  void add(Owner object) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(object));
  }

 private:
  Owner take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return {};
    Owner object = std::move(idle_.back());
    idle_.pop_back();
    return object;
  }

  std::mutex mutex_;
  std::vector<Owner> idle_;
};

}  // namespace asset
