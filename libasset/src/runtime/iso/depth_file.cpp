#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>
#include <asset/iso/depth_table.hpp>

#include "core/byte_reader.hpp"
#include "core/file_kind.hpp"
#include "core/inflate.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/chunk_map.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

using Tables = std::vector<DepthTable>;

// Stores a cell. Returns a diagnostic if its height or key is wrong.
std::optional<Diagnostic> store_cell(DepthTable& table, Point cell, std::int32_t height,
                                     std::uint32_t key) {
  const bool stored = table.set_height(cell, height) == HeightEdit::done;
  if (stored && table.key_at(cell) == key) return std::nullopt;
  const std::string subject = concat("cell (", cell.x, ", ", cell.y, ") of layer ",
                                     table.options().layer, " has the height ", height);
  if (!stored) return Diagnostic{.code = codes::height_out_of_range, .cause = subject};
  return Diagnostic{
      .code = codes::depth_key_wrong,
      .cause = concat(subject, " and so the key ", table.key_at(cell), ", but the file has ", key)};
}

// Requires a reader with all keys and heights of the region.
Result<void> read_binary_cells(ByteReader& reader, const Rect& region, DepthTable& table) {
  const std::size_t keys_start = reader.offset();
  ByteReader keys(reader.take(4 * region.size().area()));
  ByteReader heights(reader.take(2 * region.size().area()));
  for (std::int32_t y = region.y; y < region.bottom(); ++y) {
    for (std::int32_t x = region.x; x < region.right(); ++x) {
      const auto key = keys.little<std::uint32_t>();
      if (const auto fault = store_cell(table, {x, y}, heights.little<std::int16_t>(), key))
        return Error(fault->code, {.byte_offset = keys_start + keys.offset() - 4}, fault->cause);
    }
  }
  return {};
}

Result<DepthTable> read_binary_layer(ByteReader& reader, DepthTableOptions options, bool sparse) {
  const Place place{.byte_offset = reader.offset()};
  for (std::int32_t* field : {&options.layer, &options.origin.x, &options.origin.y,
                              &options.size.width, &options.size.height})
    *field = reader.little<std::int32_t>();
  if (sparse) options.sparse_height = reader.little<std::int32_t>();
  const std::uint32_t chunks = sparse ? reader.little<std::uint32_t>() : 0;
  if (reader.overran()) return Error(codes::depth_file_damaged, place, "a layer is missing");
  ASSET_TRY(const Rect region, covered_region(options));
  const std::int64_t side = options.chunk_tiles;
  const std::int64_t bytes = sparse ? chunks * (8 + 6 * side * side) : 6 * region.size().area();
  if (reader.remaining() < static_cast<std::uint64_t>(bytes)) {
    return Error(codes::depth_file_damaged, place,
                 concat("the file ends within the ", region.size(), " cells of this layer"));
  }
  ASSET_TRY(DepthTable table, DepthTable::create(options));
  if (!sparse) ASSET_CHECK(read_binary_cells(reader, region, table));
  ChunkMap<bool> seen;
  for (std::uint32_t i = 0; i < chunks; ++i) {
    const Place start{.byte_offset = reader.offset()};
    const Point chunk{reader.little<std::int32_t>(), reader.little<std::int32_t>()};
    if (!holds(chunks_of(region, options.chunk_tiles), chunk) ||
        std::exchange(seen.get_or_add(chunk), true)) {
      return Error(codes::depth_file_damaged, start,
                   concat("chunk (", chunk.x, ", ", chunk.y, ") is repeated or outside the grid"));
    }
    ASSET_CHECK(read_binary_cells(reader, cells_of_chunk(chunk, options.chunk_tiles), table));
  }
  return table;
}

Result<Tables> parse_binary_depth(std::span<const std::byte> bytes) {
  ByteReader reader(bytes, depth_signature.size());
  const auto version = reader.little<std::uint32_t>();
  const auto stated_crc = reader.little<std::uint32_t>();
  const auto orientation = reader.little<std::uint32_t>();
  DepthTableOptions options{.orientation = static_cast<Orientation>(orientation & 1)};
  options.chunk_tiles = reader.little<std::int32_t>();
  options.max_chunks = reader.little<std::int32_t>();
  const auto layers = reader.little<std::uint32_t>();
  if (reader.overran()) {
    return Error(codes::depth_file_damaged, {.byte_offset = bytes.size()},
                 "the file ends within its header");
  }
  if (version > depth_version) {
    return Error(codes::newer_version, {.byte_offset = 8},
                 concat("this is version ", version, " of libasset.depth, but the newest known is ",
                        depth_version));
  }
  if (const std::uint32_t crc = crc32_of(bytes.subspan(depth_preamble_bytes)); crc != stated_crc) {
    return Error(codes::depth_file_damaged, {.byte_offset = 12},
                 concat("the file was changed or cut short: its ", bytes.size(),
                        " bytes have the checksum ", crc, ", but it states ", stated_crc));
  }
  if (version == 0 || orientation > 1) {
    return Error(codes::depth_file_damaged, {.byte_offset = 8},
                 concat("the header has version ", version, " and orientation ", orientation));
  }
  Tables tables;
  while (tables.size() < layers) {
    ASSET_TRY(DepthTable table,
              read_binary_layer(reader, options, version == sparse_depth_version));
    tables.push_back(std::move(table));
  }
  if (reader.remaining() != 0) {
    return Error(codes::depth_file_damaged, {.byte_offset = reader.offset()},
                 concat(reader.remaining(), " bytes follow the last layer"));
  }
  return tables;
}

// Checked before the table is allocated, so that a small file cannot cause a large allocation.
bool has_all_cells(JsonValue chunks, const Rect& region, const DepthTableOptions& options) {
  const std::int32_t side = options.chunk_tiles;
  const auto wanted = static_cast<std::size_t>(chunks_of(region, side).size().area());
  if (const std::size_t count = chunks.items().size(); count != wanted && !options.sparse_height) {
    chunks.report(codes::depth_file_damaged,
                  concat("the grid takes ", wanted, " chunks, but there are ", count));
    return false;
  }
  for (const JsonValue chunk : chunks.items()) {
    for (const char* key : {"heights", "keys"}) {
      const std::size_t count = chunk[key].items().size();
      if (count == static_cast<std::size_t>(side) * side) continue;
      chunk.report(codes::depth_file_damaged,
                   concat("the chunk has ", count, ' ', key, " for ", Size{side, side}, " cells"));
      return false;
    }
  }
  return true;
}

void read_json_chunk(JsonValue chunk, DepthTable& table, ChunkMap<bool>& seen) {
  const std::int32_t side = table.options().chunk_tiles;
  const Rect all = chunks_of(table.covered(), side);
  const auto x = chunk.require("x").integer(all.x, all.right() - 1);
  const auto y = chunk.require("y").integer(all.y, all.bottom() - 1);
  if (!x || !y) return;
  if (std::exchange(seen.get_or_add({*x, *y}), true))
    chunk.report(codes::depth_file_damaged, concat("chunk (", *x, ", ", *y, ") stands twice"));
  auto keys = chunk["keys"].items();
  std::int32_t index = 0;
  for (const JsonValue entry : chunk["heights"].items()) {
    const auto height = entry.integer(INT32_MIN, INT32_MAX);
    const auto key = (*keys).integer(0U, UINT32_MAX);
    if (!height || !key) return;
    const Point cell{*x * side + index % side, *y * side + index / side};
    if (const auto fault = store_cell(table, cell, *height, *key))
      return entry.report(fault->code, fault->cause);
    ++keys;
    ++index;
  }
}

void read_json_layer(JsonValue entry, DepthTableOptions options, bool sparse, Tables& tables) {
  if (!entry.expect_object()) return;
  if (sparse)
    options.sparse_height =
        entry.require("defaultHeight").integer(INT32_MIN, INT32_MAX).value_or(0);
  const auto layer = entry.require("layer").integer(INT32_MIN, INT32_MAX);
  const auto origin = entry.require("origin").tuple<std::int32_t, 2>(INT32_MIN, INT32_MAX);
  const auto size = entry.require("size").tuple<std::int32_t, 2>(INT32_MIN, INT32_MAX);
  const JsonValue chunks = entry.require("chunks");
  if (!layer || !origin || !size || !chunks) return;
  options.layer = *layer;
  options.origin = {(*origin)[0], (*origin)[1]};
  options.size = {(*size)[0], (*size)[1]};
  const Result<Rect> region = covered_region(options);
  if (!region)
    return entry.report(region.error().code(), region.error().diagnostics().front().cause);
  if (!has_all_cells(chunks, *region, options)) return;
  DepthTable& table = tables.emplace_back(*DepthTable::create(options));
  ChunkMap<bool> seen;
  for (const JsonValue chunk : chunks.items()) read_json_chunk(chunk, table, seen);
}

Result<Tables> parse_json_depth(std::span<const std::byte> bytes, std::string_view file) {
  const std::string_view start = as_text(bytes).substr(0, 64);
  if (is_known_kind(bytes) || start.find('{') == std::string_view::npos)
    return wrong_kind_error(bytes, "a depth table");
  ASSET_TRY(const auto document, parse_json(bytes, std::string(file), JsonSyntax::strict));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  if (!expect_format(root, "depth", depth_version, JsonSyntax::strict)) return Error(faults);
  const DepthTableOptions options{
      .chunk_tiles = root.require("chunkTiles").integer(INT32_MIN, INT32_MAX).value_or(16),
      .max_chunks = root["maxChunks"].integer(INT32_MIN, INT32_MAX).value_or(INT32_MAX),
      .orientation = static_cast<Orientation>(
          root.require("orientation").choice(orientation_names).value_or(0))};
  if (faults.has_errors()) return Error(faults);
  const bool sparse = root["version"].integer(1, depth_version) == sparse_depth_version;
  Tables tables;
  for (const JsonValue layer : root.require("layers").items())
    read_json_layer(layer, options, sparse, tables);
  if (faults.has_errors()) return Error(faults);
  return tables;
}

}  // namespace

Result<Tables> parse_depth_tables(std::span<const std::byte> bytes, std::string_view file) {
  Result<Tables> tables = as_text(bytes).starts_with(depth_signature)
                              ? parse_binary_depth(bytes)
                              : parse_json_depth(bytes, file);
  if (!tables) return tables.error().in_file(std::string(file));
  std::int32_t previous = INT32_MIN;
  std::vector<Point> changed;
  for (DepthTable& table : *tables) {
    if (table.options().layer <= previous) {
      return Error(codes::depth_file_damaged, {std::string(file)},
                   concat("layer ", table.options().layer, " follows layer ", previous));
    }
    previous = table.options().layer;
    table.take_changed_chunks(changed);
  }
  return tables;
}

Result<Tables> load_depth_tables(const std::filesystem::path& path, FileReader* files) {
  ASSET_TRY(const Bytes bytes, files != nullptr ? files->read(path) : DiskFileReader().read(path));
  return parse_depth_tables(bytes, to_utf8(path));
}

}  // namespace asset
