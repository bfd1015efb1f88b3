#include "pipeline/maps/import/tiled_values.hpp"

#include <cmath>

#include "core/text.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {
namespace {

// Classes within classes, and objects that inherit, multiply what a small file states.
constexpr std::size_t max_property_bytes = std::size_t{1} << 30;
constexpr int max_property_nesting = 32;
constexpr std::size_t bytes_per_value = 128;

std::size_t bytes_in(const Properties& properties);

std::size_t bytes_in(const PropertyValue& value) {
  std::size_t bytes = bytes_per_value + value.text().value_or("").size();
  for (const PropertyValue& item : value.list()) bytes += bytes_in(item);
  return bytes + (value.members() != nullptr ? bytes_in(*value.members()) : 0);
}

std::size_t bytes_in(const Properties& properties) {
  std::size_t bytes = 0;
  for (const Property& item : properties.items) {
    const auto* text = std::get_if<std::string>(&item.value);
    bytes += bytes_per_value + item.name.size() + (text != nullptr ? text->size() : 0);
  }
  for (const PropertyList& list : properties.lists) {
    bytes += bytes_per_value + list.name.size();
    for (const PropertyValue& item : list.values) bytes += bytes_in(item);
  }
  return bytes;
}

std::map<std::string, XmlValue> property_elements(XmlValue owner) {
  std::map<std::string, XmlValue> elements;
  for (const XmlValue list : owner.children("properties")) {
    for (const XmlValue property : list.children("property"))
      elements.insert_or_assign(property.text("name"), property);
  }
  return elements;
}

}  // namespace

NamedValues overridden(const NamedValues& inherited, NamedValues own) {
  own.insert(inherited.begin(), inherited.end());
  return own;
}

void add_if_it_has_data(std::vector<EditorItem>& items, EditorItem item) {
  if (!item.class_name.empty() || !item.properties.empty() || !item.children.empty())
    items.push_back(std::move(item));
}

NamedValues TiledValues::stated(XmlValue owner) {
  NamedValues values;
  for (const auto& [name, property] : property_elements(owner))
    values.emplace(name, value_of(property, property, 0));
  return values;
}

NamedValues TiledValues::defaults(const std::string& class_name, const std::string& use) {
  const std::optional<XmlValue> type = over_limit_ ? std::nullopt : find_class(class_name, use);
  return type ? stated(*type) : NamedValues();
}

NamedValues TiledValues::with_defaults(XmlValue owner, const std::string& use) {
  const NamedValues inherited = defaults(owner.text("class"), use);
  return overridden(inherited, stated(owner));
}

NamedValues TiledValues::of_project() {
  return project_ ? stated(project_->root(job_.log)) : NamedValues();
}

Properties TiledValues::to_properties(NamedValues values, XmlValue owner) {
  Properties properties;
  while (!values.empty()) {
    auto entry = values.extract(values.begin());
    // Each item of a list or a class repeats the name.
    const std::size_t bytes = bytes_in(entry.mapped());
    if (!spend(bytes + bytes / bytes_per_value * entry.key().size(), 0, owner)) break;
    properties.add(std::move(entry.key()), std::move(entry.mapped()));
  }
  return properties;
}

EditorItem TiledValues::editor_item(XmlValue element, const std::string& use) {
  return {element.text("name"), element.text("class"),
          to_properties(with_defaults(element, use), element)};
}

std::optional<XmlValue> TiledValues::find_class(const std::string& name, const std::string& use) {
  if (name.empty()) return std::nullopt;
  if (!std::exchange(searched_, true)) {
    Result<std::optional<TiledProject>> found = find_tiled_project(map_, job_);
    if (!found) {
      found.error().write_to(job_.log);
      return std::nullopt;
    }
    project_ = *std::move(found);
  }
  return project_ ? project_->find_class(name, use, job_.log) : std::nullopt;
}

// In JSON, only the `declaration` in its class has the full type of a member.
PropertyValue TiledValues::value_of(XmlValue property, XmlValue declaration, int depth) {
  std::string text = property.text("value", property.content());
  if (!spend(bytes_per_value + text.size(), depth, property)) return {};
  const std::string type = property.text("type", declaration.text("type"));
  if (type == "class") {
    return {members_of(property, property.text("propertytype", declaration.text("propertytype")),
                       depth)};
  }
  if (type == "list") {
    std::vector<PropertyValue> values;
    for (const XmlValue item : property.children("item")) {
      PropertyValue& value = values.emplace_back(value_of(item, item, depth + 1));
      auto* members = std::get_if<Properties>(&value.value);
      if (members != nullptr && item.has("propertytype"))
        members->add("$class", {item.text("propertytype")});
    }
    return {std::move(values)};
  }
  if (type == "bool") return {text == "true" || text == "1"};
  if (type == "file") return {path_from_map(std::move(text), property)};
  const auto number = parse_number<double>(trim(text));
  if ((type == "int" || type == "float" || type == "object") && number && std::isfinite(*number))
    return {*number};
  return {std::move(text)};
}

Properties TiledValues::members_of(XmlValue property, const std::string& class_name, int depth) {
  const std::optional<XmlValue> type = find_class(class_name, "property");
  const auto declared = type ? property_elements(*type) : std::map<std::string, XmlValue>();
  auto members = property_elements(property);
  members.insert(declared.begin(), declared.end());
  NamedValues values;
  for (const auto& [name, member] : members) {
    const auto declaration = declared.find(name);
    values.emplace(
        name,
        value_of(member, declaration != declared.end() ? declaration->second : member, depth + 1));
  }
  return to_properties(std::move(values), property);
}

std::string TiledValues::path_from_map(std::string text, XmlValue property) {
  // A colon belongs to a URL or a drive.
  if (text.empty() || text.starts_with('/') || text.find(':') != std::string::npos) return text;
  has_file_property_ = true;
  const std::filesystem::path folder =
      whole_path(path_from_utf8(property.place().file)).parent_path();
  const std::filesystem::path map_folder = whole_path(map_).parent_path();
  if (folder == map_folder) return text;
  return to_utf8(whole_path(folder / path_from_any_system(text)).lexically_proximate(map_folder));
}

bool TiledValues::spend(std::size_t bytes, int depth, XmlValue at) {
  if (over_limit_) return false;
  bytes_ += bytes;
  over_limit_ = bytes_ > max_property_bytes || depth > max_property_nesting;
  if (depth > max_property_nesting) {
    at.report(codes::over_limit,
              concat("lists and classes are nested more than ", max_property_nesting, " deep"),
              "flatten them, and let no class contain itself");
  } else if (over_limit_) {
    at.report(codes::over_limit, "with what they inherit, the map's properties exceed 1 GiB");
  }
  return !over_limit_;
}

}  // namespace asset
