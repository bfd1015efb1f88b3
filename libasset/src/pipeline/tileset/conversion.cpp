#include "pipeline/tileset/conversion.hpp"

#include "core/text.hpp"
#include "pipeline/job/codes.hpp"
#include "pipeline/tileset/codes.hpp"

namespace asset {

using infinity::cell_px;
using infinity::TisKind;

Result<std::int32_t> Conversion::result_px(std::int32_t source_px) const {
  auto side = tile_px.value_or(source_px);
  if (scale) side = static_cast<std::int32_t>(*scale * (*scale < 1 ? source_px : cell_px));
  if (target && target != TargetGame::ee_hd) side = cell_px;
  // A size that the source has already only says how to cut a picture.
  if (tile_px && tile_px != source_px && tile_px != side) {
    return Error(codes::usage, {},
                 concat("--tile-size ", *tile_px, " contradicts ", scale ? "--scale" : "--target",
                        ", which gives tiles of ", side, " px"),
                 "leave one out");
  }
  if (infinity::is_tile_size(side)) return side;
  return Error(codes::picture_not_tiles, {},
               concat("tiles of ", source_px, " px at a scale of ", *scale, " would have ", side,
                      " px, but 64 is the least"),
               "use --scale 1 for tiles of 64 px");
}

TisKind Conversion::result_kind(const infinity::Tileset* stored, std::int32_t result_px) const {
  if (kind) return *kind;
  if (target) return target == TargetGame::classic ? TisKind::palette : TisKind::pvrz;
  if (stored == nullptr || result_px > cell_px || result_px != stored->tile_px())
    return TisKind::pvrz;
  return stored->tis().kind == TisKind::pvrz ? TisKind::palette : TisKind::pvrz;
}

}  // namespace asset
