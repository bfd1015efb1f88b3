#pragma once

#include <cstddef>

namespace asset::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocations_so_far();

template <class Work>
[[nodiscard]] std::size_t allocations_in(Work work) {
  const std::size_t before = allocations_so_far();
  work();
  return allocations_so_far() - before;
}

}  // namespace asset::test
