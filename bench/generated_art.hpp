#pragma once

#include <asset/image/image.hpp>
#include <cstdint>

#include "sprite/manifest.hpp"

// Stand-ins for real art, the same for one seed on every machine.
namespace asset::bench {

/// Opaque, with soft patches of colour and a fine grain, as painted ground has.
[[nodiscard]] Image painted_ground(Size size, std::uint32_t seed);

/// An oval of such paint with a soft rim, on a transparent canvas.
[[nodiscard]] Image painted_sprite(Size size, std::uint32_t seed);

/// Trimmed frames of 64 x 64 on one page, of which each eight make a loop.
[[nodiscard]] Manifest generated_manifest(std::uint32_t frame_count);

[[nodiscard]] std::uint32_t mixed(std::uint32_t a, std::uint32_t b, std::uint32_t c = 0);

}  // namespace asset::bench
