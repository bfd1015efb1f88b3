#pragma once

#include <asset/core/file_reader.hpp>
#include <map>

#include "pipeline/infinity/archive/key.hpp"

namespace asset {

/// One of a game's archives.
class Bif {
 public:
  /// Reads a `BIFFV1`, or either compressed kind. Errors name no file.
  [[nodiscard]] static Result<Bif> parse(Bytes bytes);

  /// Returns the resource's bytes. A tileset gets its header back, built from the archive's entry.
  /// Warns when it guesses a tile size other than 64 px.
  [[nodiscard]] Result<Bytes> extract(std::uint16_t type, Locator locator, LogSink& log) const;

 private:
  struct Entry {
    std::uint32_t offset = 0;
    std::uint32_t count = 0;       // The number of tiles, or of bytes for a plain file.
    std::uint32_t tile_bytes = 1;  // For a file, 1.
  };

  Bytes bytes_;
  std::map<std::uint32_t, Entry> files_;
  std::map<std::uint32_t, Entry> tilesets_;
};

/// Returns `tis` with a header, adding one if it has none.
[[nodiscard]] Result<Bytes> with_tis_header(Bytes tis, LogSink& log);

}  // namespace asset
