#include "pipeline/sprites/pack/check_rings.hpp"

#include <array>

#include "core/text.hpp"

namespace asset {
namespace {

Rect canvas_rect(const FramePiece& piece) { return rect_at(piece.offset, piece.rect.size()); }

Point on_page(const FramePiece& piece, Point at) {
  return {piece.rect.x + at.x - piece.offset.x, piece.rect.y + at.y - piece.offset.y};
}

std::array<Rect, 4> sides_of_ring(const Rect& rect) {
  return {Rect{rect.x - 1, rect.y - 1, rect.width + 2, 1},
          {rect.x - 1, rect.bottom(), rect.width + 2, 1},
          {rect.x - 1, rect.y, 1, rect.height},
          {rect.right(), rect.y, 1, rect.height}};
}

// `side` is a row or a column of the canvas.
bool is_side_right(const Frame& frame, const FramePiece& piece, const Rect& side,
                   std::span<const Image> pages, bool has_blocks) {
  const auto count_in = [](const Rect& area, auto holds) {
    std::int32_t count = 0;
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
      for (std::int32_t x = area.x; x < area.right(); ++x) count += holds(Point{x, y}) ? 1 : 0;
    }
    return count;
  };
  const auto texel = [&](const FramePiece& of, Point at) {
    return pages[of.page].at(on_page(of, at).x, on_page(of, at).y);
  };
  const auto is_visible = [&](Point at) { return texel(piece, at).a != 0; };
  std::int32_t visible_in_gaps = count_in(side, is_visible);
  for (const FramePiece& other : frame.pieces) {
    const Rect shared = intersection(side, canvas_rect(other));
    if (shared.empty()) continue;
    visible_in_gaps -= count_in(shared, is_visible);
    const auto differs = [&](Point at) {
      const Rgba ring = texel(piece, at), real = texel(other, at);
      return ring != real && (ring.a != 0 || real.a != 0);
    };
    if (!pages[other.page].pixels().empty() && count_in(shared, differs) != 0) return false;
  }
  return visible_in_gaps == 0 || has_blocks;
}

}  // namespace

std::string ring_fault(const Frame& frame, std::span<const Image> pages, bool has_blocks) {
  for (const FramePiece& piece : frame.pieces) {
    const Image& page = pages[piece.page];
    if (page.pixels().empty()) continue;
    for (const Rect& whole_side : sides_of_ring(canvas_rect(piece))) {
      const Rect side = intersection(whole_side, frame.trimmed_rect());
      if (side.empty()) continue;
      const bool is_on_page =
          contains(page.bounds(), rect_at(on_page(piece, side.origin()), side.size()));
      if (is_on_page && is_side_right(frame, piece, side, pages, has_blocks)) continue;
      return concat("the ring around its piece ", piece.rect,
                    is_on_page ? " differs from the sprite" : " leaves the page",
                    ", so filtering would show a seam");
    }
  }
  return {};
}

}  // namespace asset
