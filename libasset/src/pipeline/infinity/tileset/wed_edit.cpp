#include "pipeline/infinity/tileset/wed_edit.hpp"

#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>
#include <map>
#include <set>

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

// Fields of the header.
constexpr std::size_t overlay_count_field = 0x08;
constexpr std::size_t door_count_field = 0x0C;
constexpr std::size_t polygon_header_field = 0x14;
constexpr std::size_t doors_field = 0x18;
constexpr std::size_t door_cells_field = 0x1C;
constexpr std::size_t door_bytes = 26;

/// Returns the position of every field that holds a file offset.
std::set<std::size_t> offset_fields(const Bytes& wed) {
  std::set<std::size_t> fields{0x10, polygon_header_field, doors_field, door_cells_field};
  for (std::size_t i = 0; i < offset_at(wed, overlay_count_field); ++i)
    fields.insert({overlay_entry(wed, i) + 0x10, overlay_entry(wed, i) + 0x14});
  for (std::size_t i = 1; i <= 4; ++i) fields.insert(offset_at(wed, polygon_header_field) + 4 * i);
  for (std::size_t i = 0; i < offset_at(wed, door_count_field); ++i) {
    const std::size_t door = offset_at(wed, doors_field) + door_bytes * i;
    fields.insert({door + 0x12, door + 0x16});
  }
  return fields;
}

/// Appends to the table that the header's `field` points to, and moves what follows it. The tables
/// keep their order, because Near Infinity and GemRB take some lengths from the next offset.
void extend_table(Bytes& wed, std::size_t field, std::size_t start, std::size_t length,
                  const Bytes& entries) {
  const std::size_t end = start + length;
  std::map<std::size_t, std::size_t> offsets;
  for (const std::size_t each : offset_fields(wed)) offsets[each] = offset_at(wed, each);
  for (const auto& [each, offset] : offsets) {
    if (offset >= end) overwrite(wed, each, ByteWriter().u32(offset + entries.size()));
  }
  overwrite(wed, field, ByteWriter().u32(start));
  wed.insert(wed.begin() + static_cast<std::ptrdiff_t>(end), entries.begin(), entries.end());
}

std::size_t door_cell_count(const Bytes& wed) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < offset_at(wed, door_count_field); ++i) {
    ByteReader door(wed, offset_at(wed, doors_field) + door_bytes * i + 0x0A);
    const std::size_t first = door.little<std::uint16_t>();
    if (const auto own = door.little<std::uint16_t>(); own > 0)
      count = std::max(count, first + own);
  }
  return count;
}

}  // namespace

Result<void> add_wed_door(Bytes& wed, const infinity::WedDoor& door) {
  if (offset_at(wed, polygon_header_field) + 20 > wed.size())
    return Error(codes::infinity_truncated, {}, "the polygon header lies past the file's end");
  const std::size_t first_cell = door_cell_count(wed);
  if (first_cell + door.cells.size() > UINT16_MAX)
    return Error(codes::over_limit, {}, "the doors have more cells than a WED can number");

  // The offset of an empty table may be anything, so such a table starts at its usual place.
  ByteWriter cells;
  for (const std::uint16_t cell : door.cells) cells.u16(cell);
  const std::size_t cells_at =
      offset_at(wed, first_cell > 0 ? door_cells_field : overlay_entry(wed, 0) + 0x14);
  extend_table(wed, door_cells_field, cells_at, 2 * first_cell, cells.take());

  const std::size_t count = offset_at(wed, door_count_field);
  const std::size_t doors_at =
      count > 0 ? offset_at(wed, doors_field) : offset_at(wed, polygon_header_field) + 20;
  extend_table(wed, doors_field, doors_at, door_bytes * count, Bytes(door_bytes));
  overwrite(wed, door_count_field, ByteWriter().u32(count + 1));
  const std::size_t polygons = offset_at(wed, polygon_header_field);
  const std::size_t after_walls = offset_at(wed, polygons + 4) + 18 * offset_at(wed, polygons);
  ByteWriter entry;
  entry.text(door.name, infinity::resref_bytes).u16(1).u16(first_cell).u16(door.cells.size());
  overwrite(wed, doors_at + door_bytes * count, entry.zeros(4).u32(after_walls).u32(after_walls));
  return {};
}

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
    overwrite(
        wed, cells_at + 10 * i + 4,
        ByteWriter().u16(base.cells[i].secondary.value_or(0xFFFF)).u8(base.cells[i].overlay_mask));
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
