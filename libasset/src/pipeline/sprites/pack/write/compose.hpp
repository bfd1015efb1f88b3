#pragma once

#include <span>
#include <vector>

#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/sprites/pack/place/placement.hpp"

namespace asset {

/// The pages as sources of rows, which own the pieces. Turns them, treats their alpha and extrudes
/// them as the settings say.
[[nodiscard]] std::vector<RowSource> compose_pages(std::vector<Piece> pieces,
                                                   const Placement& placement,
                                                   const PackSettings& settings,
                                                   const Workers& workers);

}  // namespace asset
