#pragma once

#include <asset/sprite/font.hpp>
#include <span>
#include <string>
#include <vector>

#include "pipeline/sprites/pack/cut/plan_cuts.hpp"
#include "pipeline/sprites/pack/place/placement.hpp"
#include "pipeline/sprites/pack/write/packed_atlas.hpp"

namespace asset {

/// `--layout pieces`: cuts the distinct sprites, and places what the pages must hold of them.
class CutLayout {
 public:
  /// Requires settings that `settle_formats` has accepted, and sprites that fit a page.
  CutLayout(std::span<const SourceSprite> sprites, std::span<const Font> fonts, Pieces distinct,
            const PackSettings& settings, Job& job);

  [[nodiscard]] bool cuts_any() const;
  /// The area of the pages if the sprites were whole, by a quick search.
  [[nodiscard]] std::int64_t whole_area() const { return whole_area_; }
  /// The rules for stored rectangles, which include their margins.
  [[nodiscard]] const PageRules& rules() const { return rules_; }
  /// For each set of distinct sprites, the stored rectangles that show them.
  [[nodiscard]] PieceSets stored_for(const PieceSets& sprites) const;
  /// Keeps the pieces of a sprite on one page where it can, and then the sets of `stored_for`.
  [[nodiscard]] Placement place(const PieceSets& together, Job& job) const;
  /// Returns the pages, and the frames, which it moves out of `sprites`.
  [[nodiscard]] PackedAtlas compose(std::span<SourceSprite> sprites, const Placement& placement,
                                    const Workers& workers) &&;

 private:
  void store(std::span<CutSource> sources, std::span<const Piece> distinct, bool is_gapless,
             const Workers& workers);
  void put_on_pages(std::span<const CutPlan::Quad> quads, const Rect& texels,
                    const Placement& placement, Frame& frame) const;

  PackSettings placing_;
  PageRules rules_;
  std::vector<std::uint32_t> sprite_of_frame_;
  std::int64_t whole_area_;
  std::vector<Rect> texels_;  // By distinct sprite.
  std::vector<std::string> companions_;
  CutPlan plan_;
  std::vector<std::vector<Piece>> stored_;  // By layer, then as in the plan.
};

}  // namespace asset
