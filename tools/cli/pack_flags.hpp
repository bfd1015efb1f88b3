#pragma once

// The settings of packing, as the flags of any tool that packs.

#include <vector>

#include "cli/tool.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset::cli {

[[nodiscard]] Flag flag_of(const Setting& setting);
[[nodiscard]] std::vector<FlagValue> given_settings(const Arguments& arguments);

}  // namespace asset::cli
