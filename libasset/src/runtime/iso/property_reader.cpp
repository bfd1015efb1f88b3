#include "iso/property_reader.hpp"

#include <cmath>

namespace asset {
namespace {

PropertyValue read_property_value(JsonValue value) {
  switch (value.kind()) {
    case JsonKind::boolean: return {*value.boolean()};
    case JsonKind::number: return {value.number(-HUGE_VAL, HUGE_VAL).value_or(0)};
    case JsonKind::string: return {std::string(value.string().value_or(""))};
    case JsonKind::object: return {read_properties(value)};
    case JsonKind::array: {
      std::vector<PropertyValue> values;
      for (const JsonValue item : value.items()) values.push_back(read_property_value(item));
      return {std::move(values)};
    }
    default: return {};
  }
}

}  // namespace

Properties read_properties(JsonValue object) {
  Properties properties;
  for (const JsonValue member : object.members())
    properties.add(std::string(member.key()), read_property_value(member));
  return properties;
}

}  // namespace asset
