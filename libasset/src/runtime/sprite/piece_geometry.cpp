#include "sprite/piece_geometry.hpp"

namespace asset {
namespace {

int count_shared_sides(const HalfTexelBox& a, const HalfTexelBox& b) {
  int count = 0;
  for (std::size_t side = 0; side < 4; ++side) count += a[side] == b[side] ? 1 : 0;
  return count;
}

// Empties a patch, and appends what it has outside `hole`, which lies in it. The first cuts run
// along the hole, so that most of the patch stays one rectangle.
void cut_out(std::vector<PiecePatch>& patches, std::size_t index, const HalfTexelBox& hole) {
  PiecePatch rest = patches[index];
  patches[index].box = {};
  const std::size_t first_axis = hole[2] - hole[0] >= hole[3] - hole[1] ? 1 : 0;
  for (const std::size_t side : {first_axis, first_axis + 2, 1 - first_axis, 3 - first_axis}) {
    PiecePatch part = rest;
    part.box[side ^ 2] = rest.box[side] = hole[side];
    if (has_area(part.box)) patches.push_back(part);
  }
}

// Where two patches overlap, both show the same. The one that falls into fewer parts gives way.
void remove_overlaps(std::vector<PiecePatch>& patches) {
  for (std::size_t i = 0; i < patches.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const HalfTexelBox shared = common_part(patches[i].box, patches[j].box);
      if (!has_area(shared)) continue;
      const bool earlier_gives_way =
          count_shared_sides(patches[j].box, shared) > count_shared_sides(patches[i].box, shared);
      cut_out(patches, earlier_gives_way ? j : i, shared);
    }
  }
  std::erase_if(patches, [](const PiecePatch& patch) { return !has_area(patch.box); });
}

void add_junctions(PieceGeometry& cut, const HalfTexelBox& box, std::size_t side) {
  const std::size_t axis = side % 2;
  const std::size_t across = (side + 1) % 4;
  const std::int32_t way = side < 2 ? 1 : -1;
  const std::int32_t end = box[side ^ 2];
  for (std::int32_t at = box[side];;) {
    std::int32_t next = end;
    for (const PiecePatch& other : cut.patches) {
      if (other.box[across ^ 2] != box[across]) continue;
      for (const std::int32_t corner : {other.box[axis], other.box[axis + 2]}) {
        if (corner * way > at * way && corner * way < next * way) next = corner;
      }
    }
    if (next == end) return;
    cut.junctions.push_back({side, next});
    at = next;
  }
}

}  // namespace

PieceGeometry make_piece_geometry(const Frame& frame, std::span<const Page> pages) {
  PieceGeometry cut;
  const HalfTexelBox picture{0, 0, 2 * frame.rect.width, 2 * frame.rect.height};
  for (const FramePiece& piece : frame.pieces) {
    const std::int32_t left = 2 * (piece.offset.x - frame.offset.x);
    const std::int32_t top = 2 * (piece.offset.y - frame.offset.y);
    const std::int32_t right = left + 2 * piece.rect.width;
    const std::int32_t bottom = top + 2 * piece.rect.height;
    const Point to_page{2 * piece.rect.x - left, 2 * piece.rect.y - top};
    PiecePatch patch{{left, top, right, bottom}, to_page, piece.page};
    cut.pieces.push_back(patch);
    const Size size = pages[piece.page].size;
    const HalfTexelBox page{-to_page.x, -to_page.y, 2 * size.width - to_page.x,
                            2 * size.height - to_page.y};
    patch.box = common_part({left - 1, top - 1, right + 1, bottom + 1}, common_part(picture, page));
    cut.patches.push_back(patch);
  }
  remove_overlaps(cut.patches);
  for (PiecePatch& patch : cut.patches) {
    patch.first_junction = static_cast<std::uint32_t>(cut.junctions.size());
    for (std::size_t side = 0; side < 4; ++side) add_junctions(cut, patch.box, side);
    patch.end_junction = static_cast<std::uint32_t>(cut.junctions.size());
  }
  return cut;
}

}  // namespace asset
