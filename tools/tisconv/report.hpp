#pragma once

#include "cli/tool.hpp"
#include "pipeline/tileset/write_tileset.hpp"

namespace asset::tisconv {

/// Tiles, pages, bytes and PSNR, as a line and as JSON.
[[nodiscard]] cli::Outcome outcome_of(const Converted& made);

}  // namespace asset::tisconv
