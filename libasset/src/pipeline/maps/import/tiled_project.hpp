#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "pipeline/maps/import/tiled_file.hpp"

namespace asset {

/// A `.tiled-project`: its classes, and its own properties.
class TiledProject {
 public:
  [[nodiscard]] static Result<TiledProject> parse(const std::filesystem::path& path,
                                                  std::span<const std::byte> bytes);

  [[nodiscard]] XmlValue root(LogSink& log) const { return file_.value(log); }
  /// Returns the element whose properties are the members of a class. `use` is what has the class,
  /// as the project names it: `map`, `layer`, `object`, `tile`, `property` and so on.
  [[nodiscard]] std::optional<XmlValue> find_class(const std::string& name, const std::string& use,
                                                   LogSink& log) const;
  /// Whether one of the project's folders contains `file`.
  [[nodiscard]] bool lists(const std::filesystem::path& file) const;

 private:
  TiledFile file_;
  std::map<std::pair<std::string, std::string>, std::size_t> classes_;  // By name and use.
};

/// Returns the project in the map's folder or the nearest above it, up to a repository's root.
/// Without one, returns a project that lists the map from a folder beside one of the first few.
[[nodiscard]] Result<std::optional<TiledProject>> find_tiled_project(
    const std::filesystem::path& map, Job& job);

}  // namespace asset
