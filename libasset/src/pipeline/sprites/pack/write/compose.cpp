#include "pipeline/sprites/pack/write/compose.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "image/image_ops.hpp"
#include "pipeline/picture/encode/encode_image.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"

namespace asset {
namespace {

struct PlacedPixels {
  Image pixels;
  Rect texels;
  Rect extruded{};  ///< How far its edge texels are repeated.
  Rect colored{};   ///< How far their colour continues, with zero alpha.
};

struct PageContent {
  Size size;
  std::vector<PlacedPixels> sprites{};
};

// Adds `margin` on each side, and then what it takes to cover whole squares of `side`.
Rect grown_to_squares(const Rect& rect, std::int32_t margin, std::int32_t side) {
  const Point corner{(rect.x - margin) / side * side, (rect.y - margin) / side * side};
  return rect_at(corner, {next_multiple(rect.right() + margin, side) - corner.x,
                          next_multiple(rect.bottom() + margin, side) - corner.y});
}

void draw_row(const PlacedPixels& sprite, std::int32_t y, Rgba* row) {
  const auto& [pixels, texels, extruded, colored] = sprite;
  const auto source = pixels.row(std::clamp(y, texels.y, texels.bottom() - 1) - texels.y);
  std::memcpy(row + texels.x, source.data(), source.size_bytes());
  std::fill(row + colored.x, row + texels.x, source.front());
  std::fill(row + texels.right(), row + colored.right(), source.back());
  const auto hide = [&](std::int32_t from, std::int32_t to) {
    for (std::int32_t x = from; x < to; ++x) row[x].a = 0;
  };
  if (y < extruded.y || y >= extruded.bottom()) return hide(colored.x, colored.right());
  hide(colored.x, extruded.x);
  hide(extruded.right(), colored.right());
}

void draw_rows(const PageContent& page, std::int32_t top, std::span<Rgba> rows) {
  std::memset(rows.data(), 0, rows.size_bytes());
  const auto width = static_cast<std::size_t>(page.size.width);
  const std::int32_t bottom = top + static_cast<std::int32_t>(rows.size() / width);
  for (const PlacedPixels& sprite : page.sprites) {
    const std::int32_t end = std::min(bottom, sprite.colored.bottom());
    for (std::int32_t y = std::max(top, sprite.colored.y); y < end; ++y)
      draw_row(sprite, y, rows.data() + (y - top) * width);
  }
}

}  // namespace

std::vector<RowSource> compose_pages(std::vector<Piece> pieces, const Placement& placement,
                                     const PackSettings& settings, const Workers& workers) {
  workers.for_each(pieces.size(), [&](std::size_t i) {
    Image& pixels = pieces[i].pixels;
    if (placement.spots[i].turned) pixels = turned_clockwise(pixels);
    if (settings.has_format(PageFormat::jpg)) pixels = over_white(std::move(pixels));
    if (settings.alpha == AlphaMode::bleed) bleed_color(pixels);
    if (settings.alpha == AlphaMode::premultiply) premultiply(pixels.pixels());
  });
  // A sprite owns its half of the gap. Where texels mix it owns its whole cell, and an extrusion
  // fills that, so that the edge of a tile stays opaque in every block and level.
  const std::int32_t side = mixed_side(settings);
  const std::int32_t margin =
      side > 1 ? placement_settings(settings).extrude : settings.extrude + settings.padding / 2;
  std::vector<PageContent> pages;
  pages.reserve(placement.pages.size());
  for (const Page& page : placement.pages) pages.push_back({page.size});
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Placement::Spot& spot = placement.spots[i];
    PageContent& page = pages[spot.page];
    const Rect owned =
        intersection(grown_to_squares(spot.rect, margin, side), rect_at({}, page.size));
    const Rect extruded =
        side > 1 && settings.extrude > 0 ? owned : grown_to_squares(spot.rect, settings.extrude, 1);
    page.sprites.push_back({std::move(pieces[i].pixels), spot.rect, extruded,
                            settings.alpha == AlphaMode::bleed ? owned : extruded});
  }
  std::vector<RowSource> sources;
  sources.reserve(pages.size());
  for (PageContent& content : pages) {
    const auto page = std::make_shared<const PageContent>(std::move(content));
    sources.push_back({page->size, [page](std::int32_t top, std::span<Rgba> rows) {
                         draw_rows(*page, top, rows);
                       }});
  }
  return sources;
}

}  // namespace asset
