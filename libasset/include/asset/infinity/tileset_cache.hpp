#pragma once

#include <array>
#include <asset/core/diagnostic.hpp>
#include <asset/draw/draw_list.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace asset::infinity {

struct TilesetLook {
  std::int32_t scale = 1;  ///< Texels per map pixel.
  Sampling sampling = Sampling::nearest;
  friend constexpr bool operator==(const TilesetLook&, const TilesetLook&) = default;
};

/// The scale and filter of each of an area's tilesets, by name in any letter case. Its capacity is
/// fixed, and equal to the engine's.
class TilesetCache {
 public:
  static constexpr std::size_t capacity = 16;

  void clear() noexcept { size_ = 0; }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }

  /// Adds or replaces. When the cache is full it warns and returns false.
  bool set(std::string_view tileset, TilesetLook look, LogSink* log = nullptr);
  /// Returns scale 1 for an unknown tileset.
  [[nodiscard]] TilesetLook look_of(std::string_view tileset) const noexcept;

 private:
  [[nodiscard]] std::size_t position_of(std::string_view tileset) const noexcept;

  std::array<std::string, capacity> names_;
  std::array<TilesetLook, capacity> looks_;
  std::size_t size_ = 0;
};

}  // namespace asset::infinity
