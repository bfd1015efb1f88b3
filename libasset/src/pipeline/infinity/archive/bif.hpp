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

  /// The resource as a file. A tileset gets its header back: the count and the length of its
  /// records are the entry's, and a tile size other than 64 px that had to be guessed warns.
  [[nodiscard]] Result<Bytes> extract(std::uint16_t type, Locator locator, LogSink& log) const;

 private:
  struct Entry {
    std::uint32_t offset = 0;
    std::uint32_t count = 0;       // Of tiles; for a file, of bytes.
    std::uint32_t tile_bytes = 1;  // For a file, 1.
  };

  Bytes bytes_;
  std::map<std::uint32_t, Entry> files_;
  std::map<std::uint32_t, Entry> tilesets_;
};

/// A TIS file with a header, whether or not `tis` has one.
[[nodiscard]] Result<Bytes> with_tis_header(Bytes tis, LogSink& log);

}  // namespace asset
