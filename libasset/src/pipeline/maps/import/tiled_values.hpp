#pragma once

#include <asset/iso/map_parts.hpp>
#include <filesystem>
#include <map>

#include "pipeline/maps/import/tiled_project.hpp"

namespace asset {

/// Properties by the name that Tiled's panel shows. An override replaces the whole value.
using NamedValues = std::map<std::string, PropertyValue>;

/// Returns `own`, and those of `inherited` that it does not override.
[[nodiscard]] NamedValues overridden(const NamedValues& inherited, NamedValues own);

/// Reads the custom properties of a map and of the files that it uses, with the defaults of its
/// project's classes. The paths of files become relative to the map.
class TiledValues {
 public:
  /// Looks for the project when the first class needs it.
  TiledValues(std::filesystem::path map, Job& job) : map_(std::move(map)), job_(job) {}
  TiledValues(std::filesystem::path map, TiledProject project, Job& job)
      : map_(std::move(map)), job_(job), project_(std::move(project)), searched_(true) {}

  /// Returns the properties that an element states.
  [[nodiscard]] NamedValues stated(XmlValue owner);
  /// Returns the members of a class, if the project has it for this `use`.
  [[nodiscard]] NamedValues defaults(const std::string& class_name, const std::string& use);
  /// Returns what an element states, over the defaults of its attribute `class`.
  [[nodiscard]] NamedValues with_defaults(XmlValue owner, const std::string& use);
  /// Returns the properties of the project, if a class has needed it.
  [[nodiscard]] NamedValues of_project();

  [[nodiscard]] Properties to_properties(NamedValues values, XmlValue owner);
  /// Describes an element that is not drawn.
  [[nodiscard]] EditorItem editor_item(XmlValue element, const std::string& use);

  [[nodiscard]] bool has_file_property() const { return has_file_property_; }

 private:
  [[nodiscard]] std::optional<XmlValue> find_class(const std::string& name, const std::string& use);
  [[nodiscard]] PropertyValue value_of(XmlValue property, XmlValue declaration, int depth);
  [[nodiscard]] Properties members_of(XmlValue property, const std::string& class_name, int depth);
  [[nodiscard]] std::string path_from_map(std::string text, XmlValue property);
  /// Returns false, and reports it once, when the map exceeds a limit.
  [[nodiscard]] bool spend(std::size_t bytes, int depth, XmlValue at);

  std::filesystem::path map_;
  Job& job_;
  std::optional<TiledProject> project_;
  bool searched_ = false;
  bool has_file_property_ = false;
  bool over_limit_ = false;
  std::size_t bytes_ = 0;
};

/// Appends `item` unless it and its children have no class and no properties.
void add_if_it_has_data(std::vector<EditorItem>& items, EditorItem item);

}  // namespace asset
