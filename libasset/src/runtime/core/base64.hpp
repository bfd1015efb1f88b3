#pragma once

#include <asset/core/file_reader.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace asset {

[[nodiscard]] std::string to_base64(std::span<const std::byte> bytes);
/// Passes over white space. Gives nothing for any other foreign character.
[[nodiscard]] std::optional<Bytes> from_base64(std::string_view text);

}  // namespace asset
