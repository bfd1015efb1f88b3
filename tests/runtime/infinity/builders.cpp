#include "runtime/infinity/builders.hpp"
#include <algorithm>

#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/picture/deflate/deflate.hpp"

namespace asset::test {
namespace {

ByteWriter header_of_tis(std::size_t count, std::size_t record_bytes, std::uint32_t size_field) {
  ByteWriter file;
  file.text("TIS V1  ").u32(count).u32(record_bytes).u32(24).u32(size_field);
  return file;
}

void write_polygons(const std::vector<infinity::WedPolygon>& list, ByteWriter& polygons,
                    ByteWriter& vertices) {
  for (const infinity::WedPolygon& polygon : list) {
    polygons.u32(vertices.size() / 4).u32(polygon.vertices.size()).u8(polygon.flags).zeros(9);
    for (const Point vertex : polygon.vertices) vertices.u16(vertex.x).u16(vertex.y);
  }
}

}  // namespace

Image picture_of(Halves tile, int side) {
  Image picture({side, side}, tile.left);
  for (int y = 0; y < side; ++y) std::ranges::fill(picture.row(y).subspan(side / 2), tile.right);
  return picture;
}

Bytes palette_tis(const std::vector<Halves>& tiles, int side) {
  ByteWriter file = header_of_tis(tiles.size(), 1024 + side * side, side);
  for (const Halves tile : tiles) {
    file.u32(0x00FF00);
    for (const Rgba color : {tile.left, tile.right}) file.u8(color.b).u8(color.g).u8(color.r).u8(0);
    file.zeros(1024 - 12);
    const std::string row = std::string(side / 2, tile.left == hole ? '\0' : '\1') +
                            std::string(side / 2, tile.right == hole ? '\0' : '\2');
    for (int y = 0; y < side; ++y) file.text(row);
  }
  return file.take();
}

Bytes pvrz_tis(const Records& records, std::uint32_t size_field) {
  ByteWriter file = header_of_tis(records.size(), 12, size_field);
  for (const infinity::TileRecord& record : records)
    file.u32(record.page).u32(record.u).u32(record.v);
  return file.take();
}

Bytes without_header(const Bytes& tis) { return {tis.begin() + 24, tis.end()}; }

Bytes pvr(Size size, std::uint32_t format, const Bytes& blocks, std::uint32_t metadata_bytes) {
  ByteWriter file;
  file.text("PVR\3").u32(0).u32(format).zeros(12).u32(size.height).u32(size.width);
  file.u32(1).u32(1).u32(1).u32(1).u32(metadata_bytes).zeros(metadata_bytes);
  return file.raw(blocks).take();
}

Bytes pvrz(const Bytes& pvr) {
  return ByteWriter().u32(pvr.size()).raw(deflate_zlib(pvr, 1)).take();
}

Bytes page_of(const std::vector<Halves>& tiles, int side) {
  ByteWriter row;
  for (const Halves tile : tiles) {
    for (int x = 0; x < side; x += 4) {
      const Rgba color = x < side / 2 ? tile.left : tile.right;
      const int packed = color.r >> 3 << 11 | color.g >> 2 << 5 | color.b >> 3;
      row.u16(packed).u16(packed).u32(color == hole ? 0xFFFFFFFF : 0);
    }
  }
  const Bytes one_row = row.take();
  ByteWriter blocks;
  for (int y = 0; y < side; y += 4) blocks.raw(one_row);
  return pvrz(pvr({side * static_cast<int>(tiles.size()), side}, 7, blocks.take()));
}

Bytes wed_file(const infinity::Wed& wed) {
  const std::size_t doors_at = 32 + 24 * wed.overlays.size();
  const std::size_t cells_at = doors_at + 26 * wed.doors.size();
  std::size_t lookups_at = cells_at;
  for (const auto& overlay : wed.overlays) lookups_at += 10 * overlay.cells.size();

  ByteWriter overlays, cells, lookups;
  for (const auto& overlay : wed.overlays) {
    overlays.u16(overlay.size.width).u16(overlay.size.height).text(overlay.tileset, 8).u16(0);
    overlays.u16(overlay.flags).u32(cells_at + cells.size()).u32(lookups_at + lookups.size());
    std::size_t first = 0;
    for (const auto& cell : overlay.cells) {
      cells.u16(first).u16(cell.frames.size()).u16(cell.secondary.value_or(0xFFFF));
      cells.u8(cell.overlay_mask).u8(cell.speed).u16(0);
      for (const std::uint16_t tile : cell.frames) lookups.u16(tile);
      first += cell.frames.size();
    }
  }
  const std::size_t door_cells_at = lookups_at + lookups.size();
  std::size_t polygon_header_at = door_cells_at;
  for (const auto& door : wed.doors) polygon_header_at += 2 * door.cells.size();
  const std::size_t polygons_at = polygon_header_at + 20;

  ByteWriter doors, door_cells, polygons, vertices;
  write_polygons(wed.walls, polygons, vertices);
  for (const auto& door : wed.doors) {
    doors.text(door.name, 8).u16(1).u16(door_cells.size() / 2).u16(door.cells.size());
    doors.u16(door.open.size()).u16(door.closed.size());
    for (const auto* state : {&door.open, &door.closed}) {
      doors.u32(polygons_at + polygons.size());
      write_polygons(*state, polygons, vertices);
    }
    for (const std::uint16_t cell : door.cells) door_cells.u16(cell);
  }

  ByteWriter file;
  file.text("WED V1.3").u32(wed.overlays.size()).u32(wed.doors.size());
  file.u32(32).u32(polygon_header_at).u32(doors_at).u32(door_cells_at);
  for (ByteWriter* table : {&overlays, &doors, &cells, &lookups, &door_cells})
    file.raw(table->take());
  // As in some real files, the offsets of the wall groups lead nowhere.
  file.u32(wed.walls.size()).u32(polygons_at).u32(polygons_at + polygons.size());
  return file.u32(0xFFFFFF).u32(0xFFFFFF).raw(polygons.take()).raw(vertices.take()).take();
}

Bytes with_u32(Bytes bytes, std::size_t offset, std::uint32_t value) {
  for (std::size_t i = 0; i < 4; ++i) bytes.at(offset + i) = static_cast<std::byte>(value >> 8 * i);
  return bytes;
}

Bytes first_bytes(const Bytes& bytes, std::size_t count) {
  return {bytes.data(), bytes.data() + count};
}

std::string codes_in(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& each : diagnostics) text += concat(text.empty() ? "" : " ", each.code.id);
  return text;
}

}  // namespace asset::test
