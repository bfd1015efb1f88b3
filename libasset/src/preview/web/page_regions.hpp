#pragma once

#include <asset/sprite/atlas_data.hpp>

namespace asset::view {

/// A rectangle of a page that holds a frame or a piece. Where rectangles overlap, the texels count
/// for the largest alone, so the counts of a page add up to what it uses.
struct PageRegion {
  std::uint32_t page = 0;
  Rect rect;
  std::int64_t texels = 0;
  std::int64_t visible_texels = 0;
};

/// The distinct rectangles of an atlas's frames.
class PageRegions {
 public:
  explicit PageRegions(const LoadedAtlas& loaded);

  [[nodiscard]] std::span<const PageRegion> all() const { return regions_; }
  /// Requires a piece of the atlas.
  [[nodiscard]] std::size_t index_of(const FramePiece& piece) const;

 private:
  std::vector<PageRegion> regions_;
};

}  // namespace asset::view
