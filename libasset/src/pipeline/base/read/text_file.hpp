#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace asset {

/// As `decode_text`, with `\n` for every line ending. Call `check_utf8` before using a name from
/// it.
[[nodiscard]] std::string decode_lines(std::span<const std::byte> bytes);

/// Fails with the line of the first byte that is not UTF-8 text. The error names no file.
[[nodiscard]] Result<void> check_utf8(std::string_view text);

/// Removes and returns the first line, without its line ending.
[[nodiscard]] std::string_view take_line(std::string_view& text);

}  // namespace asset
