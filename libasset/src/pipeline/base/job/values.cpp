#include "pipeline/base/job/values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <asset/anim/clip_player.hpp>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"

namespace asset {

Error unexpected_value(std::string_view wanted, std::string_view text, std::string remedy) {
  return {codes::usage,
          {},
          concat("expected ", wanted, ", but found ", in_quotes(text)),
          std::move(remedy)};
}

Result<std::int64_t> parse_integer(std::string_view text, std::int64_t min, std::int64_t max) {
  const auto value = parse_number<std::int64_t>(trim(text));
  if (value && *value >= min && *value <= max) return *value;
  return unexpected_value(concat("a whole number from ", min, " to ", max), text);
}

Result<double> parse_real(std::string_view text, double min, double max) {
  const auto value = parse_number<double>(trim(text));
  if (value && *value >= min && *value <= max) return *value;
  return unexpected_value(fmt::format("a number from {} to {}", min, max), text);
}

Result<std::size_t> parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  return unexpected_value("one of " + join(choices, ", "), text, suggest(text, choices));
}

Result<std::int64_t> parse_time_us(std::string_view text) {
  const std::size_t suffix = text.ends_with("ms") ? 2 : text.ends_with('s') ? 1 : 0;
  const double unit_us = suffix == 1 ? 1e6 : 1e3;
  const auto count =
      parse_real(text.substr(0, text.size() - suffix), 0, ClipPlayer::max_step_us / unit_us);
  if (!count) return unexpected_value("a time, as in 250ms or 1.5s", text);
  return std::int64_t{std::llround(*count * unit_us)};
}

Result<Vec2> parse_point(std::string_view text) {
  if (const auto parts = split(text, ','); parts.size() == 2) {
    const auto x = parse_real(parts[0], -limits::image_side, limits::image_side);
    const auto y = parse_real(parts[1], -limits::image_side, limits::image_side);
    if (x && y) return Vec2{static_cast<float>(*x), static_cast<float>(*y)};
  }
  return unexpected_value("two numbers, as in 16,32", text);
}

Result<Rgba> parse_color(std::string_view text) {
  if (const auto parts = split(text, ','); parts.size() == 3) {
    const auto r = parse_number<std::uint8_t>(trim(parts[0]));
    const auto g = parse_number<std::uint8_t>(trim(parts[1]));
    const auto b = parse_number<std::uint8_t>(trim(parts[2]));
    if (r && g && b) return Rgba{*r, *g, *b, 255};
  }
  const std::string_view hex = text.substr(text.starts_with('#') ? 1 : 0);
  std::uint32_t value = 0;
  if ((hex.size() == 6 || hex.size() == 8) &&
      std::from_chars(hex.data(), hex.data() + hex.size(), value, 16).ptr ==
          hex.data() + hex.size()) {
    if (hex.size() == 6) value = value << 8 | 0xFF;
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return Rgba{channel(24), channel(16), channel(8), channel(0)};
  }
  return unexpected_value("a colour, as in ff00ff or 255,0,255", text);
}

Error for_flag(std::string_view flag, const Error& error) {
  const Diagnostic fault = error.diagnostics().front();
  return {fault.code, fault.place, concat(flag, ": ", fault.cause), fault.remedy};
}

}  // namespace asset
