#pragma once

#include <asset/core/geometry.hpp>
#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace asset {

/// One JSON value as text. Built from the inside out, so the caller decides where lines break.
class Json {
 public:
  /// Invalid UTF-8 becomes U+FFFD.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto number) : text_(concat(number)) {}
  /// The shortest digits that read back the same, with no exponent. Not finite gives null.
  Json(float number);
  Json(double number);
  Json(Point point) : Json(list({point.x, point.y})) {}
  Json(Size size) : Json(list({size.width, size.height})) {}
  Json(const Rect& rect) : Json(list({rect.x, rect.y, rect.width, rect.height})) {}
  Json(Vec2 point) : Json(list({point.x, point.y})) {}

  [[nodiscard]] static Json null() { return verbatim("null"); }
  /// On one line.
  [[nodiscard]] static Json list(const std::vector<Json>& items);
  /// One item a line, each after `indent` spaces.
  [[nodiscard]] static Json list_by_line(const std::vector<Json>& items, int indent);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  friend class JsonObject;
  Json() = default;
  [[nodiscard]] static Json verbatim(std::string text);

  std::string text_;
};

/// Members in the order in which they were added.
class JsonObject {
 public:
  JsonObject& add(std::string_view key, const Json& value);
  /// The same, starting a new line with `indent` spaces.
  JsonObject& add_line(std::string_view key, const Json& value, int indent);
  JsonObject& add_all(const JsonObject& other);

  [[nodiscard]] bool empty() const { return members_.empty(); }
  operator Json() const { return Json::verbatim(concat('{', members_, '}')); }

 private:
  std::string members_;
};

}  // namespace asset
