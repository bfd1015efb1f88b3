#pragma once

#include <array>
#include <asset/draw/surface.hpp>
#include <asset/image/image.hpp>
#include <cstdint>
#include <span>

namespace asset {

enum class Sampling : std::uint8_t { nearest, bilinear };

/// What a backend must set before it draws. Within a list, equal blocks are one block.
struct DrawState {
  Sampling sampling = Sampling::nearest;
  friend constexpr bool operator==(const DrawState&, const DrawState&) = default;
};

/// A parallelogram in the target's pixels. It covers the pixels whose centres lie inside it or on
/// its top or left edge.
struct Quad {
  /// Where the top left, top right, bottom right and bottom left corners of `texels` go.
  std::array<Vec2, 4> corners;
  Rect texels;
  Rgba color{255, 255, 255, 255};  ///< Premultiplied; multiplies every texel.
  FrameId frame = no_frame;
};

/// Neighbouring quads with one texture and one state. Without a texture they show their colour
/// alone.
struct Batch {
  Texture texture;
  const DrawState* state = nullptr;  ///< Compare the pointers to see whether the state changes.
  std::span<const Quad> quads;
};

/// One frame, in the order in which it is to be drawn.
struct DrawList {
  std::span<const Batch> batches;
};

}  // namespace asset
