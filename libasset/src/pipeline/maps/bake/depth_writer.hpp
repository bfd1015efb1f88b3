#pragma once

#include <asset/iso/depth_table.hpp>
#include <span>
#include <string>

namespace asset {

// Both require at least one table. The tables may differ only in layer and heights.

[[nodiscard]] std::string format_json_depth(std::span<const DepthTable> tables);
[[nodiscard]] std::string format_binary_depth(std::span<const DepthTable> tables);

}  // namespace asset
