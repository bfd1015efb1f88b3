#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/infinity/pvrz.hpp>
#include <asset/infinity/tis.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace asset::infinity {

struct TilesetOptions {
  FileReader* files = nullptr;  ///< Null reads from the disk.
  LogSink* log = nullptr;       ///< For warnings.
  /// Where pages and an area's tilesets are looked for, after the file's own folder.
  std::vector<std::filesystem::path> search_folders{};
  /// Makes tiles that cannot be read black, with a warning in place of the error.
  bool lenient = false;
  /// Stands for the size in a PVRZ tileset's header when that states none.
  std::optional<std::int32_t> assumed_tile_size{};
};

/// A TIS with its pages, which stay compressed. Every tile can be decoded, from any thread.
class Tileset {
 public:
  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] const Tis& tis() const noexcept { return tis_; }
  /// By page number. One that no tile uses is empty.
  [[nodiscard]] std::span<const Pvrz> pages() const noexcept { return pages_; }
  [[nodiscard]] std::uint32_t tile_count() const noexcept { return tis_.tile_count; }
  [[nodiscard]] std::int32_t tile_px() const noexcept { return tis_.tile_size.side_px; }

  /// Straight alpha. Requires an index below the count, and a part inside the tile.
  [[nodiscard]] Image tile(std::uint32_t index, const Rect& part) const;
  [[nodiscard]] Image tile(std::uint32_t index) const {
    return tile(index, {0, 0, tile_px(), tile_px()});
  }

 private:
  friend Result<Tileset> load_pages(Tis tis, const std::filesystem::path& path,
                                    const TilesetOptions& options);
  std::string name_;
  Tis tis_;
  std::vector<Pvrz> pages_;
};

/// Reads a TIS and its pages, whose names may have any letter case. The error holds every defect.
[[nodiscard]] Result<Tileset> load_tileset(const std::filesystem::path& path,
                                           const TilesetOptions& options = {});

/// The second half of that, for a TIS that was parsed already. `path` names the pages.
[[nodiscard]] Result<Tileset> load_pages(Tis tis, const std::filesystem::path& path,
                                         const TilesetOptions& options = {});

}  // namespace asset::infinity
