#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/merge_sort.hpp"

namespace asset {

inline void sort_row_by_row(std::vector<Point>& chunks) {
  merge_sort(chunks, [](Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
}

/// A hash map from the coordinates of a chunk to a value.
template <class Value>
class ChunkMap {
 public:
  [[nodiscard]] std::size_t size() const noexcept { return values_.size(); }

  /// Returns null if the chunk has no value.
  [[nodiscard]] const Value* find(Point chunk) const noexcept {
    const auto found = values_.find(key_of(chunk));
    return found != values_.end() ? &found->second : nullptr;
  }
  /// Returns the chunk's value, which it first constructs from `arguments` if there is none.
  template <class... Arguments>
  Value& get_or_add(Point chunk, const Arguments&... arguments) {
    return values_.try_emplace(key_of(chunk), arguments...).first->second;
  }

  /// Returns the chunks that have a value, row by row.
  [[nodiscard]] std::vector<Point> chunks() const {
    std::vector<Point> all;
    all.reserve(size());
    for (const auto& [key, value] : values_)
      all.push_back({static_cast<std::int32_t>(key), static_cast<std::int32_t>(key >> 32)});
    sort_row_by_row(all);
    return all;
  }

 private:
  [[nodiscard]] static std::uint64_t key_of(Point chunk) noexcept {
    return std::uint64_t{static_cast<std::uint32_t>(chunk.y)} << 32 |
           static_cast<std::uint32_t>(chunk.x);
  }

  std::unordered_map<std::uint64_t, Value> values_;
};

}  // namespace asset
