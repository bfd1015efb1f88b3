#pragma once

#include "cli/tool.hpp"
#include "pipeline/sprites/pack/cut/cut_savings.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset::cli {

/// If one format is of blocks, adds the texture memory and PSNR of each.
void report_formats(std::span<const FormatCost> costs, Outcome& outcome);

/// Adds what `--layout pieces` saves in texture memory and overdraw.
void report_cuts(const std::optional<CutSavings>& cuts, Outcome& outcome);

}  // namespace asset::cli
