#pragma once

// Shared by the formats that list rectangles on pages.

#include <array>

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

struct Region {
  /// Its name, canvas, offset, flips and geometry. A canvas of no size is that of the box.
  Frame frame;
  Rect box;                 ///< Its corner on the page, and its size when upright.
  int turns_clockwise = 0;  ///< The quarter turns with which it is stored.
  std::int64_t duration_us = 0;
  /// In canvas pixels. If there are any, uncovered pixels belong to other sprites.
  std::vector<std::array<Vec2, 3>> triangles{};
  Place place{};
  GdxTraits libgdx{};
};

struct RegionPage {
  std::filesystem::path named_in;  ///< The file that lists it.
  std::string image;               ///< Empty when that file does not say.
  Place place{};
  std::optional<Size> size{};
  bool premultiplied = false;
  std::vector<Region> regions{};
};

/// If the page is not found and `may_use_namesake`, reads the PNG with the same name as the file
/// that lists it.
[[nodiscard]] Result<Image> read_region_page(const RegionPage& page, bool may_use_namesake,
                                             Import& import);

/// Logs an error and returns no pixels if the region is outside the page.
[[nodiscard]] ImportedFrame cut_region(const Region& region, const Image& page, Import& import);

/// Removes image extensions from the names, unless two names differ only in that, or the options
/// keep them. A region without a name gets its number.
void tidy_region_names(std::span<RegionPage> pages, const ImportOptions& options);

/// Reads one page at a time. Returns the id of each region, in order. Regions with the same name
/// and rectangle share one.
[[nodiscard]] Result<std::vector<FrameId>> add_regions(std::span<RegionPage> pages, Import& import);

/// An upper bound for `cut_region`.
[[nodiscard]] std::int64_t pixels_cut(const Region& region, const Image& page);
/// `Import::check_room` for all that would be cut from one page. Counts the pixels of meshes.
[[nodiscard]] Result<void> check_room_for(std::span<const Region> regions, const Image& page,
                                          Import& import);

}  // namespace asset::sprite_import
