#include "pipeline/maps/bake/depth_writer.hpp"

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

// A table has millions of numbers, so both forms are appended to one buffer.

void append_chunk(std::string& text, const DepthTable& table, Point chunk) {
  const Rect cells = cells_of_chunk(chunk, table.options().chunk_tiles);
  const auto append_cells = [&](auto value_at) {
    for_each_cell(cells, [&](Point cell) {
      if (cell != cells.origin()) text += ", ";
      append(text, value_at(cell));
    });
  };
  text += concat("\n   {\"x\": ", chunk.x, ", \"y\": ", chunk.y, ", \"heights\": [");
  append_cells([&](Point cell) { return table.height_at(cell); });
  text += "], \"keys\": [";
  append_cells([&](Point cell) { return table.key_at(cell); });
  text += "]}";
}

}  // namespace

std::string format_json_depth(std::span<const DepthTable> tables) {
  const DepthTableOptions& shared = tables.front().options();
  std::string text = concat(
      R"({"format": "libasset.depth", "version": )", depth_version, R"(, "orientation": ")",
      orientation_names[static_cast<std::size_t>(shared.orientation)], R"(", "chunkTiles": )",
      shared.chunk_tiles, R"(, "maxChunks": )", shared.max_chunks, ",\n \"layers\": [");
  for (const DepthTable& table : tables) {
    text += concat(&table == tables.data() ? "" : ",", "\n  {\"layer\": ", table.options().layer,
                   ", \"origin\": [", shared.origin.x, ", ", shared.origin.y, "], \"size\": [",
                   shared.size.width, ", ", shared.size.height, "], \"chunks\": [");
    const Rect chunks = chunks_of(table.covered(), shared.chunk_tiles);
    for_each_cell(chunks, [&](Point chunk) {
      if (chunk != chunks.origin()) text += ',';
      append_chunk(text, table, chunk);
    });
    text += "]}";
  }
  text += "]}\n";
  return text;
}

std::string format_binary_depth(std::span<const DepthTable> tables) {
  constexpr std::size_t header_bytes = 32;
  constexpr std::size_t layer_header_bytes = 20;
  const DepthTableOptions& shared = tables.front().options();
  std::string file(depth_signature);
  file.resize(header_bytes +
              tables.size() * (layer_header_bytes + 6 * tables.front().cell_count()));
  char* next = file.data() + depth_signature.size();
  const auto put = [&next](std::int64_t value, int count = 4) {
    for (int i = 0; i < count; ++i) *next++ = static_cast<char>(value >> 8 * i);
  };
  for (const std::int64_t field : {depth_version, 0, static_cast<int>(shared.orientation),
                                   shared.chunk_tiles, shared.max_chunks})
    put(field);
  put(std::ssize(tables));
  for (const DepthTable& table : tables) {
    for (const std::int32_t field : {table.options().layer, shared.origin.x, shared.origin.y,
                                     shared.size.width, shared.size.height})
      put(field);
    for_each_cell(table.covered(), [&](Point cell) { put(table.key_at(cell)); });
    for_each_cell(table.covered(), [&](Point cell) { put(table.height_at(cell), 2); });
  }
  next = file.data() + depth_preamble_bytes - 4;
  put(crc32_of(bytes_of(file).subspan(depth_preamble_bytes)));
  return file;
}

}  // namespace asset
