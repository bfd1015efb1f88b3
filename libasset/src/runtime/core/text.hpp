#pragma once

#include <asset/core/geometry.hpp>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/hints.hpp"

namespace asset {

// Not inline, since each diagnostic would otherwise take a kilobyte of code.
void append(std::string& text, std::string_view part);
void append(std::string& text, char part);
/// `640 x 480`.
void append(std::string& text, Size size);
/// `[x, y, width, height]`.
void append(std::string& text, const Rect& rect);
template <std::integral Number>
ASSET_NO_INLINE void append(std::string& text, Number number) {
  char digits[32];
  text.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}
/// Rounded to the fewest digits that read back as the same number, in any locale.
void append_real(std::string& text, double number, bool is_float);
template <std::floating_point Number>
void append(std::string& text, Number number) {
  append_real(text, number, std::same_as<Number, float>);
}

/// Joins text and numbers; the runtime has no formatting library.
template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

[[nodiscard]] inline std::string in_quotes(std::string_view name) { return concat('"', name, '"'); }
/// `1 page`, `2 pages`.
[[nodiscard]] std::string count_of(std::int64_t count, std::string_view noun);
/// `tile 3` or `tiles 3 to 7, 9`. Requires ascending numbers. A long list ends with `and N more`.
[[nodiscard]] std::string list_of(std::string_view noun, std::span<const std::uint32_t> numbers);
[[nodiscard]] std::string join(std::span<const std::string_view> parts, std::string_view separator);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower_ascii(std::string_view text);
[[nodiscard]] std::string upper_ascii(std::string_view text);
[[nodiscard]] bool equal_in_any_case(std::string_view a, std::string_view b) noexcept;

/// The nearest double, in any locale, or infinity beyond their range. Returns nothing unless all of
/// `text` is one decimal number, such as `-1.5e3`, `.5` or `5.`.
[[nodiscard]] std::optional<double> parse_real(std::string_view text);

/// Returns nothing unless all of `text` is one number within the type's range.
template <std::floating_point Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  const auto number = static_cast<Number>(parse_real(text).value_or(HUGE_VAL));
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

/// Removes and returns the first character. On invalid UTF-8, removes one byte and returns nothing.
[[nodiscard]] std::optional<char32_t> take_code_point(std::string_view& text);
void append_code_point(std::string& text, char32_t code_point);
/// The offset of the first invalid sequence, or `npos`.
[[nodiscard]] std::size_t find_invalid_utf8(std::string_view text);
[[nodiscard]] inline bool is_utf8(std::string_view text) {
  return find_invalid_utf8(text) == std::string_view::npos;
}
/// Escapes control characters and invalid bytes as `\xNN`, so that a name is safe to print.
[[nodiscard]] std::string printable(std::string_view text);

/// Converts a text file to UTF-8 from the encoding that its byte-order mark declares. Without a
/// mark it is UTF-8 already. Invalid text stays invalid, so the caller must validate the result.
[[nodiscard]] std::string decode_text(std::span<const std::byte> bytes);

/// With `/` between folders on every system.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);
/// Whether `name`, read on any system, is relative and never climbs out of its folder.
[[nodiscard]] bool stays_in_folder(std::string_view name);

/// Returns `did you mean "x"?` if a known name is close to `name`, or else an empty string.
[[nodiscard]] std::string suggest(std::string_view name, std::span<const std::string_view> known);

[[nodiscard]] inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
[[nodiscard]] inline std::span<const std::byte> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::byte*>(text.data()), text.size()};
}

}  // namespace asset
