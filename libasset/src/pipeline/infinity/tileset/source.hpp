#pragma once

#include <asset/infinity/area.hpp>
#include <filesystem>
#include <optional>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"

namespace asset {

enum class InfinityKind : std::uint8_t { tis, pvrz, wed, mos, bam, picture };

/// Detects the kind from the file's signature, or else from its extension.
[[nodiscard]] InfinityKind infinity_kind_of(const std::filesystem::path& path);

/// Returns `path` with `.tis` or `.mos` in place of a packed file's extension, in the same case.
[[nodiscard]] std::filesystem::path unpacked_path(const std::filesystem::path& path);

/// How to read and arrange a tileset.
struct SourceOptions {
  std::optional<std::filesystem::path> wed;
  std::optional<std::int32_t> columns;
  bool find_wed = true;  ///< Without `wed` or `columns`, use the WED of the same name.
  std::vector<std::filesystem::path> page_folders;
  std::optional<std::int32_t> assumed_tile_px;
  bool lenient = false;
  bool loose_key = false;
  /// The WEDs that use the tileset besides `wed`. New liquid masks must suit them too.
  std::vector<std::filesystem::path> other_weds{};

  /// With these, the runtime's loaders also read packed tilesets and ETC pages.
  [[nodiscard]] infinity::TilesetOptions for_loader(Job& job) const;
};

/// Reads a TIS, TIZ or TBC, without its pages.
[[nodiscard]] Result<infinity::Tis> read_tis(const std::filesystem::path& path, Job& job,
                                             LogSink* warnings);

struct WedFile {
  std::filesystem::path path;
  infinity::Wed wed;
  Bytes bytes;
};

/// Reads the WED that `options` select for `input`, if any.
[[nodiscard]] Result<std::optional<WedFile>> read_wed_for(const std::filesystem::path& input,
                                                          const SourceOptions& options, Job& job);

/// Reports each tile of the WED that is not below `tile_count`, and fails unless lenient.
[[nodiscard]] Result<TileLayout> arrange_tiles(std::uint32_t tile_count,
                                               const std::optional<WedFile>& wed,
                                               const SourceOptions& options, Job& job);

struct TilesetSource {
  infinity::Tileset tileset;
  std::optional<WedFile> wed;
  TileLayout layout;
  bool loose_key = false;

  /// The result borrows this object.
  [[nodiscard]] Tiles tiles() const;
};

[[nodiscard]] Result<TilesetSource> open_tileset(const std::filesystem::path& path,
                                                 const SourceOptions& options, Job& job);

}  // namespace asset
