#include "pipeline/sprites/pack/cut/cut_savings.hpp"

namespace asset {

std::optional<CutSavings> cut_savings_of(const PackedAtlas& atlas) {
  if (!atlas.whole_area) return std::nullopt;
  CutSavings savings{.frames = std::ssize(atlas.manifest.frames),
                     .whole_page_area = *atlas.whole_area};
  for (const Page& page : atlas.manifest.pages) savings.page_area += page.size.area();
  for (const Frame& frame : atlas.manifest.frames) {
    if (!frame.pieces.empty()) ++savings.cut_frames;
    savings.whole_drawn_area += frame.rect.size().area();
    for (const FramePiece& piece : FramePieces(frame)) {
      ++savings.quads;
      savings.drawn_area += piece.rect.size().area();
    }
  }
  return savings;
}

}  // namespace asset
