#pragma once

// Parsers for the values of flags. Errors have `codes::usage` and no place.

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstdint>
#include <span>
#include <string_view>

namespace asset {

/// `expected <wanted>, but found "<text>"`.
[[nodiscard]] Error unexpected_value(std::string_view wanted, std::string_view text,
                                     std::string remedy = {});

[[nodiscard]] Result<std::int64_t> parse_integer(std::string_view text, std::int64_t min,
                                                 std::int64_t max);
[[nodiscard]] Result<double> parse_real(std::string_view text, double min, double max);
/// Returns the index of `text` in `choices`.
[[nodiscard]] Result<std::size_t> parse_choice(std::string_view text,
                                               std::span<const std::string_view> choices);
/// `250ms` or `1.5s`; a number alone is milliseconds.
[[nodiscard]] Result<std::int64_t> parse_time_us(std::string_view text);
/// `X,Y`.
[[nodiscard]] Result<Vec2> parse_point(std::string_view text);
/// `#rrggbb`, `#rrggbbaa`, either without the `#`, or `R,G,B`. Straight alpha.
[[nodiscard]] Result<Rgba> parse_color(std::string_view text);

/// Returns the error with the flag's name before its cause.
[[nodiscard]] Error for_flag(std::string_view flag, const Error& error);

}  // namespace asset
