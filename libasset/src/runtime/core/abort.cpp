#include <asset/core/result.hpp>
#include <cstdio>
#include <cstdlib>

namespace asset {

void detail::abort_without_value(const Error& error) noexcept {
  std::fputs((to_string(error) + '\n').c_str(), stderr);
  std::fflush(stderr);
  std::abort();
}

void detail::abort_without_error() noexcept {
  std::fputs("error() was called on a Result that holds no error\n", stderr);
  std::fflush(stderr);
  std::abort();
}

}  // namespace asset
