#pragma once

#include <asset/core/result.hpp>
#include <utility>

#define ASSET_JOIN_EXPANDED(a, b) a##b
#define ASSET_JOIN(a, b) ASSET_JOIN_EXPANDED(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define ASSET_TRY_AS(result, target, ...) \
  auto result = (__VA_ARGS__);            \
  if (!result) return result.error();     \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

/// `ASSET_TRY(auto image, decode(bytes));` takes the value, or returns the error.
#define ASSET_TRY(target, ...) ASSET_TRY_AS(ASSET_JOIN(tried_, __COUNTER__), target, __VA_ARGS__)

/// Returns the error of a `Result<void>`.
#define ASSET_CHECK(...)                                                       \
  do {                                                                         \
    if (const auto& checked = (__VA_ARGS__); !checked) return checked.error(); \
  } while (false)
