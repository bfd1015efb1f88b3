#pragma once

// Hints to the compiler and the processor. They never change a result.

#include <cstdint>

#if defined(__GNUC__)
#define ASSET_FORCE_INLINE inline __attribute__((always_inline))
#define ASSET_NO_INLINE __attribute__((noinline))
#define ASSET_UNROLL_4 _Pragma("GCC unroll 4")
#else
#define ASSET_FORCE_INLINE __forceinline
#define ASSET_NO_INLINE __declspec(noinline)
#define ASSET_UNROLL_4
#endif

namespace asset {

ASSET_FORCE_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

/// For a walk through an array, since the hardware prefetcher stops at each page boundary. Harmless
/// past the array's end.
ASSET_FORCE_INLINE void prefetch_ahead(const void* current) {
  constexpr std::uintptr_t bytes_ahead = 2048;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array.
  prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(current) + bytes_ahead));
}

}  // namespace asset
