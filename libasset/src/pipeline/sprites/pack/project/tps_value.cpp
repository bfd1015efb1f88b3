#include "pipeline/sprites/pack/project/tps_value.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/sprites/pack/project/codes.hpp"

namespace asset {

TpsValue TpsValue::operator[](std::string_view key) const {
  for (const TpsValue& member : members()) {
    if (member.key() == key) return member;
  }
  // No element can have this name.
  return {element_.child("?"), key};
}

std::vector<TpsValue> TpsValue::members() const {
  std::vector<TpsValue> members;
  std::vector<std::string_view> keys;
  for (const XmlValue child : element_.children()) {
    if (child.name() == "key") {
      keys.push_back(trim(child.content()));
    } else {
      for (const std::string_view key : std::exchange(keys, {})) members.emplace_back(child, key);
    }
  }
  return members;
}

std::vector<TpsValue> TpsValue::items() const {
  std::vector<TpsValue> items;
  for (const XmlValue child : element_.children()) items.emplace_back(child, key_);
  return items;
}

std::string TpsValue::text(std::string_view fallback) const {
  return std::string(element_ ? trim(element_.content()) : fallback);
}

bool TpsValue::is_on(bool fallback) const {
  if (!element_) return fallback;
  if (element_.name() != "true" && element_.name() != "false")
    report_expected("<true/> or <false/>");
  return element_.name() == "true";
}

double TpsValue::number(double fallback, double min, double max) const {
  if (!element_) return fallback;
  const Result<double> value = parse_real(text(), min, max);
  if (!value) report_expected(concat("a number from ", min, " to ", max));
  return value ? *value : fallback;
}

std::int32_t TpsValue::integer(std::int32_t fallback, std::int32_t min, std::int32_t max) const {
  return static_cast<std::int32_t>(number(fallback, min, max));
}

std::vector<double> TpsValue::numbers(std::size_t count) const {
  std::vector<double> numbers;
  const std::string all = text();
  const auto parts = split(all, ',');
  for (const std::string_view part : parts) {
    if (const auto value = parse_real(trim(part), -limits::image_side, limits::image_side))
      numbers.push_back(*value);
  }
  if (element_ && (numbers.size() != count || parts.size() != count))
    report_expected(concat(count, " numbers"));
  numbers.resize(count);
  return numbers;
}

void TpsValue::report_expected(std::string_view wanted) const {
  element_.report(codes::project_damaged, concat(key_, ": expected ", wanted, ", but found ",
                                                 in_quotes(text().substr(0, 80))));
}

}  // namespace asset
