#pragma once

// tileset.json: what `tisconv import` needs to know of the pictures that `export` wrote.

#include <asset/core/file_reader.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/infinity/tileset/tile_sheet.hpp"

namespace asset {

inline constexpr std::string_view export_manifest_name = "tileset.json";

struct ExportedPicture {
  std::string file;
  Size size;
  TileSheet sheet;
  /// It shows the same cells as the picture before it, with their secondary tiles.
  bool secondary = false;
  std::map<std::size_t, std::uint32_t> repeats{};  ///< By slot, tiles that are read from elsewhere.
  std::optional<std::uint32_t> crc32{};            ///< The file's checksum, to detect changes.
};

/// The data of one tile that an external editor or upscaler may lose.
struct TileMask {
  static constexpr std::uint8_t hole = 1;
  static constexpr std::uint8_t same_as_primary = 2;

  Bytes flags;  ///< A zlib stream of one byte a pixel.
  /// For a secondary tile, the CRC-32 of its primary's visible pixels.
  std::optional<std::uint32_t> primary_crc32{};
};

struct ExportManifest {
  std::int32_t tile_px = 0;
  std::uint32_t tile_count = 0;
  std::string wed{};  ///< Empty for none.
  std::uint32_t wed_crc32 = 0;
  std::optional<std::int32_t> columns{};
  std::optional<std::uint32_t> source_crc32{};  ///< Of the TIS that was exported.
  std::vector<ExportedPicture> pictures{};
  std::map<std::uint32_t, TileMask> masks{};
};

[[nodiscard]] std::string format_export_manifest(const ExportManifest& manifest);

/// In the result, each tile has one slot, every slot lies in its picture, and no file name leads
/// out of the folder. Errors name no file.
[[nodiscard]] Result<ExportManifest> parse_export_manifest(std::span<const std::byte> bytes);

/// The CRC-32 of a tile's pixels, with its holes cleared.
[[nodiscard]] std::uint32_t visible_crc32(Image tile);

}  // namespace asset
