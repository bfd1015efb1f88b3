#pragma once

#include <cstddef>

namespace asset::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocations_so_far();

/// Lets this thread's `operator new` throw once, after `successes` more calls. Returns false in a
/// build that cannot do so.
bool fail_allocation_after(std::size_t successes);
/// Returns whether that failure has happened, and cancels it if not.
bool end_failing_allocation();

template <class Work>
[[nodiscard]] std::size_t allocations_in(Work work) {
  const std::size_t before = allocations_so_far();
  work();
  return allocations_so_far() - before;
}

}  // namespace asset::test
