#pragma once

#include <asset/core/result.hpp>
#include <string_view>

#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// Returns the named layer; else the format's actor layer, or the one that docs/isobake.md gives as
/// the default. A map without tile layers may gain an empty one. Requires measured tiles.
[[nodiscard]] Result<std::size_t> choose_actor_layer(SourceMap& map, std::string_view name);

}  // namespace asset
