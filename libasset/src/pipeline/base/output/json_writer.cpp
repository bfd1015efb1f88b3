#include "pipeline/base/output/json_writer.hpp"

#include <fmt/format.h>

#include <cmath>

namespace asset {
namespace {

template <class Number>
std::string spell(Number number) {
  if (!std::isfinite(number)) return "null";
  char digits[400];  // The longest double has 327 characters without an exponent.
  const Number unsigned_zero = number == 0 ? 0 : number;
  return {
      digits,
      std::to_chars(digits, digits + sizeof digits, unsigned_zero, std::chars_format::fixed).ptr};
}

std::string new_line(int indent) { return '\n' + std::string(indent, ' '); }

std::string joined(const std::vector<Json>& items, std::string_view first,
                   std::string_view between) {
  std::string text = "[";
  for (const Json& item : items) {
    text += &item == items.data() ? first : between;
    text += item.text();
  }
  return text + ']';
}

}  // namespace

Json::Json(std::string_view text) : text_("\"") {
  while (!text.empty()) {
    const char32_t letter = take_code_point(text).value_or(0xFFFD);
    if (letter == '"' || letter == '\\') text_ += '\\';
    if (letter < 0x20) {
      text_ += fmt::format("\\u{:04x}", static_cast<unsigned>(letter));
    } else {
      append_code_point(text_, letter);
    }
  }
  text_ += '"';
}

Json::Json(float number) : text_(spell(number)) {}
Json::Json(double number) : text_(spell(number)) {}

Json Json::verbatim(std::string text) {
  Json value;
  value.text_ = std::move(text);
  return value;
}

Json Json::list(const std::vector<Json>& items) { return verbatim(joined(items, "", ", ")); }

Json Json::list_by_line(const std::vector<Json>& items, int indent) {
  return verbatim(joined(items, new_line(indent), ',' + new_line(indent)));
}

JsonObject& JsonObject::add(std::string_view key, const Json& value) {
  members_ += concat(empty() ? "" : ", ", Json(key).text(), ": ", value.text());
  return *this;
}

JsonObject& JsonObject::add_line(std::string_view key, const Json& value, int indent) {
  members_ += concat(empty() ? "" : ",", new_line(indent), Json(key).text(), ": ", value.text());
  return *this;
}

JsonObject& JsonObject::add_all(const JsonObject& other) {
  if (!empty() && !other.empty()) members_ += other.members_.starts_with('\n') ? "," : ", ";
  members_ += other.members_;
  return *this;
}

}  // namespace asset
