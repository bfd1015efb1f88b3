#pragma once

#include <asset/draw/draw_context.hpp>
#include <functional>

#include "support/random.hpp"

namespace asset::test {

/// One trimmed frame with an anchor, and a clip of it. Its art is translucent: one colour all over,
/// or noise with holes.
[[nodiscard]] LoadedAtlas random_sprite(Random& random, bool plain);

/// Cuts each upright frame into random rectangles that leave out most empty texels, and spreads
/// them over two more pages. The frames keep their ids and bounds.
[[nodiscard]] LoadedAtlas cut_at_random(const LoadedAtlas& whole, Random& random);

/// Returns the largest difference in a channel.
[[nodiscard]] int difference(Rgba a, Rgba b);

inline constexpr Size seam_target{160, 160};

/// Draws random sprites whole and cut, under random transforms and both filters, and requires equal
/// pictures. `render` draws on an opaque black target of `seam_target`, and returns it.
void require_no_seams(Backend& backend, const std::function<Image(DrawContext&)>& render,
                      int rounds);

}  // namespace asset::test
