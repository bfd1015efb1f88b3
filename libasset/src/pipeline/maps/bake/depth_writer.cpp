#include "pipeline/maps/bake/depth_writer.hpp"

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

// A table has millions of numbers, so both forms are appended to one buffer.

int version_for(const DepthTableOptions& options) {
  return options.sparse_height ? sparse_depth_version : dense_depth_version;
}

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

std::size_t binary_size_of(const DepthTable& table) {
  if (!table.options().sparse_height) return 20 + 6 * static_cast<std::size_t>(table.cell_count());
  const std::size_t side = table.options().chunk_tiles;
  return 28 + table.stored_chunks().size() * (8 + 6 * side * side);
}

}  // namespace

std::string format_json_depth(std::span<const DepthTable> tables) {
  const DepthTableOptions& shared = tables.front().options();
  std::string text = concat(
      R"({"format": "libasset.depth", "version": )", version_for(shared), R"(, "orientation": ")",
      orientation_names[static_cast<std::size_t>(shared.orientation)], R"(", "chunkTiles": )",
      shared.chunk_tiles, R"(, "maxChunks": )", shared.max_chunks, ",\n \"layers\": [");
  for (const DepthTable& table : tables) {
    text += concat(&table == tables.data() ? "" : ",", "\n  {\"layer\": ", table.options().layer,
                   ", \"origin\": [", shared.origin.x, ", ", shared.origin.y, "], \"size\": [",
                   shared.size.width, ", ", shared.size.height, "], ");
    if (const auto height = table.options().sparse_height)
      text += concat("\"defaultHeight\": ", *height, ", ");
    text += "\"chunks\": [";
    for (const Point chunk : table.stored_chunks()) {
      if (text.back() != '[') text += ',';
      append_chunk(text, table, chunk);
    }
    text += "]}";
  }
  text += "]}\n";
  return text;
}

std::string format_binary_depth(std::span<const DepthTable> tables) {
  constexpr std::size_t header_bytes = 32;
  const DepthTableOptions& shared = tables.front().options();
  std::string file(depth_signature);
  std::size_t size = header_bytes;
  for (const DepthTable& table : tables) size += binary_size_of(table);
  file.resize(size);
  char* next = file.data() + depth_signature.size();
  const auto put = [&next](std::int64_t value, int count = 4) {
    for (int i = 0; i < count; ++i) *next++ = static_cast<char>(value >> 8 * i);
  };
  for (const std::int64_t field : {version_for(shared), 0, static_cast<int>(shared.orientation),
                                   shared.chunk_tiles, shared.max_chunks})
    put(field);
  put(std::ssize(tables));
  for (const DepthTable& table : tables) {
    for (const std::int32_t field : {table.options().layer, shared.origin.x, shared.origin.y,
                                     shared.size.width, shared.size.height})
      put(field);
    const auto put_cells = [&](const Rect& cells) {
      for_each_cell(cells, [&](Point cell) { put(table.key_at(cell)); });
      for_each_cell(cells, [&](Point cell) { put(table.height_at(cell), 2); });
    };
    if (const auto height = table.options().sparse_height) {
      const std::vector<Point> chunks = table.stored_chunks();
      put(*height);
      put(std::ssize(chunks));
      for (const Point chunk : chunks) {
        put(chunk.x);
        put(chunk.y);
        put_cells(cells_of_chunk(chunk, shared.chunk_tiles));
      }
    } else {
      put_cells(table.covered());
    }
  }
  next = file.data() + depth_preamble_bytes - 4;
  put(crc32_of(bytes_of(file).subspan(depth_preamble_bytes)));
  return file;
}

}  // namespace asset
