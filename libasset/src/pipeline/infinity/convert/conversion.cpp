#include "pipeline/infinity/convert/conversion.hpp"

#include "core/text.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {

using infinity::cell_px;
using infinity::TisKind;

namespace {

// `kind` is what the result must be, if anything says so.
MosBamEncoding encoding_as(std::optional<TisKind> kind, std::optional<Storage> stored,
                           const Conversion& conversion) {
  MosBamEncoding encoding{stored, conversion.encoding.effort};
  if (kind == TisKind::pvrz) encoding.storage = Storage::pvrz;
  if (kind == TisKind::palette) encoding.storage = Storage::palette;
  if (conversion.compress && kind != TisKind::pvrz) encoding.storage = Storage::compressed;
  encoding.page_px = conversion.encoding.page_px.value_or(encoding.page_px);
  encoding.texture = conversion.encoding.texture;
  encoding.for_classic = conversion.target == TargetGame::classic;
  return encoding;
}

}  // namespace

Result<std::int32_t> Conversion::result_px(std::int32_t source_px) const {
  auto side = tile_px.value_or(source_px);
  if (scale) side = static_cast<std::int32_t>(*scale * (*scale < 1 ? source_px : cell_px));
  if (target && target != TargetGame::ee_hd) side = cell_px;
  // A tile size equal to the source's only says how to cut a picture.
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
  if (stored != nullptr && keeps_kind && result_px == stored->tile_px()) return stored->tis().kind;
  if (stored == nullptr || result_px > cell_px || result_px != stored->tile_px())
    return TisKind::pvrz;
  if (is_packed(stored->tis())) return TisKind::palette;
  return stored->tis().kind == TisKind::pvrz ? TisKind::palette : TisKind::pvrz;
}

LiquidChoice Conversion::liquid_choice() const {
  if (liquids || !target) return liquids.value_or(LiquidChoice::keep);
  return target == TargetGame::classic ? LiquidChoice::bg2 : LiquidChoice::ee;
}

MosBamEncoding Conversion::mos_encoding(std::optional<Storage> stored) const {
  if (kind || compress) return encoding_as(kind, stored, *this);
  if (keeps_mos_v1 && stored && stored != Storage::pvrz && !numbering.first)
    return encoding_as(kind, stored, *this);
  if (target == TargetGame::classic)
    return encoding_as(stored == Storage::compressed ? kind : TisKind::palette, stored, *this);
  if (keeps_kind && !target) return encoding_as(kind, stored, *this);
  if (target || numbering.first) return encoding_as(TisKind::pvrz, stored, *this);
  if (!stored) return encoding_as(kind, stored, *this);
  return encoding_as(stored == Storage::pvrz ? TisKind::palette : TisKind::pvrz, stored, *this);
}

MosBamEncoding Conversion::bam_encoding(std::optional<Storage> stored) const {
  std::optional<TisKind> wanted = kind;
  const bool is_v1 = stored && stored != Storage::pvrz;
  if (!kind && !is_v1 && !compress) {
    if (target == TargetGame::classic || !palette_from.empty()) {
      wanted = TisKind::palette;
    } else if (target || numbering.first) {
      wanted = TisKind::pvrz;
    }
  }
  MosBamEncoding result = encoding_as(wanted, stored, *this);
  result.palette_from = palette_from;
  return result;
}

Conversion Conversion::keeping_mos_v1() const {
  Conversion other = *this;
  other.keeps_mos_v1 = true;
  return other;
}

Conversion Conversion::without_tileset_flags() const {
  Conversion other = keeping_mos_v1();
  other.scale.reset();
  other.tile_px.reset();
  other.liquids.reset();
  other.write_wed = false;
  return other;
}

}  // namespace asset
