#pragma once

#include <variant>

#include "pipeline/maps/import/source_world.hpp"

namespace asset {

/// One map, or the worlds of an LDtk project or a Tiled world.
using MapSource = std::variant<SourceMap, std::vector<SourceWorld>>;

/// Reads any file that can be baked, recognised by its content. With a `level`, the result is that
/// map of a world. Reports every fault to the job's log before it fails. The job must outlive the
/// result.
[[nodiscard]] Result<MapSource> import_source(const std::filesystem::path& path,
                                              const MapImportOptions& options,
                                              std::string_view level, Job& job);

}  // namespace asset
