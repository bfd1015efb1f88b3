#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace asset {

/// Things that are costly to make and serve one thread at a time. It holds only as many as were
/// ever in use at once.
template <class Thing, class Owner = std::unique_ptr<Thing>>
class Pool {
 public:
  /// Gives what `use` does for the thing that was given back last, or else for one from `make`.
  template <class Make, class Use>
  auto lend(Make make, Use use) {
    Owner thing = take();
    if (!thing) thing = make();
    auto result = use(*thing);
    add(std::move(thing));
    return result;
  }

  void add(Owner thing) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(thing));
  }

 private:
  Owner take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return {};
    Owner thing = std::move(idle_.back());
    idle_.pop_back();
    return thing;
  }

  std::mutex mutex_;
  std::vector<Owner> idle_;
};

}  // namespace asset
