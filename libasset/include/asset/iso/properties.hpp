#pragma once

// The custom data that a map editor attaches to maps, layers, tiles and objects.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace asset {

struct Property {
  std::string name;  ///< The members of a class are `outer.inner`.
  std::variant<bool, double, std::string> value;
};

struct PropertyValue;

struct PropertyList {
  std::string name;
  std::vector<PropertyValue> values;
};

struct Properties {
  /// The booleans, numbers and texts. Those of a list are several items with the list's name.
  std::vector<Property> items;
  std::vector<PropertyList> lists{};

  /// Returns the first property with that name, or null.
  [[nodiscard]] const Property* find(std::string_view name) const noexcept;
  // These return nothing if the property is missing or has another type.
  [[nodiscard]] std::optional<bool> boolean(std::string_view name) const noexcept;
  [[nodiscard]] std::optional<double> number(std::string_view name) const noexcept;
  [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const noexcept;
  [[nodiscard]] std::span<const PropertyValue> list(std::string_view name) const noexcept;

  [[nodiscard]] bool empty() const noexcept;
  /// Appends a property. The members of a class become `name.member`, and a null adds nothing.
  void add(std::string name, PropertyValue value);
};

/// An item of a list: null, a boolean, a number, text, another list, or the members of a class.
struct PropertyValue {
  std::variant<std::monostate, bool, double, std::string, std::vector<PropertyValue>, Properties>
      value;

  // These return nothing if the value has another type.
  [[nodiscard]] std::optional<bool> boolean() const noexcept;
  [[nodiscard]] std::optional<double> number() const noexcept;
  [[nodiscard]] std::optional<std::string_view> text() const noexcept;
  [[nodiscard]] std::span<const PropertyValue> list() const noexcept;
  [[nodiscard]] const Properties* members() const noexcept;
};

}  // namespace asset
