#include "pipeline/infinity/archive/bif.hpp"

#include <asset/infinity/tis.hpp>

#include "core/file_kind.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/infinity/archive/codes.hpp"
#include "pipeline/infinity/tileset/write_tileset.hpp"

namespace asset {
namespace {

using infinity::has_signature;
using infinity::table_at;

constexpr std::string_view plain_bif = "BIFFV1  ";
constexpr std::string_view single_stream_bif = "BIF V1.0";  // One stream.
constexpr std::string_view chunked_bif = "BIFCV1.0";        // A stream for each few kilobytes.

/// A declared length and the stream that follows it.
struct BifChunk {
  std::uint32_t length = 0;
  std::span<const std::byte> stream;
};

Result<BifChunk> read_bif_chunk(std::span<const std::byte> bytes, std::uint64_t offset) {
  ASSET_TRY(ByteReader lengths, table_at(bytes, "the lengths of a compressed part", offset, 2, 4));
  const auto length = lengths.little<std::uint32_t>();
  std::uint64_t stored = lengths.little<std::uint32_t>();
  // Near Infinity takes the header of this kind for 12 bytes longer than it is.
  constexpr std::uint64_t near_infinity_shortfall = 12;
  if (has_signature(bytes, single_stream_bif) &&
      offset + 8 + stored + near_infinity_shortfall == bytes.size())
    stored += near_infinity_shortfall;
  ASSET_TRY(ByteReader stream, table_at(bytes, "a compressed part", offset + 8, stored, 1));
  return BifChunk{length, stream.take(stored)};
}

Result<Bytes> inflate_bif(std::span<const std::byte> bytes) {
  ASSET_TRY(ByteReader header, table_at(bytes, "the header", 8, 1, 4));
  auto total = header.little<std::uint32_t>();
  std::uint64_t offset = 12;
  if (has_signature(bytes, single_stream_bif)) {
    offset += total;  // Here that field is the length of a name.
    ASSET_TRY(const BifChunk only, read_bif_chunk(bytes, offset));
    total = only.length;
  }
  ASSET_TRY(Bytes plain, infinity::room_to_inflate(bytes.size(), total, 8));
  for (std::size_t filled = 0; filled < total;) {
    ASSET_TRY(const BifChunk chunk, read_bif_chunk(bytes, offset));
    if (chunk.length > total - filled) {
      return Error(codes::infinity_damaged, {.byte_offset = offset},
                   concat("its parts hold more than the ", total, " bytes that it declares"));
    }
    ASSET_CHECK(infinity::inflate_exactly(
        chunk.stream, std::span(plain).subspan(filled, chunk.length), offset, bytes.size()));
    filled += chunk.length;
    offset += 8 + chunk.stream.size();
  }
  if (has_signature(plain, plain_bif)) return plain;
  return Error(codes::infinity_damaged, {}, "the compressed data is no BIF");
}

// The games' own tilesets all have tiles of 64 px, so that guess needs no warning.
Result<infinity::Tis> parse_unsized_tis(std::span<const std::byte> bytes, LogSink& log) {
  DiagnosticList warnings;
  ASSET_TRY(infinity::Tis tis, infinity::parse_tis(bytes, &warnings));
  for (const Diagnostic& warning : warnings.items()) {
    if (warning.code == codes::tile_size_guessed && tis.tile_size.side_px != infinity::cell_px)
      log.write(warning);
  }
  return tis;
}

Result<Bytes> tis_of_records(std::span<const std::byte> records, std::uint32_t count,
                             std::size_t record_bytes, LogSink& log) {
  Bytes file = ByteWriter().raw(tis_header(count, record_bytes, 0)).raw(records).take();
  ASSET_TRY(const infinity::Tis tis, parse_unsized_tis(file, log));
  const Bytes header = tis_header(count, record_bytes, tis.tile_size.side_px);
  std::copy(header.begin(), header.end(), file.begin());
  return file;
}

}  // namespace

Result<Bif> Bif::parse(Bytes bytes) {
  if (has_signature(bytes, single_stream_bif) || has_signature(bytes, chunked_bif)) {
    ASSET_TRY(bytes, inflate_bif(bytes));
  }
  const auto is_cut = [&](std::string_view kind) {
    return infinity::ends_in_signature(bytes, kind);
  };
  if (!has_signature(bytes, plain_bif) && !is_cut(plain_bif) && !is_cut(single_stream_bif) &&
      !is_cut(chunked_bif))
    return wrong_kind_error(bytes, "a BIF");
  ASSET_TRY(ByteReader header, table_at(bytes, "the header", 8, 1, 12));
  const std::uint64_t file_count = header.little<std::uint32_t>();
  const auto tileset_count = header.little<std::uint32_t>();
  const auto files_at = header.little<std::uint32_t>();
  ASSET_TRY(ByteReader files, table_at(bytes, "the files' entries", files_at, file_count, 16));
  ASSET_TRY(ByteReader tilesets, table_at(bytes, "the tilesets' entries",
                                          files_at + 16 * file_count, tileset_count, 20));
  const auto next = [](ByteReader& table) { return table.little<std::uint32_t>(); };
  Bif bif;
  for (; files.remaining() > 0; files.skip(4)) {
    const Locator locator{next(files)};
    bif.files_.try_emplace(locator.file(), Entry{next(files), next(files)});
  }
  for (; tilesets.remaining() > 0; tilesets.skip(4)) {
    const Locator locator{next(tilesets)};
    bif.tilesets_.try_emplace(locator.tileset(),
                              Entry{next(tilesets), next(tilesets), next(tilesets)});
  }
  bif.bytes_ = std::move(bytes);
  return bif;
}

Result<Bytes> Bif::extract(std::uint16_t type, Locator locator, LogSink& log) const {
  // Tileset indices start at 1. With index 0, a TIS may be stored as a plain file.
  const bool is_tileset =
      type == tis_resource_type && (locator.tileset() != 0 || tilesets_.contains(0));
  const auto& entries = is_tileset ? tilesets_ : files_;
  const std::uint32_t index = is_tileset ? locator.tileset() : locator.file();
  const auto found = entries.find(index);
  if (found == entries.end()) {
    return Error(
        codes::infinity_damaged, {},
        concat("it has no ", is_tileset ? "tileset " : "file ", index, ", which the KEY names"),
        "check that both are of one installation");
  }
  const auto [offset, count, tile_bytes] = found->second;
  ASSET_TRY(ByteReader reader, table_at(bytes_, "the data", offset, count, tile_bytes));
  const auto data = reader.take(reader.remaining());
  if (is_tileset) return tis_of_records(data, count, tile_bytes, log);
  Bytes file(data.begin(), data.end());
  if (type == tis_resource_type) return with_tis_header(std::move(file), log);
  return file;
}

Result<Bytes> with_tis_header(Bytes tis, LogSink& log) {
  if (has_signature(tis, "TIS V1  ")) return tis;
  ASSET_TRY(const infinity::Tis parsed, infinity::parse_tis(tis));
  return tis_of_records(tis, parsed.tile_count, tis.size() / parsed.tile_count, log);
}

}  // namespace asset
