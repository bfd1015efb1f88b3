#pragma once

// Adapts drawing to SDL's software renderer, which has five fixed blend modes and whole pixels.

#include <asset/sdl/sdl_calls.hpp>

namespace asset::sdl {

using detail::SdlMode;

/// The mode that blends as `blend` does, if there is one.
[[nodiscard]] std::optional<SdlMode> fixed_mode(const Blend& blend);
[[nodiscard]] inline bool takes_straight_alpha(SdlMode mode) {
  return mode == SdlMode::blend || mode == SdlMode::add;
}

/// Unpremultiplies, and gives each transparent pixel a neighbour's colour, so that filtering
/// leaves no dark fringe.
[[nodiscard]] Image straight_texture(Image pixels);

/// Rounds positions, and converts colours to what `mode` takes.
void adapt_triangle(std::span<Vertex, 3> corners, SdlMode mode);

/// Recognises two adapted triangles that form an upright sprite or a filled rectangle. SDL copies
/// those exactly, while its own search for them gets mirrored and rotated frames wrong.
[[nodiscard]] std::optional<detail::SdlRect> as_rectangle(std::span<const Vertex> vertices,
                                                          Size texture);

}  // namespace asset::sdl
