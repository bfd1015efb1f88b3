#pragma once

#include <asset/core/geometry.hpp>
#include <asset/image/image.hpp>

namespace asset {

struct Vertex {
  Vec2 position;
  Vec2 uv;  ///< From 0 to 1 across the texture; v = 0 is its top. Clamped to the edge.
  Rgba color{255, 255, 255, 255};  ///< Premultiplied; multiplies the texture.
  friend constexpr bool operator==(const Vertex&, const Vertex&) = default;
};

/// x and y are the picture's; z points at the viewer.
struct Normal {
  float x = 0;
  float y = 0;
  float z = 1;
  friend constexpr bool operator==(Normal, Normal) = default;
};

}  // namespace asset
