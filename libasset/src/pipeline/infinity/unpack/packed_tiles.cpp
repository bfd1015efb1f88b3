#include "pipeline/infinity/unpack/packed_tiles.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/codes.hpp>

#include "core/file_kind.hpp"
#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

using infinity::BlockFormat;
using infinity::cell_px;
using infinity::palette_bytes;
using infinity::Pvrz;
using infinity::table_at;

/// The first four are tileconv's numbers. The others are tispack's `TIL0` to `TIL2`.
enum class TileCodec : std::uint8_t { palette, bc1, bc2, bc3, zlib, masked_jpeg, jpeg };

struct PackedTile {
  TileCodec codec;
  bool is_deflated;
  std::uint64_t offset;
  std::span<const std::byte> data;
};

/// Has either a palette and its indices, or a texture.
struct UnpackedTile {
  Bytes record{};
  Pvrz texture{};
};

/// What a header says of the tiles that follow it.
struct TileStream {
  std::optional<std::uint32_t> tileconv_encoding;
  std::uint64_t offset = 0;
};

constexpr std::uint32_t not_deflated_flag = 0x100;

Result<PackedTile> read_tile_header(std::span<const std::byte> bytes, TileStream stream,
                                    const std::string& name) {
  const auto [encoding, offset] = stream;
  ASSET_TRY(ByteReader header, table_at(bytes, name, offset, 1, encoding ? 4 : 6));
  PackedTile tile{{}, encoding && (*encoding & not_deflated_flag) == 0, offset, {}};
  std::uint32_t length = 0;
  if (encoding) {
    tile.codec = static_cast<TileCodec>(*encoding & ~not_deflated_flag);
    length = header.little<std::uint32_t>();
  } else {
    const std::string_view tag = as_text(header.take(4));
    if (tag < "TIL0" || tag > "TIL2") {
      return Error(codes::infinity_damaged, {.byte_offset = offset},
                   concat(name, " starts with ", in_quotes(printable(tag)), ", not TIL0 to TIL2"));
    }
    tile.codec = std::array{TileCodec::zlib, TileCodec::masked_jpeg, TileCodec::jpeg}[tag[3] - '0'];
    length = header.big<std::uint16_t>();
  }
  ASSET_TRY(ByteReader data, table_at(bytes, name, offset + header.offset(), length, 1));
  tile.data = data.take(length);
  return tile;
}

Result<std::vector<PackedTile>> split_tiles(std::span<const std::byte> bytes, TileStream stream,
                                            std::int64_t count) {
  if (const auto encoding = stream.tileconv_encoding;
      (encoding.value_or(0) & ~not_deflated_flag) > 3) {
    return Error(codes::infinity_damaged, {.byte_offset = 8},
                 concat("its encoding is ", *encoding, ", but tileconv has only 0 to 3"));
  }
  if (count == 0) return Error(codes::infinity_damaged, {}, "the header states no tiles");
  if (count > max_packed_tiles) {
    return Error(codes::over_limit, {},
                 concat(count, " packed tiles exceed the limit of ", max_packed_tiles));
  }
  std::vector<PackedTile> tiles;
  while (std::ssize(tiles) < count) {
    ASSET_TRY(const PackedTile tile,
              read_tile_header(bytes, stream, concat("tile ", tiles.size())));
    stream.offset = tile.data.data() + tile.data.size() - bytes.data();
    tiles.push_back(tile);
  }
  return tiles;
}

Result<Bytes> inflate_tile(std::span<const std::byte> stream, std::size_t length) {
  Bytes inflated(length);
  if (inflate_zlib(stream, inflated)) return inflated;
  return Error(codes::infinity_damaged, {}, concat("it does not inflate to ", length, " bytes"));
}

UnpackedTile tile_of_texels(Image texels) {
  const Size size = texels.size();
  return {.texture = {size, BlockFormat::bc1, {}, std::move(texels)}};
}

// Reads the size from the frame header, so that no larger picture is decoded.
bool jpeg_has_size(std::span<const std::byte> jpeg, Size size) {
  constexpr int first_frame_marker = 0xFFC0, last_frame_marker = 0xFFC2;
  for (ByteReader reader(jpeg, 2); !reader.overran();) {
    const int marker = reader.big<std::uint16_t>();
    const int length = reader.big<std::uint16_t>();
    if (marker >> 8 != 0xFF || length < 2) return false;
    ByteReader segment(reader.take(length - 2), 1);
    if (marker >= first_frame_marker && marker <= last_frame_marker) {
      return segment.big<std::uint16_t>() == size.height &&
             segment.big<std::uint16_t>() == size.width;
    }
  }
  return false;
}

Result<UnpackedTile> unpack_jpeg_tile(const PackedTile& tile, Size size) {
  // Before the mask lies the original palette, which only serves to quantise the JPEG.
  constexpr std::size_t mask_at = 768, mask_bytes = 512;
  ByteReader reader(tile.data);
  Bytes extra;
  if (tile.codec == TileCodec::masked_jpeg) {
    const auto stream = reader.take(reader.big<std::uint16_t>());
    ASSET_TRY(extra, inflate_tile(stream, mask_at + mask_bytes));
  }
  const auto jpeg = reader.take(reader.remaining());
  const Error unfit(codes::infinity_damaged, {}, concat("it is no JPEG of ", size, " px"));
  if (image_format(jpeg) != ImageFormat::jpeg || !jpeg_has_size(jpeg, size)) return unfit;
  ASSET_TRY(Image texels, decode_image(jpeg));
  if (texels.size() != size) return unfit;
  // tispack gives the JPEG encoder a palette's bytes in their stored order, which is blue first.
  for (Rgba& texel : texels.pixels()) std::swap(texel.r, texel.b);
  for (std::size_t i = 0; !extra.empty() && i < texels.pixels().size(); ++i) {
    const bool is_shown = (std::to_integer<int>(extra[mask_at + i / 8]) >> (7 - i % 8) & 1) != 0;
    if (!is_shown) texels.pixels()[i] = {};
  }
  return tile_of_texels(std::move(texels));
}

// BC2 has the colours of BC3, and four bits of alpha per texel.
Image decode_bc2(std::span<const std::byte> blocks, Size size) {
  Image texels = infinity::decode_blocks(blocks, BlockFormat::bc3, size, rect_at({}, size));
  for (std::int32_t y = 0; y < size.height; ++y) {
    for (std::int32_t x = 0; x < size.width; ++x) {
      const std::int32_t block = y / 4 * ((size.width + 3) / 4) + x / 4;
      const int pair = std::to_integer<int>(blocks[16 * block + y % 4 * 2 + x % 4 / 2]);
      texels.at(x, y).a = static_cast<std::uint8_t>((pair >> x % 2 * 4 & 15) * 17);
    }
  }
  return texels;
}

Result<UnpackedTile> unpack_tileconv_tile(const PackedTile& tile, Size size) {
  const BlockFormat format = tile.codec == TileCodec::bc1 ? BlockFormat::bc1 : BlockFormat::bc3;
  const std::size_t length = tile.codec == TileCodec::palette
                                 ? palette_bytes + static_cast<std::size_t>(size.area())
                                 : block_bytes(format, size);
  Bytes inflated;
  if (tile.is_deflated) {
    ASSET_TRY(inflated, inflate_tile(tile.data, 4 + length));
  }
  ByteReader reader(tile.is_deflated ? std::span<const std::byte>(inflated) : tile.data);
  const Size stated{reader.little<std::uint16_t>(), reader.little<std::uint16_t>()};
  const auto data = reader.take(length);
  if (stated != size || reader.overran())
    return Error(codes::infinity_damaged, {}, concat("it does not hold ", size, " px"));
  if (tile.codec == TileCodec::palette) return UnpackedTile{.record = {data.begin(), data.end()}};
  // A page can take BC1 blocks as they are. The alpha of the others came from a colour key too.
  if (tile.codec == TileCodec::bc1)
    return UnpackedTile{.texture = {size, format, {data.begin(), data.end()}}};
  return tile_of_texels(tile.codec == TileCodec::bc2
                            ? decode_bc2(data, size)
                            : infinity::decode_blocks(data, format, size, rect_at({}, size)));
}

Result<UnpackedTile> unpack_by_codec(const PackedTile& tile, Size size) {
  if (tile.codec < TileCodec::zlib) return unpack_tileconv_tile(tile, size);
  if (tile.codec != TileCodec::zlib) return unpack_jpeg_tile(tile, size);
  ASSET_TRY(Bytes record,
            inflate_tile(tile.data, palette_bytes + static_cast<std::size_t>(size.area())));
  return UnpackedTile{.record = std::move(record)};
}

Result<UnpackedTile> unpack_tile(std::span<const PackedTile> tiles, std::size_t index, Size size) {
  Result<UnpackedTile> tile = unpack_by_codec(tiles[index], size);
  if (tile) return tile;
  return Error(codes::infinity_damaged, {.byte_offset = tiles[index].offset},
               concat("tile ", index, " is damaged: ", tile.error().diagnostics().front().cause));
}

// As in a MOS, the key is transparent at any index.
Image pixels_of_block(const UnpackedTile& tile, Size size) {
  if (tile.record.empty()) return infinity::decode_blocks(tile.texture);
  Image block(size);
  for (std::size_t i = 0; i < block.pixels().size(); ++i) {
    const Rgba color = infinity::palette_color(
        tile.record, std::to_integer<std::size_t>(tile.record[palette_bytes + i]));
    if (color != infinity::color_key) block.pixels()[i] = color;
  }
  return block;
}

}  // namespace

std::string_view packed_format_of(std::span<const std::byte> head) {
  for (const std::string_view signature : {"TIZ0", "MOZ0", "TBC V1.0", "MBC V1.0"}) {
    if (as_text(head).starts_with(signature)) return signature.substr(0, 3);
  }
  return {};
}

std::optional<std::uint32_t> packed_tile_count(std::span<const std::byte> head) {
  const std::string_view format = packed_format_of(head);
  if (format == "TIZ") return ByteReader(head, 4).big<std::uint16_t>();
  if (format == "TBC") return ByteReader(head, 12).little<std::uint32_t>();
  return std::nullopt;
}

Result<infinity::Tis> unpack_tileset(std::span<const std::byte> bytes, const ForEach& for_each) {
  const std::string_view format = packed_format_of(bytes);
  if (format != "TIZ" && format != "TBC") return wrong_kind_error(bytes, "a TIZ or TBC");
  TileStream stream{{}, format == "TBC" ? 16U : 8U};
  ASSET_TRY(ByteReader header, table_at(bytes, "the header", 0, 1, stream.offset));
  header.skip(8);
  if (format == "TBC") stream.tileconv_encoding = header.little<std::uint32_t>();
  const std::uint32_t count = packed_tile_count(bytes).value_or(0);
  ASSET_TRY(const std::vector<PackedTile> packed, split_tiles(bytes, stream, count));

  std::vector<Result<UnpackedTile>> tiles(count, UnpackedTile());
  const auto unpack = [&](std::size_t i) { tiles[i] = unpack_tile(packed, i, {cell_px, cell_px}); };
  if (for_each) for_each(count, unpack);
  for (std::size_t i = 0; i < count; ++i) {
    if (!for_each) unpack(i);
    if (!tiles[i]) return tiles[i].error();
  }
  constexpr std::size_t record_bytes = palette_bytes + std::size_t{cell_px} * cell_px;
  infinity::Tis tis{.tile_size = {cell_px, infinity::TileSizeSource::header}, .tile_count = count};
  tis.palette_tiles.resize(count * record_bytes);
  for (std::size_t i = 0; i < count; ++i) {
    UnpackedTile tile = *std::move(tiles[i]);
    std::ranges::copy(tile.record, &tis.palette_tiles[i * record_bytes]);
    tis.textures.push_back(std::move(tile.texture));
  }
  return tis;
}

Result<Image> unpack_picture(std::span<const std::byte> bytes) {
  const std::string_view format = packed_format_of(bytes);
  if (format != "MOZ" && format != "MBC") return wrong_kind_error(bytes, "a MOZ or MBC");
  TileStream stream{{}, format == "MBC" ? 20U : 8U};
  ASSET_TRY(ByteReader header, table_at(bytes, "the header", 0, 1, stream.offset));
  header.skip(format == "MBC" ? 8 : 4);
  if (format == "MBC") stream.tileconv_encoding = header.little<std::uint32_t>();
  const auto read_side = [&]() -> std::uint32_t {
    return format == "MBC" ? header.little<std::uint32_t>() : header.big<std::uint16_t>();
  };
  const std::uint32_t width = read_side();
  ASSET_TRY(const Size size, checked_image_size(width, read_side()));
  const Size grid{(size.width + cell_px - 1) / cell_px, (size.height + cell_px - 1) / cell_px};
  ASSET_TRY(const std::vector<PackedTile> packed, split_tiles(bytes, stream, grid.area()));

  // The picture is allocated last, when the file has shown that it holds so many pixels.
  std::vector<std::pair<Rect, UnpackedTile>> blocks;
  for (std::int32_t i = 0; i < grid.area(); ++i) {
    const Rect area = intersection(
        {i % grid.width * cell_px, i / grid.width * cell_px, cell_px, cell_px}, rect_at({}, size));
    ASSET_TRY(UnpackedTile tile, unpack_tile(packed, i, area.size()));
    blocks.emplace_back(area, std::move(tile));
  }
  Image picture(size);
  for (const auto& [area, tile] : blocks)
    copy_pixels(pixels_of_block(tile, area.size()), rect_at({}, area.size()), picture,
                area.origin());
  return picture;
}

}  // namespace asset
