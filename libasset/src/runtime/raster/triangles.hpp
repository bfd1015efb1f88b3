#pragma once

#include <asset/draw/draw_list.hpp>
#include <asset/image/image.hpp>

namespace asset::raster {

/// Where and how a batch is drawn.
struct Brush {
  Image& target;
  const Image* texture;  ///< May be null.
  DrawState state;
  float scale;  ///< From the vertices' positions to the target's pixels.
};

/// Requires indices that lie within the vertices. For any vertex values, it touches no memory
/// outside the two images; a triangle that is not finite is left out.
void draw_triangles(const Brush& brush, std::span<const Vertex> vertices,
                    std::span<const std::uint32_t> indices);

}  // namespace asset::raster
