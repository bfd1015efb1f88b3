#pragma once

#include <asset/iso/depth_table.hpp>
#include <optional>
#include <span>
#include <string>

#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/maps/import/source_map.hpp"

namespace asset {

struct MapLink {
  std::string file;  ///< Relative to the map's folder.
  std::optional<std::uint32_t> crc32;
};

struct MapLinks {
  MapLink depth;
  MapLink atlas;
  std::string source_folder{};  ///< Relative to the map's folder. Empty without file properties.
};

/// The text of a `*.map.json`, with a line for each tile, chunk and object.
[[nodiscard]] std::string format_map(const SourceMap& map, std::span<const DepthTable> tables,
                                     std::size_t actor_layer, const MapLinks& links);

/// Sorted by name. Several values with the same name become a list.
[[nodiscard]] Json properties_json(const Properties& properties);

}  // namespace asset
