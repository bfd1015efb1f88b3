#include "support/allocations.hpp"

#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#include <sanitizer/allocator_interface.h>
#define ASSET_THREAD_SANITIZER
#endif
#endif

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t failing_allocation = SIZE_MAX;

}  // namespace

std::size_t asset::test::allocations_so_far() { return allocations; }

bool asset::test::end_failing_allocation() {
  return std::exchange(failing_allocation, SIZE_MAX) == SIZE_MAX;
}

#ifdef ASSET_THREAD_SANITIZER

bool asset::test::fail_allocation_after(std::size_t /*successes*/) { return false; }

// Its operator new cannot be replaced, but it reports each allocation here.
void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
  ++allocations;
}

#else

bool asset::test::fail_allocation_after(std::size_t successes) {
  failing_allocation = allocations + successes;
  return true;
}

namespace {

void* counted(std::size_t size) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

}  // namespace

// Every form is replaced, since a sanitizer's own would not pair with `free`.
void* operator new(std::size_t size) {
  if (allocations >= failing_allocation) {
    failing_allocation = SIZE_MAX;
  } else if (void* memory = counted(size)) {
    return memory;
  }
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return counted(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return counted(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

#endif
