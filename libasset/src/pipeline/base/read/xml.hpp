#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace asset {

struct XmlElement {
  std::string name;
  std::uint32_t line = 0;
  std::vector<std::pair<std::string, std::string>> attributes{};
  std::string text{};  ///< Its own text, without that of its children.
  std::vector<XmlElement> children{};

  /// Null when there is none of that name.
  [[nodiscard]] const std::string* attribute(std::string_view key) const;
};

/// The root element of a file in UTF-8 or the encoding that it declares. Refuses nesting beyond
/// `limits::nesting`, and reads no entity of a DTD. Errors name no file.
[[nodiscard]] Result<XmlElement> parse_xml(std::span<const std::byte> bytes);

/// A view of one element, which may be absent. As with `JsonValue`, a getter that meets the wrong
/// type or range reports that and returns nothing. An absent value is not reported.
class XmlValue {
 public:
  /// All three must outlive every view.
  XmlValue(const XmlElement& element, const std::string& file, LogSink& log)
      : element_(&element), file_(&file), log_(&log) {}

  explicit operator bool() const { return !absent_; }
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::string_view content() const;
  /// An absent element has the place of the one that lacks it.
  [[nodiscard]] Place place() const { return {*file_, element_->line}; }
  void report(const Code& code, std::string cause, std::string remedy = {}) const;
  /// Reports that the attribute is not `wanted`.
  void report_expected(std::string_view key, std::string_view wanted) const;

  /// The first child of that name.
  [[nodiscard]] XmlValue child(std::string_view name) const;
  /// The children of that name; all of them if `name` is empty.
  [[nodiscard]] std::vector<XmlValue> children(std::string_view name = {}) const;

  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
  /// Reports each of these attributes that is missing. True when none is.
  bool require(std::initializer_list<std::string_view> keys) const;
  [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const;
  /// `true`, `false`, `1` or `0`.
  [[nodiscard]] std::optional<bool> boolean(std::string_view key) const;
  [[nodiscard]] std::optional<double> number(std::string_view key, double min, double max) const;
  template <class Integer>
  [[nodiscard]] std::optional<Integer> integer(std::string_view key, Integer min,
                                               Integer max) const {
    const auto value = number_in(key, static_cast<double>(min), static_cast<double>(max), true);
    return value ? std::optional(static_cast<Integer>(*value)) : std::nullopt;
  }
  /// The index in `names` of the attribute's value.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view key,
                                                  std::span<const std::string_view> names) const;

 private:
  [[nodiscard]] const std::string* find(std::string_view key) const;
  [[nodiscard]] std::optional<double> number_in(std::string_view key, double min, double max,
                                                bool whole) const;

  const XmlElement* element_;
  const std::string* file_;
  LogSink* log_;
  bool absent_ = false;
};

}  // namespace asset
