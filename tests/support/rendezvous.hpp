#pragma once

#include <atomic>
#include <thread>

namespace asset::test {

/// Holds threads until all have come. The `std::latch` of MinGW's g++ 12 can miss its wake-up.
class Rendezvous {
 public:
  explicit Rendezvous(int threads) : absent_(threads) {}

  void arrive_and_wait() {
    --absent_;
    while (absent_ > 0) std::this_thread::yield();
  }

 private:
  std::atomic<int> absent_;
};

}  // namespace asset::test
