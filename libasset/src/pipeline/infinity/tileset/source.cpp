#include "pipeline/infinity/tileset/source.hpp"

#include <algorithm>
#include <array>

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/area_survey.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/tileset/palette_tiles.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {

namespace fs = std::filesystem;

InfinityKind infinity_kind_of(const fs::path& path) {
  using enum InfinityKind;
  constexpr std::pair<std::string_view, InfinityKind> by_magic[] = {
      {"TIS", tis}, {"TBC", tis}, {"TIZ", tis}, {"WED", wed},        {"MOS", mos},
      {"MBC", mos}, {"MOZ", mos}, {"BAM", bam}, {"\x89PN", picture}, {"\xFF\xD8\xFF", picture}};
  const std::string head = head_of(path, 6);
  for (const auto& [magic, kind] : by_magic) {
    if (head.starts_with(magic)) return kind;
  }
  constexpr std::pair<std::string_view, InfinityKind> by_extension[] = {
      {".tis", tis}, {".pvrz", pvrz}, {".wed", wed}, {".mos", mos}, {".bam", bam}};
  for (const auto& [extension, kind] : by_extension) {
    if (equal_in_any_case(to_utf8(unpacked_path(path).extension()), extension)) return kind;
  }
  return picture;
}

fs::path unpacked_path(const fs::path& path) {
  const std::string extension = lower_ascii(to_utf8(path.extension()));
  if (std::ranges::count(packed_tileset_extensions, extension) > 0)
    return sibling_like(path, to_utf8(path.stem()), ".tis");
  if (std::ranges::count(packed_picture_extensions, extension) > 0)
    return sibling_like(path, to_utf8(path.stem()), ".mos");
  return path;
}

infinity::TilesetOptions SourceOptions::for_loader(Job& job) const {
  const auto for_each = [&job](std::size_t count, const auto& work) {
    job.workers.for_each(count, work);
  };
  return {&job.inputs, &job.log, page_folders, lenient, assumed_tile_px, for_each, &tool_formats};
}

Result<infinity::Tis> read_tis(const fs::path& path, Job& job, LogSink* warnings) {
  const auto parse = [&](const Bytes& bytes, LogSink* log) {
    return parse_any_tis(bytes, log, SourceOptions().for_loader(job).for_each);
  };
  return parse_file(job.inputs, path, parse, warnings);
}

Result<std::optional<WedFile>> read_wed_for(const fs::path& input, const SourceOptions& options,
                                            Job& job) {
  std::optional<fs::path> path = options.wed;
  if (!path && !options.columns && options.find_wed)
    path = FileFinder(&job.inputs).find(input.parent_path(), to_utf8(input.stem()) + ".wed");
  if (!path) return std::optional<WedFile>();
  const auto parse = [&](const Bytes& bytes, LogSink* log) -> Result<std::optional<WedFile>> {
    ASSET_TRY(infinity::Wed wed, infinity::parse_wed(bytes, log));
    return std::optional(WedFile{*path, std::move(wed), bytes});
  };
  return parse_file(job.inputs, *path, parse, &job.log);
}

Result<TileLayout> arrange_tiles(std::uint32_t tile_count, const std::optional<WedFile>& wed,
                                 const SourceOptions& options, Job& job) {
  if (options.columns) return TileLayout(*options.columns, tile_count);
  if (!wed) return TileLayout(tile_count);
  infinity::check_tile_numbers(wed->wed, tile_count, to_utf8(wed->path), options.lenient, job.log);
  ASSET_CHECK(job.log.verdict());
  return TileLayout(wed->wed.base(), tile_count);
}

Tiles TilesetSource::tiles() const {
  return loose_key ? tiles_with_loose_key(tileset) : tiles_of(tileset);
}

Result<TilesetSource> open_tileset(const fs::path& path, const SourceOptions& options, Job& job) {
  auto tileset = infinity::load_tileset(path, options.for_loader(job));
  if (!tileset) tileset.error().write_to(job.log);
  ASSET_TRY(std::optional<WedFile> wed, read_wed_for(path, options, job));
  ASSET_CHECK(job.log.verdict());
  if (!options.loose_key) report_doubtful_keys(tileset->tis(), to_utf8(path), job.log);
  ASSET_TRY(TileLayout layout, arrange_tiles(tileset->tile_count(), wed, options, job));
  return TilesetSource{*std::move(tileset), std::move(wed), std::move(layout), options.loose_key};
}

}  // namespace asset
