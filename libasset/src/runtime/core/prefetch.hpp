#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <cstdint>

namespace asset {

/// Asks for what a walk through an array will reach a little after `now`. A processor foresees that
/// only within a page. It does no harm past the array's end.
HWY_INLINE void prefetch_ahead(const void* now) {
  constexpr std::uintptr_t bytes_ahead = 2048;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array.
  hwy::Prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(now) + bytes_ahead));
}

}  // namespace asset
