#include "pipeline/infinity/tileset/wed_edit.hpp"

#include <asset/core/codes.hpp>
#include <map>

#include "infinity/fields.hpp"
#include "pipeline/base/output/byte_writer.hpp"

namespace asset {
namespace {

std::size_t offset_at(const Bytes& wed, std::size_t field) {
  return ByteReader(wed, field).little<std::uint32_t>();
}

std::size_t overlay_entry(const Bytes& wed, std::size_t overlay) {
  return offset_at(wed, 0x10) + 24 * overlay;
}

void overwrite(Bytes& wed, std::size_t offset, ByteWriter fields) {
  const Bytes bytes = fields.take();
  std::copy(bytes.begin(), bytes.end(), &wed[offset]);
}

}  // namespace

void set_wed_tileset(Bytes& wed, std::size_t overlay, std::string_view name) {
  overwrite(wed, overlay_entry(wed, overlay) + 4, ByteWriter().text(name, infinity::resref_bytes));
}

Result<void> set_wed_tiles(Bytes& wed, const infinity::WedOverlay& base) {
  const std::size_t entry = overlay_entry(wed, 0);
  const std::size_t cells_at = offset_at(wed, entry + 0x10);
  const std::size_t lookup_at = offset_at(wed, entry + 0x14);
  std::map<std::size_t, std::uint16_t> lookup;
  bool fits_in_place = true;
  for (std::size_t i = 0; i < base.cells.size(); ++i) {
    std::size_t slot = ByteReader(wed, cells_at + 10 * i).little<std::uint16_t>();
    for (const std::uint16_t tile : base.cells[i].frames)
      fits_in_place = lookup.try_emplace(slot++, tile).first->second == tile && fits_in_place;
  }
  overwrite(wed, entry + 0x0E, ByteWriter().u16(base.flags));
  for (std::size_t i = 0; i < base.cells.size(); ++i)
    overwrite(wed, cells_at + 10 * i + 4,
              ByteWriter().u16(base.cells[i].secondary.value_or(0xFFFF)));
  if (fits_in_place) {
    for (const auto& [slot, tile] : lookup)
      overwrite(wed, lookup_at + 2 * slot, ByteWriter().u16(tile));
    return {};
  }
  // Cells can no longer share lookup entries, so a new table is appended to the file.
  ByteWriter table;
  for (std::size_t i = 0; i < base.cells.size(); ++i) {
    if (table.size() / 2 > UINT16_MAX)
      return Error(codes::over_limit, {}, "the cells have more frames than a WED can number");
    overwrite(wed, cells_at + 10 * i, ByteWriter().u16(table.size() / 2));
    for (const std::uint16_t tile : base.cells[i].frames) table.u16(tile);
  }
  overwrite(wed, entry + 0x14, ByteWriter().u32(wed.size()));
  wed = ByteWriter().raw(wed).raw(table.take()).take();
  return {};
}

}  // namespace asset
