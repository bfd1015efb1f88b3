#include "pipeline/infinity/area/write_area.hpp"

#include <asset/core/codes.hpp>

#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/infinity/convert/liquids.hpp"
#include "pipeline/infinity/convert/minimap.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/tileset/wed_edit.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {

namespace fs = std::filesystem;

fs::path AreaWriter::in_folder(const fs::path& name) const {
  const fs::path path = wed_.parent_path() / name;
  return find_in_any_case(path).value_or(path);
}

fs::path AreaWriter::path_of(std::string_view ending) const {
  return in_folder(sibling_like(wed_, to_utf8(wed_.stem()), ending).filename());
}

Result<void> AreaWriter::add_file(const fs::path& path, const Bytes& bytes) {
  if (job_.inputs.includes(path) && holds_already(path, bytes)) return {};
  others_.push_back(path);
  return outputs_.add(path, bytes);
}

Result<void> AreaWriter::add_copy(const fs::path& file) {
  const fs::path copy = in_folder(file.filename());
  if (is_same_file(file, copy)) return {};
  if (is_paged_mos_or_bam(file)) {
    ASSET_TRY(const CopiedMos copied, copy_pages_of_mos(file, conversion_.source.for_loader(job_),
                                                        {copy, mos_pages_, outputs_, job_}));
    others_.insert(others_.end(), copied.pages.begin(), copied.pages.end());
    return add_file(copy, copied.bytes);
  }
  ASSET_TRY(const Bytes bytes, job_.inputs.read(file));
  FileFinder finder(&job_.inputs);
  const auto read_page = [&](const std::string& name) {
    const std::string page = name + ".pvrz";
    return job_.inputs.read(finder.find(file.parent_path(), conversion_.source.page_folders, page)
                                .value_or(file.parent_path() / path_from_utf8(page)));
  };
  if (infinity_kind_of(file) == InfinityKind::tis) {
    ASSET_TRY(const infinity::Tis tis, infinity::parse_tis(bytes));
    PageFiles pages(copy);
    for (const std::int32_t number : pages_named_by(tis)) {
      ASSET_TRY(const Bytes page, read_page(infinity::page_name(to_utf8(file.stem()), number)));
      ASSET_CHECK(pages.add(number, page, outputs_, job_));
    }
    pages.retire_previous(outputs_);
  }
  return add_file(copy, bytes);
}

Result<infinity::WedOverlay> AreaWriter::add_tiles(const AreaDraft& area, const fs::path& tis) {
  if (area.painted.size() > UINT16_MAX) {
    return Error(codes::over_limit, {to_utf8(tis)},
                 concat("the area needs ", area.painted.size(),
                        " tiles, but a WED can number only ", UINT16_MAX));
  }
  ASSET_TRY(const std::int32_t side, conversion_.result_px(area.tile_px));
  const infinity::Tileset* stored = area.stored ? &*area.stored : nullptr;
  const infinity::TisKind kind = conversion_.result_kind(stored, side);
  const TileLayout layout = area.layout();
  TileFeed feed = feed_of(resized(area.tiles(), layout, side));
  if (side == area.tile_px) feed.stored = stored;
  for (std::uint32_t tile = 0; tile < feed.count; ++tile) {
    if (area.painted[tile].width() > 0) feed.repainted.insert(tile);
  }
  ASSET_TRY(std::optional<Restyled> restyled,
            restyle_liquids(feed, area.wed, conversion_.liquid_choice(), conversion_.source, job_));
  if (feed.stored != nullptr && feed.repainted.empty() && !restyled && kind == stored->tis().kind &&
      !is_packed(stored->tis())) {
    ASSET_CHECK(add_copy(area.stored_path));
    return area.wed.wed.base();
  }
  infinity::WedOverlay base = restyled ? restyled->plan.base : area.wed.wed.base();
  if (restyled) restyled->feed.repainted.merge(std::set(feed.repainted));
  if (restyled && stored == nullptr && restyled->to == infinity::LiquidStyle::ee)
    base.flags |= blends_secondary_flag;
  const TileFeed& result = restyled ? restyled->feed : feed;
  ASSET_TRY(Converted made, add_tileset(result, TileLayout(base, result.count), kind,
                                        conversion_.encoding, tis, outputs_, job_));
  made.loss.resized = side != area.tile_px;
  encoded_.push_back(std::move(made));
  return base;
}

Result<void> AreaWriter::add_version(const AreaDraft& area, std::string_view suffix) {
  // A stored day version may name a tileset of another name.
  const bool keeps_name = area.stored && suffix.empty();
  const fs::path tis =
      keeps_name
          ? in_folder(sibling_like(wed_, to_utf8(area.stored_path.stem()), ".tis").filename())
          : path_of(concat(suffix, ".TIS"));
  ASSET_TRY(const infinity::WedOverlay base, add_tiles(area, tis));
  Bytes wed = area.wed.bytes;
  const auto edit = [&]() -> Result<void> {
    const std::string name = upper_ascii(to_utf8(tis.stem()));
    if (!keeps_name && !equal_in_any_case(name, base.tileset)) set_wed_tileset(wed, 0, name);
    ASSET_CHECK(set_wed_tiles(wed, base));
    for (const infinity::WedDoor& door : std::span(area.wed.wed.doors).subspan(area.stored_doors))
      ASSET_CHECK(add_wed_door(wed, door));
    return {};
  };
  if (const Result<void> edited = edit(); !edited)
    return edited.error().in_file(to_utf8(area.wed.path));
  return add_file(path_of(concat(suffix, ".WED")), wed);
}

Result<void> AreaWriter::add_minimap(const AreaDraft& area, std::string_view suffix) {
  ASSET_TRY(const Image map,
            draw_minimap(area.tiles(), area.layout(), area.wed,
                         conversion_.minimap_cell_px.value_or(palette_minimap_cell_px),
                         conversion_.source, job_));
  const fs::path path = path_of(concat(suffix, ".MOS"));
  ASSET_TRY(encoded_.emplace_back(), add_mos(map, {Storage::palette, conversion_.encoding.effort},
                                             {path, mos_pages_, outputs_, job_}));
  encoded_.back().loss.resized = true;
  return {};
}

void AreaWriter::retire_night() {
  const fs::path tis = path_of("N.TIS");
  // Without the night's light map, the tileset was made by another command or is another area's.
  for (const fs::path& file : {tis, path_of("LN.BMP")}) {
    if (!is_there(file) || outputs_.provenance_of(file) == Provenance::foreign) return;
  }
  PageFiles(tis).retire_previous(outputs_);
  for (const char* ending : {"N.TIS", "N.WED", "N.MOS", "LN.BMP"})
    outputs_.remove_if_stale(path_of(ending));
}

}  // namespace asset
