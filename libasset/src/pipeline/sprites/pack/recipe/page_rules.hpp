#pragma once

#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>

#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// Turns padding, border, extrusion and the page constraints into a plain problem: cells that must
/// not overlap, in a bin. A cell is a sprite with its extrusion and one gap right of and below it.
/// The last gap may hang over the page's edge, so the bin is that much larger than the usable page.
class PageRules {
 public:
  /// Fails when the settings allow no page.
  [[nodiscard]] static Result<PageRules> from(const PackSettings& settings);

  [[nodiscard]] Size largest_page() const { return largest_page_; }
  [[nodiscard]] Size largest_bin() const { return bin_of(largest_page_); }
  [[nodiscard]] Size largest_sprite() const;
  [[nodiscard]] bool fits(Size sprite) const;

  /// Cells start on multiples of this.
  [[nodiscard]] std::int32_t alignment() const { return align_; }
  [[nodiscard]] Size cell_of(Size sprite) const;
  [[nodiscard]] Size bin_of(Size page) const;
  /// The bin of the narrowest page whose bin is at least this wide.
  [[nodiscard]] std::int32_t usable_bin_width(std::int32_t least) const;
  /// Returns the sprite's rectangle on the page, given its cell's position in the bin.
  [[nodiscard]] Rect texels_at(Point cell, Size sprite) const;
  /// Returns the smallest allowed page for texels that reach up to `extent`.
  [[nodiscard]] Size page_around(Size extent) const;
  /// Returns the smallest allowed page of at least `size`, or else the largest page.
  [[nodiscard]] Size page_like(Size size) const;

 private:
  [[nodiscard]] std::int32_t aligned(std::int32_t length) const {
    return (length + align_ - 1) / align_ * align_;
  }
  [[nodiscard]] std::int32_t allowed_side(std::int32_t least) const;

  std::int32_t padding_ = 0;
  std::int32_t border_ = 0;
  std::int32_t extrude_ = 0;
  std::int32_t align_ = 1;
  std::int32_t origin_ = 0;  ///< The bin's x and y on the page.
  bool power_of_two_ = false;
  bool square_ = false;
  Size largest_page_;
};

}  // namespace asset
