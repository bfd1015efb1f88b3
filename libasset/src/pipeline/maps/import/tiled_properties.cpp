#include "pipeline/maps/import/tiled_properties.hpp"

#include <cmath>

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {
namespace {

std::string format_property(const Property& property) {
  if (const auto* number = std::get_if<double>(&property.value)) return concat(*number);
  if (const auto* text = std::get_if<std::string>(&property.value)) return *text;
  return *std::get_if<bool>(&property.value) ? "true" : "false";
}

// Old versions of Tiled have only text.
std::optional<double> whole_value(const Property& property) {
  const auto number = parse_number<double>(trim(format_property(property)));
  return number && *number == std::floor(*number) ? number : std::nullopt;
}

const Property* find_with_meaning(const Properties& properties, std::string_view name,
                                  const Place& place, LogSink& log) {
  if (const Property* exact = properties.find(name)) return exact;
  for (const Property& property : properties.items) {
    if (!equal_in_any_case(trim(property.name), name)) continue;
    log.warning(codes::property_invalid, place,
                concat("the property ", in_quotes(property.name), " does nothing"),
                concat("spell it ", in_quotes(name), ", or rename it if it means something else"));
  }
  return nullptr;
}

}  // namespace

std::string tiled_class(XmlValue owner, std::string_view fallback) {
  // Only Tiled 1.9 says `class` for tiles and objects.
  const std::string stated = owner.text("class", owner.text("type"));
  return stated.empty() ? std::string(fallback) : stated;
}

std::optional<Rgba> tiled_color(XmlValue owner, std::string_view key) {
  std::string digits = owner.text(key);
  const bool has_hash = digits.starts_with('#');
  if (has_hash) digits.erase(0, 1);
  if (digits.empty()) return std::nullopt;
  if (digits.size() == 8) digits = digits.substr(2) + digits.substr(0, 2);
  const Result<Rgba> color = parse_color(digits);
  // Tiled ignores digits without `#`, except in the transparent colour of an image.
  if (color) return has_hash || key == "trans" ? std::optional(*color) : std::nullopt;
  owner.report_expected(key, "a colour, as in #ff00ff");
  return std::nullopt;
}

float tiled_number(XmlValue owner, std::string_view key, float fallback) {
  constexpr double most = 1e8;
  return static_cast<float>(owner.number(key, -most, most).value_or(fallback));
}

std::int32_t stated_height(const Properties& properties, const Place& place, LogSink& log) {
  const Property* property = find_with_meaning(properties, "height", place, log);
  if (property == nullptr) return 0;
  const auto height = whole_value(*property);
  if (!height) {
    log.warning(codes::property_invalid, place,
                concat("the height ", in_quotes(format_property(*property)),
                       " is not a whole number, and lifts nothing"),
                "make it a whole number, or rename the property if it means something else");
  } else if (std::abs(*height) > max_height) {
    log.error(codes::height_out_of_range, place,
              concat("the height ", *height, " is outside -2047 to 2047"));
  } else {
    return static_cast<std::int32_t>(*height);
  }
  return 0;
}

std::optional<std::int32_t> stated_depth_layer(const Properties& properties, const Place& place,
                                               LogSink& log) {
  const Property* property = find_with_meaning(properties, "depthLayer", place, log);
  if (property == nullptr) return std::nullopt;
  const auto layer = whole_value(*property);
  if (layer && std::abs(*layer) <= max_depth_layer) return static_cast<std::int32_t>(*layer);
  log.error(codes::property_invalid, place,
            concat("depthLayer should be a whole number from -511 to 511, but is ",
                   in_quotes(format_property(*property))));
  return std::nullopt;
}

std::optional<Size> stated_footprint(const Properties& properties, const Place& place,
                                     LogSink& log) {
  const Property* property = find_with_meaning(properties, "footprint", place, log);
  if (property == nullptr) return std::nullopt;
  std::string text = lower_ascii(format_property(*property));
  if (trim(text).empty()) return std::nullopt;
  constexpr std::string_view times = "×";
  if (const auto at = text.find(times); at != std::string::npos)
    text.replace(at, times.size(), "x");
  const auto sides = split(text, 'x');
  const auto width = parse_integer(trim(sides.front()), 1, max_footprint_cells);
  const auto depth = parse_integer(trim(sides.back()), 1, max_footprint_cells);
  if (sides.size() == 2 && width && depth)
    return Size{static_cast<std::int32_t>(*width), static_cast<std::int32_t>(*depth)};
  log.error(codes::property_invalid, place,
            concat("footprint should be the cells along x and y, as in 3x2 and at most ",
                   max_footprint_cells, ", but is ", in_quotes(format_property(*property))));
  return std::nullopt;
}

}  // namespace asset
