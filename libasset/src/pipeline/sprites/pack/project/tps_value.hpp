#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/base/read/xml.hpp"

namespace asset {

/// A view of one value of a `.tps`, whose structures list each `<key>` before its value. A value
/// may be absent, since every version of TexturePacker adds and drops keys. A getter that meets a
/// wrong value logs that and returns its fallback.
class TpsValue {
 public:
  TpsValue(XmlValue element, std::string_view key) : element_(element), key_(key) {}

  explicit operator bool() const { return static_cast<bool>(element_); }
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] Place place() const { return element_.place(); }
  [[nodiscard]] bool is_file_name() const { return element_ && element_.name() == "filename"; }

  [[nodiscard]] TpsValue operator[](std::string_view key) const;
  /// Of a structure or map. Several keys in a row share the value after them.
  [[nodiscard]] std::vector<TpsValue> members() const;
  [[nodiscard]] std::vector<TpsValue> items() const;

  [[nodiscard]] std::string text(std::string_view fallback = {}) const;
  [[nodiscard]] bool is_on(bool fallback = false) const;
  [[nodiscard]] double number(double fallback, double min, double max) const;
  [[nodiscard]] std::int32_t integer(std::int32_t fallback, std::int32_t min,
                                     std::int32_t max) const;
  /// A point or a rectangle: `count` numbers with commas between them. Zeros if absent.
  [[nodiscard]] std::vector<double> numbers(std::size_t count) const;

 private:
  void report_expected(std::string_view wanted) const;

  XmlValue element_;
  std::string_view key_;
};

}  // namespace asset
