#pragma once

#include <cstdint>
#include <optional>

#include "pipeline/sprites/pack/write/packed_atlas.hpp"

namespace asset {

/// What `--layout pieces` has gained. Areas are in texels.
struct CutSavings {
  std::int64_t frames = 0;
  std::int64_t cut_frames = 0;
  std::int64_t quads = 0;
  std::int64_t page_area = 0;
  std::int64_t whole_page_area = 0;  ///< Of a quick packing of the whole sprites.
  std::int64_t drawn_area = 0;       ///< If each frame is drawn once.
  std::int64_t whole_drawn_area = 0;
};

/// Empty for other layouts.
[[nodiscard]] std::optional<CutSavings> cut_savings_of(const PackedAtlas& atlas);

}  // namespace asset
