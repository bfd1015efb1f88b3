#pragma once

#include <asset/iso/map_parts.hpp>
#include <optional>

#include "pipeline/base/read/xml.hpp"

namespace asset {

[[nodiscard]] std::string tiled_class(XmlValue owner, std::string_view fallback = {});

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
[[nodiscard]] std::optional<Rgba> tiled_color(XmlValue owner, std::string_view key);
[[nodiscard]] float tiled_number(XmlValue owner, std::string_view key, float fallback = 0);

// The properties that the baker acts on. A wrong value is reported at `place`.

[[nodiscard]] std::int32_t stated_height(const Properties& properties, const Place& place,
                                         LogSink& log);
[[nodiscard]] std::optional<std::int32_t> stated_depth_layer(const Properties& properties,
                                                             const Place& place, LogSink& log);
[[nodiscard]] std::optional<Size> stated_footprint(const Properties& properties, const Place& place,
                                                   LogSink& log);

}  // namespace asset
