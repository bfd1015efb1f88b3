#pragma once

// Constants shared by the reader and the writer of a world's index.

#include <cstdint>
#include <string_view>

#include "core/text.hpp"

namespace asset {

inline constexpr int world_version = 1;
inline constexpr std::string_view world_suffix = ".world.json";

/// Indexed by `WorldSide`.
inline constexpr std::string_view world_side_names[] = {
    "n", "ne", "e", "se", "s", "sw", "w", "nw", "overlapping", "above", "below"};

inline constexpr std::int64_t max_world_maps = 10'000;
inline constexpr std::int64_t max_world_neighbors = 1'000'000;
/// In all layers of all maps that are baked together.
inline constexpr std::int64_t max_world_cells = std::int64_t{1} << 28;
/// The limit for a map's position and size, so that their sum does not overflow.
inline constexpr std::int32_t max_world_px = 1'000'000'000;

/// Tells an index from a map or a depth file, by the format that it states first.
[[nodiscard]] inline bool is_world_index(std::span<const std::byte> bytes) {
  const std::string_view text = as_text(bytes);
  const std::size_t at = text.find("\"libasset.");
  return at != std::string_view::npos && text.substr(at).starts_with("\"libasset.world\"");
}

}  // namespace asset
