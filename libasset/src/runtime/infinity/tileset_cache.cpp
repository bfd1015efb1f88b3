#include <asset/infinity/codes.hpp>
#include <asset/infinity/tileset_cache.hpp>

#include "core/text.hpp"

namespace asset::infinity {

std::size_t TilesetCache::position_of(std::string_view tileset) const noexcept {
  std::size_t position = 0;
  while (position < size_ && !equal_in_any_case(names_[position], tileset)) ++position;
  return position;
}

bool TilesetCache::set(std::string_view tileset, TilesetLook look, LogSink* log) {
  const std::size_t position = position_of(tileset);
  if (position == capacity) {
    if (log != nullptr) {
      log->warning(codes::tileset_cache_full, {},
                   concat("the tileset ", in_quotes(tileset), " comes after ", capacity,
                          " others, and is drawn at scale 1"));
    }
    return false;
  }
  names_[position] = tileset;
  looks_[position] = look;
  size_ = std::max(size_, position + 1);
  return true;
}

TilesetLook TilesetCache::look_of(std::string_view tileset) const noexcept {
  const std::size_t position = position_of(tileset);
  return position < size_ ? looks_[position] : TilesetLook{};
}

}  // namespace asset::infinity
