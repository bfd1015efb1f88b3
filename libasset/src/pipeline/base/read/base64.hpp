#pragma once

#include <asset/core/file_reader.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace asset {

[[nodiscard]] std::string to_base64(std::span<const std::byte> bytes);
/// Skips white space. Returns nothing if any other character is not base64.
[[nodiscard]] std::optional<Bytes> from_base64(std::string_view text);

}  // namespace asset
