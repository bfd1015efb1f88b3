#pragma once

#include <cstdlib>
#include <new>

namespace asset {

/// For a C library that ran out of memory: ends the way that `new` does.
[[noreturn]] inline void fail_allocation() {
#ifdef __cpp_exceptions
  throw std::bad_alloc();
#else
  std::abort();
#endif
}

}  // namespace asset
