#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/infinity/pvrz.hpp>
#include <asset/infinity/tis.hpp>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace asset::infinity {

struct ExtraFormats;

struct TilesetOptions {
  FileReader* files = nullptr;  ///< Null reads from the disk.
  LogSink* log = nullptr;       ///< For warnings.
  /// Where pages and an area's tilesets are looked for, after the file's own folder.
  std::vector<std::filesystem::path> search_folders{};
  /// Makes tiles that cannot be read black, with a warning in place of the error.
  bool lenient = false;
  /// The tile size to use if a PVRZ tileset's header has none.
  std::optional<std::int32_t> assumed_tile_size{};
  /// If set, must call `work` with each index below `count`, on any threads, before it returns.
  /// It is used to inflate pages and to detect the style of liquids.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)> for_each{};
  const ExtraFormats* extra_formats = nullptr;  ///< Internal: only the tools set it.
};

/// A TIS with its pages, which stay compressed. Every tile can be decoded, from any thread. Copies
/// share their tiles.
class Tileset {
 public:
  [[nodiscard]] const std::string& name() const noexcept { return content_->name; }
  [[nodiscard]] const Tis& tis() const noexcept { return content_->tis; }
  /// By page number. One that no tile uses is empty.
  [[nodiscard]] std::span<const Pvrz> pages() const noexcept { return content_->pages; }
  [[nodiscard]] std::uint32_t tile_count() const noexcept { return tis().tile_count; }
  [[nodiscard]] std::int32_t tile_px() const noexcept { return tis().tile_size.side_px; }

  /// Straight alpha. Requires an index below the count, and a part inside the tile.
  [[nodiscard]] Image tile(std::uint32_t index, const Rect& part) const;
  [[nodiscard]] Image tile(std::uint32_t index) const {
    return tile(index, {0, 0, tile_px(), tile_px()});
  }

 private:
  friend Result<Tileset> load_pages(Tis tis, const std::filesystem::path& path,
                                    const TilesetOptions& options);
  struct Content {
    std::string name;
    Tis tis;
    std::vector<Pvrz> pages;
  };
  std::shared_ptr<const Content> content_ = std::make_shared<Content>();
};

/// Reads a TIS and its pages, whose names may have any letter case. The error holds every defect.
[[nodiscard]] Result<Tileset> load_tileset(const std::filesystem::path& path,
                                           const TilesetOptions& options = {});

}  // namespace asset::infinity
