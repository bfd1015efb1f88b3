#pragma once

#include "cli/tool.hpp"

namespace asset::bench {

[[nodiscard]] cli::Command pack_row();

}  // namespace asset::bench
