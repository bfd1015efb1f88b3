#include "pipeline/infinity/tileset/plain_wed.hpp"

#include <asset/core/codes.hpp>

#include "infinity/fields.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"

namespace asset {

Result<Bytes> format_plain_wed(std::string_view tileset, Size cells,
                               const std::optional<WedLiquid>& liquid) {
  if (cells.area() >= UINT16_MAX) {
    return Error(codes::over_limit, {},
                 concat(cells, " cells exceed the ", UINT16_MAX - 1, " that a WED can number"));
  }
  constexpr std::size_t overlay_count = 5;  // As in nearly every real file.
  constexpr std::size_t overlays_at = 32;
  constexpr std::size_t polygon_header_at = overlays_at + 24 * overlay_count;
  constexpr std::size_t cells_at = polygon_header_at + 20;
  const auto count = static_cast<std::size_t>(cells.area());
  const std::size_t liquid_cells = liquid ? 1 : 0;
  const std::size_t liquid_frames = liquid ? liquid->frames : 0;
  const std::size_t lookup_at = cells_at + 10 * (count + liquid_cells);
  const std::size_t groups_at = lookup_at + 2 * (count + liquid_frames);
  const Size groups{(cells.width + 9) / 10, (2 * cells.height + 14) / 15};
  const std::size_t end = groups_at + 4 * groups.area();

  ByteWriter wed;
  wed.text("WED V1.3").u32(overlay_count).u32(0).u32(overlays_at).u32(polygon_header_at);
  wed.u32(cells_at).u32(lookup_at);  // Where doors and their cells would be.
  wed.u16(cells.width).u16(cells.height).text(upper_ascii(tileset), infinity::resref_bytes);
  wed.zeros(4).u32(cells_at).u32(lookup_at);
  if (liquid) {
    wed.u16(1).u16(1).text(upper_ascii(liquid->tileset), infinity::resref_bytes);
    wed.zeros(4).u32(cells_at + 10 * count).u32(lookup_at + 2 * count);
  }
  for (std::size_t unused = 1 + liquid_cells; unused < overlay_count; ++unused)
    wed.zeros(16).u32(lookup_at).u32(groups_at);
  wed.u32(0).u32(end).u32(end).u32(groups_at).u32(end);
  for (std::size_t cell = 0; cell < count; ++cell) wed.u16(cell).u16(1).u16(0xFFFF).zeros(4);
  if (liquid) wed.u16(0).u16(liquid_frames).u16(0xFFFF).zeros(4);
  for (std::size_t cell = 0; cell < count; ++cell) wed.u16(cell);
  for (std::size_t frame = 0; frame < liquid_frames; ++frame) wed.u16(frame);
  return wed.zeros(end - groups_at).take();
}

Result<void> add_plain_wed(const std::filesystem::path& tis, Size cells, OutputSet& outputs) {
  const std::string name = to_utf8(tis.stem());
  Disk disk;
  const auto present = FileFinder(&disk).find(tis.parent_path(), name + ".wed");
  const std::filesystem::path path = present.value_or(sibling_like(tis, name, ".wed"));
  if (name.size() > infinity::resref_bytes) {
    return Error(
        codes::tileset_name_unfit, {to_utf8(tis)},
        concat("a WED cannot hold the name ", in_quotes(name), " of ", name.size(), " letters"));
  }
  const Result<Bytes> wed = format_plain_wed(name, cells, std::nullopt);
  if (!wed) return wed.error().in_file(to_utf8(path));
  return outputs.add(path, *wed);
}

}  // namespace asset
