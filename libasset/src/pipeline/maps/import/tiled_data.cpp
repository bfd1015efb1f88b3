#include "pipeline/maps/import/tiled_data.hpp"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>
#include <algorithm>

#include <memory>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/base64.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {
namespace {

using TileIds = std::vector<std::uint32_t>;

Error undecodable(std::string cause) { return {codes::layer_data_damaged, {}, std::move(cause)}; }

// Returns one extra tile if the stream is too long.
Result<Bytes> decompress_tiles(const Bytes& stream, std::string_view method, std::size_t wanted) {
  // The best ratio of zstd, whose block of 128 KiB may take four bytes.
  constexpr std::size_t best_ratio = 1 << 15;
  Bytes out(std::min(4 * (wanted + 1), best_ratio * stream.size()));
  std::size_t length = 0;
  bool too_long = false;
  bool sound = false;
  if (method == "zstd") {
    length = ZSTD_decompress(out.data(), out.size(), stream.data(), stream.size());
    if (ZSTD_getErrorCode(length) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    sound = ZSTD_isError(length) == 0;
    too_long = ZSTD_getErrorCode(length) == ZSTD_error_dstSize_tooSmall;
  } else if (method == "zlib" || method == "gzip") {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!state) throw std::bad_alloc();
    // Tiled accepts gzip and zlib under both names.
    const auto inflate = as_text(stream).starts_with("\x1F\x8B") ? libdeflate_gzip_decompress
                                                                 : libdeflate_zlib_decompress;
    const auto result =
        inflate(state.get(), stream.data(), stream.size(), out.data(), out.size(), &length);
    sound = result == LIBDEFLATE_SUCCESS;
    too_long = result == LIBDEFLATE_INSUFFICIENT_SPACE;
  } else {
    return undecodable(concat("its compression ", in_quotes(method), " is not zlib, gzip or zstd"));
  }
  if (too_long)
    return Error(codes::layer_length_wrong, {}, concat("it has more than ", wanted, " tiles"));
  if (!sound) return undecodable(concat("its ", method, " stream is damaged"));
  out.resize(length);
  return out;
}

Result<TileIds> tiles_of_base64(std::string_view text, std::string_view method,
                                std::size_t wanted) {
  std::optional<Bytes> bytes = from_base64(text);
  if (!bytes) return undecodable("it is not base64");
  if (!method.empty()) {
    ASSET_TRY(bytes, decompress_tiles(*bytes, method, wanted));
  }
  if (bytes->size() % 4 != 0) {
    return Error(codes::layer_length_wrong, {},
                 concat("it has ", bytes->size(), " bytes, which are no whole tiles"));
  }
  TileIds tiles(bytes->size() / 4);
  ByteReader reader(*bytes);
  for (std::uint32_t& tile : tiles) tile = reader.little<std::uint32_t>();
  return tiles;
}

Result<TileIds> tiles_of_csv(std::string_view text) {
  TileIds tiles;
  for (text = trim(text); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of(",\n"), text.size());
    const std::string_view field = trim(text.substr(0, end));
    // Some exporters write the flags as a sign.
    const auto tile = parse_number<std::int64_t>(field);
    if (!tile || *tile < INT32_MIN || *tile > UINT32_MAX) {
      return undecodable(concat("its value ", tiles.size() + 1, " is ",
                                in_quotes(field.substr(0, 40)), ", which is no tile id"));
    }
    tiles.push_back(static_cast<std::uint32_t>(*tile));
    text = trim(text.substr(end));
    if (text.starts_with(',')) text = trim(text.substr(1));
  }
  return tiles;
}

Result<TileIds> decode_tiles(XmlValue data, XmlValue block, std::size_t wanted) {
  const std::string encoding = data.text("encoding");
  if (encoding == "csv") return tiles_of_csv(block.content());
  if (encoding == "base64")
    return tiles_of_base64(block.content(), data.text("compression"), wanted);
  if (!encoding.empty())
    return undecodable(concat("its encoding ", in_quotes(encoding), " is not csv or base64"));
  TileIds tiles;
  for (const XmlValue tile : block.children("tile"))
    tiles.push_back(tile.integer("gid", 0U, UINT32_MAX).value_or(0));
  return tiles;
}

Result<TiledBlock> read_block(XmlValue data, XmlValue block, const Rect& cells,
                              std::int64_t& cells_left) {
  if ((cells_left -= cells.size().area()) < 0) {
    return Error(codes::over_limit, {},
                 concat("with its ", cells.size(), " cells the map exceeds the limit of ",
                        limits::map_cells));
  }
  const auto wanted = static_cast<std::size_t>(cells.size().area());
  ASSET_TRY(TileIds tiles, decode_tiles(data, block, wanted));
  if (tiles.size() != wanted) {
    return Error(codes::layer_length_wrong, {},
                 concat("it has ", count_of(std::ssize(tiles), "tile"), ", but ", cells.size(),
                        " cells need ", wanted));
  }
  return TiledBlock{cells, std::move(tiles), block.place()};
}

Rect rect_of_block(XmlValue element, Size fallback) {
  constexpr std::int32_t most = 1 << 20;
  return {element.integer("x", -most, most).value_or(0),
          element.integer("y", -most, most).value_or(0),
          element.integer("width", 0, most).value_or(fallback.width),
          element.integer("height", 0, most).value_or(fallback.height)};
}

}  // namespace

std::vector<TiledBlock> read_tiled_blocks(XmlValue layer, Size size, std::int64_t& cells_left) {
  const XmlValue data = layer.child("data");
  std::vector<TiledBlock> blocks;
  const auto add = [&](XmlValue element, const Rect& cells) {
    Result<TiledBlock> block = read_block(data, element, cells, cells_left);
    if (block) return blocks.push_back(*std::move(block));
    element.report(block.error().code(), concat("the layer ", in_quotes(layer.text("name")), ": ",
                                                block.error().diagnostics().front().cause));
  };
  const std::vector<XmlValue> chunks = data.children("chunk");
  for (const XmlValue chunk : chunks) {
    if (cells_left >= 0 && chunk.require({"x", "y", "width", "height"}))
      add(chunk, rect_of_block(chunk, {}));
  }
  // An infinite map has no size, and an empty layer there has no data.
  const bool is_empty = size.area() == 0 && trim(data.content()).empty() && !data.child("tile");
  if (chunks.empty() && !is_empty) add(data, rect_of_block(layer, size));
  return blocks;
}

}  // namespace asset
