#pragma once

#include <asset/image/image.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/sprites/import/source_sprite.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// Texels that are stored once, for one frame or several.
struct Piece {
  Image pixels;
  std::uint32_t first_frame = 0;
  bool upright = false;  ///< One of its frames must not be turned.
  Companions companions{};
};

struct Pieces {
  std::vector<Piece> all;               ///< In the order of their first frames.
  std::vector<std::uint32_t> of_frame;  ///< Indices into `all`.
};

/// Moves the pixels out of the sprites, and sets the flips of those that mirror an earlier one.
/// `sizes` has the same sprites at one scale or several; they are merged in all or in none.
[[nodiscard]] std::vector<Pieces> merge_identical(std::span<const std::span<SourceSprite>> sizes,
                                                  const PackSettings& settings,
                                                  const Workers& workers);

}  // namespace asset
