#pragma once

// The geometry that draws a frame's pieces as if they were one rectangle.

#include <algorithm>
#include <array>
#include <asset/sprite/atlas_data.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace asset {

/// Left, top, right and bottom, in half texels from the top left of a frame's trimmed rectangle.
using HalfTexelBox = std::array<std::int32_t, 4>;

[[nodiscard]] inline bool has_area(const HalfTexelBox& box) {
  return box[0] < box[2] && box[1] < box[3];
}

[[nodiscard]] inline HalfTexelBox common_part(const HalfTexelBox& a, const HalfTexelBox& b) {
  return {std::max(a[0], b[0]), std::max(a[1], b[1]), std::min(a[2], b[2]), std::min(a[3], b[3])};
}

/// A rectangle of the picture whose texels are all in one piece or its ring.
struct PiecePatch {
  HalfTexelBox box{};
  Point to_page;  ///< Added to a point of the picture, in half texels.
  std::uint32_t page = 0;
  // Its part of `PieceGeometry::junctions`.
  std::uint32_t first_junction = 0;
  std::uint32_t end_junction = 0;
};

/// A point in a patch's side where a neighbour has a corner: a T-junction.
struct Junction {
  std::size_t side = 0;  ///< 0 to 3, clockwise from the top.
  std::int32_t at = 0;   ///< Along that side's axis.
};

struct PieceGeometry {
  /// The pieces as they are. They suffice where each pixel shows one texel and edges are upright.
  std::vector<PiecePatch> pieces;
  /// Bilinear sampling spreads a texel by half a texel. These cover the pieces and that fringe
  /// once, within the trimmed rectangle.
  std::vector<PiecePatch> patches;
  std::vector<Junction> junctions;  ///< Clockwise for each patch.
};

/// Requires a valid frame with pieces.
[[nodiscard]] PieceGeometry make_piece_geometry(const Frame& frame, std::span<const Page> pages);

}  // namespace asset
