#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace asset {

/// A text file as UTF-8 with `\n` at the ends of its lines, however it was saved: as UTF-8, UTF-16
/// or UTF-32, and failing those as Windows-1252.
[[nodiscard]] std::string decode_lines(std::span<const std::byte> bytes);

/// Takes the first line off `text`, without its end.
[[nodiscard]] std::string_view take_line(std::string_view& text);

}  // namespace asset
