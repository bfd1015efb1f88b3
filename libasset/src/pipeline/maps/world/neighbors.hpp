#pragma once

#include <asset/world/world.hpp>
#include <span>

namespace asset {

/// Sets the neighbours of each map, by LDtk's rules. Fails if there are too many.
[[nodiscard]] Result<void> find_neighbors(std::span<WorldMap> maps);

}  // namespace asset
