#include "pipeline/infinity/convert/shared_tiles.hpp"

#include "core/text.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {

void SharedTiles::note(std::uint32_t tile, const Image& pixels) {
  const auto watched = checksums_.find(tile);
  if (watched == checksums_.end()) return;
  const std::uint32_t look = visible_crc32(pixels);
  const std::lock_guard lock(mutex_);
  watched->second.insert(look);
}

void SharedTiles::report(const std::string& file, LogSink& log) const {
  std::vector<std::uint32_t> tiles;
  for (const auto& [tile, looks] : checksums_) {
    if (looks.size() > 1) tiles.push_back(tile);
  }
  if (tiles.empty()) return;
  log.warning(codes::shared_tile_differs, {file},
              concat("the WED repeats ", list_of("tile", tiles),
                     " in cells that are painted differently; only the first cell is taken"));
}

}  // namespace asset
