#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>
#include <asset/infinity/tis.hpp>

#include "core/file_kind.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"

namespace asset::infinity {
namespace {

constexpr std::size_t tis_header_bytes = 24;
constexpr std::uint32_t record_bytes = 12;

constexpr std::uint32_t palette_tile_bytes(std::uint32_t side) {
  return static_cast<std::uint32_t>(palette_bytes) + side * side;
}

std::vector<TileRecord> read_records(std::span<const std::byte> table) {
  std::vector<TileRecord> records(table.size() / record_bytes);
  ByteReader reader(table);
  for (TileRecord& record : records) {
    record = {reader.little<std::int32_t>(), reader.little<std::int32_t>(),
              reader.little<std::int32_t>()};
  }
  return records;
}

// The file size does not identify the kind: 15,360 bytes are whole records of both.
bool is_bare_table(std::span<const std::byte> bytes) {
  if (bytes.size() % record_bytes != 0) return false;
  bool any_set = false;
  for (ByteReader reader(bytes); reader.remaining() > 0;) {
    const auto page = reader.little<std::int32_t>();
    const auto u = reader.little<std::uint32_t>();
    const auto v = reader.little<std::uint32_t>();
    if (page < TileRecord::black || page > TileRecord::last_page ||
        std::max(u, v) > TileRecord::last_coordinate)
      return false;
    any_set = any_set || page != 0 || u != 0 || v != 0;
  }
  return any_set;
}

bool are_bare_palette_tiles(std::span<const std::byte> bytes) {
  if (bytes.empty() || bytes.size() % palette_tile_bytes(cell_px) != 0) return false;
  if (!is_known_kind(bytes)) return true;
  // The first colour can equal a short signature, such as gzip's. The spare bytes tell them apart.
  for (std::size_t spare = 3; spare < palette_bytes; spare += 4) {
    if (bytes[spare] != bytes[3]) return false;
  }
  return true;
}

bool shows_color_key(std::span<const std::byte> tile) {
  const std::string_view indices = as_text(tile.subspan(palette_bytes));
  for (std::size_t entry = 1; entry < 256; ++entry) {
    if (palette_color(tile, entry) == color_key &&
        indices.find(static_cast<char>(entry)) != std::string_view::npos)
      return true;
  }
  return false;
}

void warn_of_misplaced_keys(const Tis& tis, LogSink& log) {
  std::vector<std::uint32_t> tiles;
  for (std::uint32_t tile = 0; tile < tis.tile_count; ++tile) {
    if (shows_color_key(tis.palette_tile(tile))) tiles.push_back(tile);
  }
  if (tiles.empty()) return;
  log.warning(codes::color_key_misplaced, {},
              concat("in ", list_of("tile", tiles),
                     ", pure green is used at a palette index other than 0, and stays opaque"));
}

Result<Tis> read_tiles(std::span<const std::byte> tiles, std::uint32_t length,
                       std::optional<std::uint32_t> size_field, LogSink* log) {
  if (tiles.size() / length > limits::frames) {
    return Error(codes::over_limit, {},
                 concat(tiles.size() / length, " tiles exceed the limit of ", limits::frames));
  }
  Tis tis{.has_header = size_field.has_value(),
          .tile_count = static_cast<std::uint32_t>(tiles.size() / length)};
  if (length == record_bytes) {
    tis.kind = TisKind::pvrz;
    tis.records = read_records(tiles);
    tis.tile_size = decide_tile_size(size_field, tis.records, log);
    return tis;
  }
  std::int32_t side = cell_px;
  while (palette_tile_bytes(side) < length) side *= 2;
  if (size_field && is_tile_size(*size_field) && *size_field != static_cast<std::uint32_t>(side)) {
    return Error(codes::infinity_damaged, {.byte_offset = 0x0C},
                 concat("tiles of ", *size_field, " px need ", palette_tile_bytes(*size_field),
                        " bytes each, but the header says ", length));
  }
  // For palette tiles, the record length implies the size, as the table does for PVRZ tiles.
  const TileRecord equivalent_table[] = {{0, 0, 0}, {0, side, 0}};
  tis.tile_size = decide_tile_size(size_field, equivalent_table, log);
  tis.palette_tiles.assign(tiles.begin(), tiles.end());
  if (log != nullptr) warn_of_misplaced_keys(tis, *log);
  return tis;
}

Result<Tis> read_headerless(std::span<const std::byte> bytes, LogSink* log) {
  if (is_bare_table(bytes)) return read_tiles(bytes, record_bytes, std::nullopt, log);
  if (are_bare_palette_tiles(bytes))
    return read_tiles(bytes, palette_tile_bytes(cell_px), std::nullopt, log);
  return wrong_kind_error(bytes, "a TIS, nor the bare tiles of one");
}

}  // namespace

std::string_view to_string(TisKind kind) noexcept {
  return kind == TisKind::palette ? "palette" : "pvrz";
}

Result<Tis> parse_tis(std::span<const std::byte> bytes, LogSink* log) {
  if (ends_in_signature(bytes, "TIS V1  "))
    return cut_short("the header", 0, tis_header_bytes, bytes.size());
  if (!has_signature(bytes, "TIS V1  ")) return read_headerless(bytes, log);
  ByteReader header(bytes, 8);
  const auto count = header.little<std::uint32_t>();
  const auto length = header.little<std::uint32_t>();
  const auto start = header.little<std::uint32_t>();
  const auto size_field = header.little<std::uint32_t>();
  if (header.overran()) return cut_short("the header", 0, tis_header_bytes, bytes.size());

  constexpr std::uint32_t known[] = {record_bytes, palette_tile_bytes(64), palette_tile_bytes(128),
                                     palette_tile_bytes(256), palette_tile_bytes(512)};
  if (std::find(std::begin(known), std::end(known), length) == std::end(known)) {
    return Error(codes::infinity_damaged, {.byte_offset = 0x0C},
                 concat("no kind of tile has records of ", length,
                        " bytes; PVRZ ones have 12, and palette ones of 64 px 5120"));
  }
  if (count == 0 || start < tis_header_bytes) {
    return Error(codes::infinity_damaged, {.byte_offset = 0x08},
                 concat("the header states ", count_of(count, "tile"), ", from byte ", start));
  }
  const std::uint64_t whole = start < bytes.size() ? (bytes.size() - start) / length : 0;
  if (whole < count) {
    const Error cut = cut_short(count_of(count, "tile"), start + whole * length,
                                start + std::uint64_t{count} * length, bytes.size());
    if (whole == 0) return cut;
    Diagnostic warning = cut.diagnostics().front();
    warning.severity = Severity::warning;
    warning.cause +=
        concat(", which hold ", count_of(static_cast<std::int64_t>(whole), "whole tile"));
    if (log != nullptr) log->write(std::move(warning));
  }
  return read_tiles(bytes.subspan(start, std::min<std::uint64_t>(count, whole) * length), length,
                    size_field, log);
}

std::string page_name(std::string_view tileset_name, std::int32_t page) {
  const auto after_character = [&](std::size_t start) {
    std::size_t end = std::min(start + 1, tileset_name.size());
    while (end < tileset_name.size() && (tileset_name[end] & 0xC0) == 0x80) ++end;
    return end;
  };
  const std::size_t second = after_character(0);
  return concat(tileset_name.substr(0, second), tileset_name.substr(after_character(second)),
                page / 10, page % 10);
}

}  // namespace asset::infinity
