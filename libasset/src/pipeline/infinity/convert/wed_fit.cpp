#include "pipeline/infinity/convert/wed_fit.hpp"

#include <algorithm>

#include "core/file_log.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {
namespace {

std::optional<std::string> describe_mismatch(const infinity::WedOverlay& base,
                                             const TileLayout& layout) {
  const TileLayout wanted(base, UINT16_MAX);
  std::uint32_t needed = 0;
  for (const auto& [plane, tiles] : wanted.tiles_by_home_plane())
    needed = std::max(needed, tiles.back() + 1);
  if (needed > layout.tile_count())
    return concat("needs ", needed, " tiles, but the new tileset has ", layout.tile_count());
  if (layout.size().area() == 0) return std::nullopt;
  bool is_alike = wanted.size() == layout.size();
  for (std::int32_t i = 0; is_alike && i < layout.size().area(); ++i) {
    const Point cell{i % layout.size().width, i / layout.size().width};
    is_alike = wanted.tile_at(TileLayout::primary_plane, cell) ==
               layout.tile_at(TileLayout::primary_plane, cell);
  }
  if (is_alike) return std::nullopt;
  return concat("arranges its ", wanted.size(), " cells otherwise than the new tileset's ",
                layout.size());
}

}  // namespace

Result<void> check_weds_beside(const std::filesystem::path& tis, const TileLayout& layout,
                               const OutputSet& outputs, const Job& job) {
  if (job.force || !is_there(tis)) return {};
  Disk disk;
  std::vector<std::string> names = disk.list(tis.parent_path());
  std::sort(names.begin(), names.end());
  const std::string stem = to_utf8(tis.stem());
  for (const std::string& name : names) {
    if (!lower_ascii(name).ends_with(".wed")) continue;
    const std::filesystem::path path = tis.parent_path() / path_from_utf8(name);
    // A WED that the run has read gave the layout, and was checked then.
    if (outputs.has(path) || job.inputs.includes(path)) continue;
    const Result<infinity::Wed> wed = parse_file(disk, path, infinity::parse_wed);
    if (!wed) continue;
    for (const infinity::WedOverlay& overlay : wed->overlays) {
      const bool is_base = &overlay == &wed->base();
      if (!equal_in_any_case(overlay.tileset, stem) &&
          !(is_base && equal_in_any_case(to_utf8(path.stem()), stem)))
        continue;
      // A liquid's tiles are the frames of one cell, so only their number matters.
      const auto cause =
          describe_mismatch(overlay, is_base ? layout : TileLayout(layout.tile_count()));
      if (cause) return Error(codes::wed_would_not_fit, {to_utf8(tis)}, concat(name, ' ', *cause));
    }
  }
  return {};
}

}  // namespace asset
