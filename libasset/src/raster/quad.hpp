#pragma once

#include <asset/draw/draw_list.hpp>
#include <asset/image/image.hpp>

namespace asset::raster {

// Whatever a quad holds, these touch no memory outside the two images.

void fill_quad(Image& target, const Quad& quad);
void draw_quad(Image& target, const Quad& quad, const Image& texture, Sampling sampling);

}  // namespace asset::raster
