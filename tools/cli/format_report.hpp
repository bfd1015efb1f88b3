#pragma once

#include "cli/tool.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset::cli {

/// Adds each format's file bytes, texture memory and PSNR to the JSON. The summary gets the last
/// two if a format is of blocks.
void report_formats(std::span<const FormatCost> costs, Outcome& outcome);

}  // namespace asset::cli
