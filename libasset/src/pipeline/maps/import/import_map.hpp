#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "pipeline/base/job/job.hpp"
#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// The heights that black and white stand for.
struct HeightRange {
  std::int32_t black = 0;
  std::int32_t white = 0;
};

/// Reads a file that holds one map of any kind, recognised by its content. The result is valid only
/// if no error has been reported.
[[nodiscard]] Result<SourceMap> import_map(const std::filesystem::path& path, Bytes bytes,
                                           const std::optional<HeightRange>& range, Job& job);

// One for each kind.

[[nodiscard]] Result<SourceMap> import_height_csv(std::string_view text, LogSink& log);
/// Without a range, a grey level is a height.
[[nodiscard]] Result<SourceMap> import_height_picture(std::span<const std::byte> bytes,
                                                      const std::optional<HeightRange>& range);
[[nodiscard]] Result<SourceMap> import_tiled_map(const std::filesystem::path& path,
                                                 std::span<const std::byte> bytes, Job& job);
[[nodiscard]] Result<SourceMap> import_flare_map(const std::filesystem::path& path, Job& job);

/// Fails if the cells of all layers together exceed the limit.
[[nodiscard]] Result<void> check_cell_count(Size grid, std::size_t layers);

/// Reads and decodes an image. A missing one is reported at `named_at`.
[[nodiscard]] Result<std::shared_ptr<SourcePicture>> load_picture(const std::filesystem::path& path,
                                                                  const Place& named_at, Job& job);

/// A tile that shows a part of a picture at its own size.
[[nodiscard]] SourceTile tile_of_frame(std::uint32_t id, SourceFrame frame);
/// Adds a used tile that shows a whole picture, after all other tiles, and returns its id.
std::uint32_t add_image_tile(SourceMap& map, std::shared_ptr<const SourcePicture> picture);

}  // namespace asset
