#pragma once

#include <asset/image/image.hpp>
#include <span>

namespace asset {

/// Makes every pixel of the key's colour transparent. A key that is transparent itself does
/// nothing.
void apply_color_key(std::span<Rgba> pixels, Rgba key);

/// Makes transparent pixels black, so that they merge and compress.
void clear_hidden_color(std::span<Rgba> pixels);

/// Gives transparent pixels the colour of the nearest visible ones, so that filtering straight
/// alpha draws no dark fringe.
void bleed_color(Image& image);

}  // namespace asset
