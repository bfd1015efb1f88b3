#include "pipeline/sprites/pack/recipe/anchor.hpp"

#include <algorithm>
#include <array>
#include <asset/core/codes.hpp>

#include "core/json.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/job/values.hpp"
#include "sprite/manifest_fields.hpp"

namespace asset {
namespace {

// Three rows of three.
constexpr std::array<std::string_view, 9> anchor_words{"top-left",    "top",    "top-right",
                                                       "left",        "center", "right",
                                                       "bottom-left", "bottom", "bottom-right"};

bool parse_anchor_axis(std::string_view text, float& pixels, float& fraction) {
  text = trim(text);
  const bool is_percent = text.ends_with('%');
  if (is_percent) text.remove_suffix(1);
  const Result<double> value = parse_real(text, -limits::image_side, limits::image_side);
  if (!value) return false;
  (is_percent ? fraction : pixels) = static_cast<float>(is_percent ? *value / 100 : *value);
  return true;
}

}  // namespace

Vec2 StatedAnchor::on(Size canvas) const {
  return {pixels.x + fraction.x * static_cast<float>(canvas.width),
          pixels.y + fraction.y * static_cast<float>(canvas.height)};
}

Result<StatedAnchor> parse_anchor(std::string_view text) {
  if (const auto word = parse_choice(text == "centre" ? "center" : text, anchor_words)) {
    const std::size_t row = *word / 3;
    return StatedAnchor{
        .fraction = {static_cast<float>(*word % 3) / 2, static_cast<float>(row) / 2}};
  }
  StatedAnchor anchor;
  if (const auto parts = split(text, ',');
      parts.size() == 2 && parse_anchor_axis(parts[0], anchor.pixels.x, anchor.fraction.x) &&
      parse_anchor_axis(parts[1], anchor.pixels.y, anchor.fraction.y))
    return anchor;
  return unexpected_value(
      "two numbers, as in 16,32 or 50%,100%, or one of " + join(anchor_words, ", "), text,
      suggest(text, anchor_words));
}

std::optional<StatedAnchor> read_anchor(JsonValue value) {
  if (value.kind() != JsonKind::string) {
    const std::optional<Vec2> pixels = read_vec2(value);
    return pixels ? std::optional(StatedAnchor{*pixels}) : std::nullopt;
  }
  const Result<StatedAnchor> anchor = parse_anchor(*value.string());
  if (anchor) return *anchor;
  const Diagnostic fault = anchor.error().diagnostics().front();
  value.report(codes::json_bad_value, fault.cause, fault.remedy);
  return std::nullopt;
}

}  // namespace asset
