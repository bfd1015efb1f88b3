#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <span>
#include <string_view>

namespace asset {

/// The error for a file that is not `wanted` ("an image"). Says what it is instead, when its first
/// bytes tell: empty, a Git LFS pointer, or a known format.
[[nodiscard]] Error wrong_kind_error(std::span<const std::byte> bytes, std::string_view wanted);

/// Whether `wrong_kind_error` can tell what these bytes are. JSON is no such kind.
[[nodiscard]] bool is_known_kind(std::span<const std::byte> bytes);

}  // namespace asset
