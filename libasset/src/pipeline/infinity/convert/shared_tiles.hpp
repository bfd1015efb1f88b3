#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/image/image.hpp>
#include <map>
#include <mutex>
#include <set>
#include <string>

namespace asset {

/// A WED may show one tile in several cells. Only the first is read back from a picture, so this
/// notices paint that would be lost.
class SharedTiles {
 public:
  void watch(std::uint32_t tile) { checksums_.try_emplace(tile); }
  /// Records the pixels of one of a tile's cells. Thread-safe. Ignores tiles that are not watched.
  void note(std::uint32_t tile, const Image& pixels);
  /// Warns of the tiles whose cells differ.
  void report(const std::string& file, LogSink& log) const;

 private:
  std::mutex mutex_;
  std::map<std::uint32_t, std::set<std::uint32_t>>
      checksums_;  // The checksums of each tile's cells.
};

}  // namespace asset
