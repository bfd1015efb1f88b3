#pragma once

#include <span>
#include <vector>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/picture/pixels/effort.hpp"
#include "pipeline/sprites/pack/cut/cut_rules.hpp"
#include "pipeline/sprites/pack/cut/cut_source.hpp"

namespace asset {

struct CutPlan {
  /// A rectangle of a sprite's layers that a page must hold.
  struct Stored {
    std::uint32_t sprite = 0;
    Rect rect;
  };
  struct Quad {
    Rect rect;                 ///< In its sprite.
    std::uint32_t stored = 0;  ///< An index into `stored`.
    Point shift{};             ///< From its sprite to the sprite that is stored.
  };
  std::vector<Stored> stored;
  /// By sprite. One that stays whole has one quad, and all of its layers are stored.
  std::vector<std::vector<Quad>> quads;
};

/// Cuts the sprites so that their frames have at most `mean_quads` on average. Requires at least 1.
[[nodiscard]] CutPlan plan_cuts(std::span<const CutSource> sprites, RingRule ring,
                                double mean_quads, Effort effort, const Workers& workers);

}  // namespace asset
