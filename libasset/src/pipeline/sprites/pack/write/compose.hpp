#pragma once

#include <span>
#include <vector>

#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/sprites/pack/place/placement.hpp"

namespace asset {

/// Returns the pages as row sources, which own the pieces. Rotates and extrudes the pieces, and
/// applies the alpha mode.
[[nodiscard]] std::vector<RowSource> compose_pages(std::vector<Piece> pieces,
                                                   const Placement& placement,
                                                   const PackSettings& settings,
                                                   const Workers& workers);

}  // namespace asset
