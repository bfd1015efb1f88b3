#pragma once

// Each C function checks its arguments with the macros below, which allocate nothing, and then runs
// whatever may allocate inside `guarded`.

#include <asset/core/result.hpp>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace asset::c {

/// Converts to the value with which a C function fails.
struct Failure {
  operator bool() const noexcept { return false; }
  operator std::int32_t() const noexcept { return -1; }
  template <class T>
  operator T*() const noexcept {
    return nullptr;
  }
};

// These set the text of `asset_error`. Only the first can throw.
Failure fail(const Error& error);
Failure fail_argument(const char* function, std::string_view name,
                      std::string_view problem) noexcept;
/// Requires that an exception is being handled.
Failure fail_with_exception() noexcept;

/// `names` lists the arguments, with commas between them.
[[nodiscard]] bool check_pointers(const char* function, const char* names,
                                  std::initializer_list<const void*> pointers) noexcept;
[[nodiscard]] bool check_finite(const char* function, const char* names,
                                std::initializer_list<double> numbers) noexcept;
/// Requires `first <= value < end`.
[[nodiscard]] bool check_range(const char* function, const char* name, std::int64_t value,
                               std::int64_t first, std::int64_t end) noexcept;

[[nodiscard]] inline bool unwrap(const Result<void>& result) {
  return result ? true : bool(fail(result.error()));
}
template <class T>
[[nodiscard]] T unwrap(const Result<T>& result) {
  if (!result) return fail(result.error());
  return *result;
}

/// Calls `body`, which returns nothing or a `Result`, and returns that as a C function does.
template <class Body>
[[nodiscard]] auto guarded(Body body) noexcept {
  const auto run = [&] {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return true;
    } else {
      return unwrap(body());
    }
  };
#ifdef __cpp_exceptions
  try {
    return run();
  } catch (...) {
    const decltype(run()) failed = fail_with_exception();
    return failed;
  }
#else
  return run();
#endif
}

}  // namespace asset::c

#define ASSET_RETURN_UNLESS(check)              \
  do {                                          \
    if (!(check)) return ::asset::c::Failure{}; \
  } while (false)

#define ASSET_NOT_NULL(...) \
  ASSET_RETURN_UNLESS(::asset::c::check_pointers(__func__, #__VA_ARGS__, {__VA_ARGS__}))
#define ASSET_FINITE(...) \
  ASSET_RETURN_UNLESS(::asset::c::check_finite(__func__, #__VA_ARGS__, {__VA_ARGS__}))
#define ASSET_IN_RANGE(value, first, end) \
  ASSET_RETURN_UNLESS(                    \
      ::asset::c::check_range(__func__, #value, value, first, static_cast<std::int64_t>(end)))
#define ASSET_INDEX(index, count) ASSET_IN_RANGE(index, 0, count)
/// `problem` continues a sentence that starts with the argument's name.
#define ASSET_REQUIRE(argument, condition, problem)                                   \
  do {                                                                                \
    if (!(condition)) return ::asset::c::fail_argument(__func__, #argument, problem); \
  } while (false)
#define ASSET_NOT_NEGATIVE(number) ASSET_REQUIRE(number, (number) >= 0, "is negative")
/// A longer step is a mistake of units, and could have more signals than memory holds.
#define ASSET_TIME_STEP(seconds) \
  ASSET_FINITE(seconds);         \
  ASSET_REQUIRE(seconds, (seconds) <= 24 * 60 * 60, "is more than a day")
