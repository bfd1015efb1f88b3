#include <asset/infinity/codes.hpp>
#include <asset/infinity/wed.hpp>

#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"

namespace asset::infinity {
namespace {

class WedReader {
 public:
  WedReader(std::span<const std::byte> bytes, LogSink* log)
      : bytes_(bytes), log_(log), budget_(16 * bytes.size()) {}

  Result<Wed> read() {
    ASSET_TRY(ByteReader header, table("the header", 8, 1, 24));
    const auto overlay_count = header.little<std::uint32_t>();
    const auto door_count = header.little<std::uint32_t>();
    const auto overlays_at = header.little<std::uint32_t>();
    const auto polygons_at = header.little<std::uint32_t>();
    const auto doors_at = header.little<std::uint32_t>();
    const auto door_cells_at = header.little<std::uint32_t>();

    Wed wed;
    ASSET_TRY(ByteReader overlays, table("the overlays", overlays_at, overlay_count, 24));
    for (std::uint32_t i = 0; i < overlay_count; ++i) {
      ASSET_TRY(wed.overlays.emplace_back(), read_overlay(overlays, i));
    }
    if (wed.overlays.empty() || wed.base().cells.empty())
      return Error(codes::infinity_damaged, {.byte_offset = overlays_at}, "the area has no cells");

    wed.walls = or_none(read_walls(polygons_at));
    ASSET_TRY(ByteReader doors, table("the doors", doors_at, door_count, 26));
    for (std::uint32_t i = 0; i < door_count; ++i) {
      ASSET_TRY(wed.doors.emplace_back(), read_door(doors, door_cells_at));
    }
    return wed;
  }

 private:
  // Tables may overlap, so without the budget a small file could claim any amount of memory.
  Result<ByteReader> table(std::string_view what, std::uint64_t offset, std::uint64_t count,
                           std::uint64_t entry_bytes) {
    const std::uint64_t length = count * entry_bytes;
    ASSET_TRY(const ByteReader entries, table_at(bytes_, what, offset, count, entry_bytes));
    if (length > budget_) {
      return Error(codes::infinity_damaged, {.byte_offset = offset},
                   "its tables overlap each other many times over");
    }
    budget_ -= length;
    return entries;
  }

  Result<std::vector<std::uint16_t>> numbers(std::string_view what, std::uint64_t offset,
                                             std::uint64_t first, std::uint16_t count) {
    ASSET_TRY(ByteReader reader, table(what, offset + 2 * first, count, 2));
    std::vector<std::uint16_t> list(count);
    for (std::uint16_t& number : list) number = reader.little<std::uint16_t>();
    return list;
  }

  Result<WedOverlay> read_overlay(ByteReader& entry, std::uint32_t index) {
    WedOverlay overlay{{entry.little<std::uint16_t>(), entry.little<std::uint16_t>()},
                       read_resref(entry)};
    entry.skip(2);
    overlay.flags = entry.little<std::uint16_t>();
    const auto cells_at = entry.little<std::uint32_t>();
    const auto lookup_at = entry.little<std::uint32_t>();
    ASSET_TRY(ByteReader cells,
              table(concat("the cells of overlay ", index), cells_at, overlay.size.area(), 10));
    const std::string lookup = concat("the tile lookup of overlay ", index);
    overlay.cells.resize(overlay.size.area());
    for (WedCell& cell : overlay.cells) {
      const auto first = cells.little<std::uint16_t>();
      ASSET_TRY(cell.frames, numbers(lookup, lookup_at, first, cells.little<std::uint16_t>()));
      if (const auto secondary = cells.little<std::uint16_t>(); secondary != 0xFFFF)
        cell.secondary = secondary;
      cell.overlay_mask = cells.little<std::uint8_t>();
      cell.speed = cells.little<std::uint8_t>();
      cells.skip(2);
    }
    return overlay;
  }

  Result<std::vector<WedPolygon>> read_polygons(std::uint32_t offset, std::uint32_t count) {
    std::vector<WedPolygon> polygons;
    if (!vertices_at_) return polygons;
    ASSET_TRY(ByteReader entries, table("the polygons", offset, count, 18));
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint64_t first = entries.little<std::uint32_t>();
      const auto corners = entries.little<std::uint32_t>();
      WedPolygon polygon{.flags = entries.little<std::uint8_t>()};
      entries.skip(9);
      if (corners < 3) continue;
      ASSET_TRY(ByteReader vertices,
                table("a polygon's vertices", *vertices_at_ + 4 * first, corners, 4));
      polygon.vertices.resize(corners);
      for (Point& vertex : polygon.vertices)
        vertex = {vertices.little<std::int16_t>(), vertices.little<std::int16_t>()};
      polygons.push_back(std::move(polygon));
    }
    return polygons;
  }

  Result<std::vector<WedPolygon>> read_walls(std::uint32_t offset) {
    ASSET_TRY(ByteReader header, table("the polygon header", offset, 1, 12));
    const auto count = header.little<std::uint32_t>();
    const auto polygons_at = header.little<std::uint32_t>();
    vertices_at_ = header.little<std::uint32_t>();
    return read_polygons(polygons_at, count);
  }

  std::vector<WedPolygon> or_none(Result<std::vector<WedPolygon>> polygons) {
    if (polygons) return *std::move(polygons);
    Diagnostic warning = polygons.error().diagnostics().front();
    warning.severity = Severity::warning;
    warning.cause += "; these polygons are left out";
    if (log_ != nullptr) log_->write(std::move(warning));
    return {};
  }

  Result<WedDoor> read_door(ByteReader& entry, std::uint32_t cells_at) {
    WedDoor door{read_resref(entry)};
    entry.skip(2);
    const auto first = entry.little<std::uint16_t>();
    ASSET_TRY(door.cells, numbers("the cells of door " + in_quotes(door.name), cells_at, first,
                                  entry.little<std::uint16_t>()));
    const auto open_count = entry.little<std::uint16_t>();
    const auto closed_count = entry.little<std::uint16_t>();
    door.open = or_none(read_polygons(entry.little<std::uint32_t>(), open_count));
    door.closed = or_none(read_polygons(entry.little<std::uint32_t>(), closed_count));
    return door;
  }

  std::span<const std::byte> bytes_;
  LogSink* log_;
  std::uint64_t budget_;
  std::optional<std::uint64_t> vertices_at_;  // None when the polygon header could not be read.
};

}  // namespace

std::uint16_t WedCell::tile_at(std::int64_t time_us) const noexcept {
  constexpr std::int64_t second_us = 1'000'000;
  const std::int64_t rate = frames_per_second();
  const std::int64_t elapsed_us = std::max<std::int64_t>(time_us, 0);
  const std::int64_t frame =
      elapsed_us / second_us * rate + elapsed_us % second_us * rate / second_us;
  return frames[frame % frames.size()];
}

std::vector<std::optional<std::uint32_t>> Wed::door_of_cells() const {
  std::vector<std::optional<std::uint32_t>> door_of(base().cells.size());
  for (std::uint32_t door = 0; door < doors.size(); ++door) {
    for (const std::uint16_t cell : doors[door].cells) {
      if (cell < door_of.size() && !door_of[cell]) door_of[cell] = door;
    }
  }
  return door_of;
}

Result<Wed> parse_wed(std::span<const std::byte> bytes, LogSink* log) {
  if (ends_in_signature(bytes, "WED V1.3")) return cut_short("the header", 0, 32, bytes.size());
  if (!has_signature(bytes, "WED V1.3")) return wrong_kind_error(bytes, "a WED V1.3");
  return WedReader(bytes, log).read();
}

}  // namespace asset::infinity
