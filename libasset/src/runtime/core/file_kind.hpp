#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <span>
#include <string_view>

namespace asset {

/// The error for a file that is not `wanted` ("an image"). Says what it is instead, if its first
/// bytes show that: empty, a Git LFS pointer, or a known format.
[[nodiscard]] Error wrong_kind_error(std::span<const std::byte> bytes, std::string_view wanted);

/// Whether `wrong_kind_error` recognises these bytes. It does not recognise JSON.
[[nodiscard]] bool is_known_kind(std::span<const std::byte> bytes);

}  // namespace asset
