#pragma once

#include <asset/world/world.hpp>
#include <span>
#include <string>

namespace asset {

/// The text of a `*.world.json`, with a line for each map. Paths must be relative to its folder,
/// and all worlds must have the same atlas.
[[nodiscard]] std::string format_worlds(std::span<const World> worlds);

}  // namespace asset
