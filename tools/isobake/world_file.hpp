#pragma once

// `info` and `check` of a world's index.

#include <asset/sprite/atlas.hpp>
#include <asset/world/world.hpp>
#include <span>

#include "cli/tool.hpp"

namespace asset::isobake {

[[nodiscard]] cli::Outcome describe_worlds(const std::string& file, std::span<const World> worlds);
/// Loads every map, and checks it against the index and the atlas.
[[nodiscard]] Result<cli::Outcome> check_worlds(const std::string& file,
                                                std::span<const World> worlds,
                                                const LoadOptions& options, Job& job);

}  // namespace asset::isobake
