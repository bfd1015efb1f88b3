#include <asset/iso/properties.hpp>

namespace asset {
namespace {

template <class Stored, class Given = Stored, class Owner>
std::optional<Given> value_as(const Owner* owner) {
  const Stored* value = owner != nullptr ? std::get_if<Stored>(&owner->value) : nullptr;
  return value != nullptr ? std::optional<Given>(*value) : std::nullopt;
}

void add_scalars(std::vector<Property>& items, const std::string& name,
                 const PropertyValue& value) {
  if (const auto boolean = value.boolean()) items.push_back({name, *boolean});
  if (const auto number = value.number()) items.push_back({name, *number});
  if (const auto text = value.text()) items.push_back({name, std::string(*text)});
  for (const PropertyValue& item : value.list()) add_scalars(items, name, item);
}

}  // namespace

const Property* Properties::find(std::string_view name) const noexcept {
  for (const Property& property : items) {
    if (property.name == name) return &property;
  }
  return nullptr;
}

std::optional<bool> Properties::boolean(std::string_view name) const noexcept {
  return value_as<bool>(find(name));
}
std::optional<double> Properties::number(std::string_view name) const noexcept {
  return value_as<double>(find(name));
}
std::optional<std::string_view> Properties::text(std::string_view name) const noexcept {
  return value_as<std::string, std::string_view>(find(name));
}

std::span<const PropertyValue> Properties::list(std::string_view name) const noexcept {
  for (const PropertyList& each : lists) {
    if (each.name == name) return each.values;
  }
  return {};
}

bool Properties::empty() const noexcept { return items.empty() && lists.empty(); }

void Properties::add(std::string name, PropertyValue value) {
  add_scalars(items, name, value);
  if (auto* values = std::get_if<std::vector<PropertyValue>>(&value.value)) {
    lists.push_back({std::move(name), std::move(*values)});
  } else if (auto* members = std::get_if<Properties>(&value.value)) {
    for (Property& item : members->items)
      items.push_back({name + '.' + item.name, std::move(item.value)});
    for (PropertyList& each : members->lists)
      lists.push_back({name + '.' + each.name, std::move(each.values)});
  }
}

std::optional<bool> PropertyValue::boolean() const noexcept { return value_as<bool>(this); }
std::optional<double> PropertyValue::number() const noexcept { return value_as<double>(this); }
std::optional<std::string_view> PropertyValue::text() const noexcept {
  return value_as<std::string, std::string_view>(this);
}

std::span<const PropertyValue> PropertyValue::list() const noexcept {
  const auto* values = std::get_if<std::vector<PropertyValue>>(&value);
  return values != nullptr ? std::span(*values) : std::span<const PropertyValue>();
}

const Properties* PropertyValue::members() const noexcept {
  return std::get_if<Properties>(&value);
}

}  // namespace asset
