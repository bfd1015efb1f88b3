#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "pipeline/base/job/job.hpp"
#include "pipeline/base/read/xml.hpp"

namespace asset {

/// One of Tiled's files. Its JSON is put into the shape of its XML, so that one reader serves both.
struct TiledFile {
  std::string name;
  XmlElement root;

  [[nodiscard]] XmlValue value(LogSink& log) const { return {root, name, log}; }
};

/// `kind` is the root's name in XML: `map`, `tileset` or `template`.
[[nodiscard]] Result<TiledFile> parse_tiled_file(const std::filesystem::path& path,
                                                 std::span<const std::byte> bytes,
                                                 std::string_view kind);
/// Gives a `project` with `properties`, a `folder` for each of its folders, and a `class` with
/// `properties` and a `use` for each kind of thing that may have it.
[[nodiscard]] Result<TiledFile> parse_tiled_project(const std::filesystem::path& path,
                                                    std::span<const std::byte> bytes);
/// A missing file is reported at `named_at`.
[[nodiscard]] Result<TiledFile> load_tiled_file(const std::filesystem::path& path,
                                                std::string_view kind, const Place& named_at,
                                                Job& job);

/// The file that an attribute names, relative to the element's own file.
[[nodiscard]] std::filesystem::path path_named_by(XmlValue element, std::string_view key);

}  // namespace asset
