#pragma once

// LDtk writes null for what is not set, and older versions leave keys out.

#include <asset/core/geometry.hpp>
#include <asset/iso/properties.hpp>
#include <string>

#include "core/json.hpp"

namespace asset::ldtk {

/// The limit for any position or length.
inline constexpr std::int32_t max_px = 1 << 24;

/// Returns an absent value in place of null.
[[nodiscard]] inline JsonValue unless_null(JsonValue value) {
  return value.kind() == JsonKind::null ? value[""] : value;
}

[[nodiscard]] inline std::string text_of(JsonValue value) {
  return std::string(unless_null(value).string().value_or(""));
}

[[nodiscard]] inline std::int32_t pixels_of(JsonValue value, std::int32_t fallback = 0) {
  return unless_null(value).integer(-max_px, max_px).value_or(fallback);
}

[[nodiscard]] inline std::optional<Point> point_of(JsonValue value) {
  const auto pair = value.tuple<std::int32_t, 2>(-max_px, max_px);
  return pair ? std::optional(Point{(*pair)[0], (*pair)[1]}) : std::nullopt;
}

/// A number from 0 to 1, such as an opacity or a pivot.
[[nodiscard]] inline float fraction_of(JsonValue value, float fallback) {
  return static_cast<float>(unless_null(value).number(0, 1).value_or(fallback));
}

[[nodiscard]] inline std::optional<std::int32_t> uid_of(JsonValue value) {
  return unless_null(value).integer(INT32_MIN, INT32_MAX);
}

[[nodiscard]] inline PropertyValue number_value(double number) { return {number}; }

}  // namespace asset::ldtk
