#pragma once

#include <asset/image/image.hpp>
#include <vector>

namespace asset::raster {

/// Multiplies the target's red, green and blue by `light`, stretched smoothly by `divisor`.
void multiply_by_light(Image& target, const Image& light, int divisor, std::vector<Rgba>& scratch);

}  // namespace asset::raster
