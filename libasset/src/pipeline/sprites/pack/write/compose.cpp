#include "pipeline/sprites/pack/write/compose.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "image/image_ops.hpp"
#include "pipeline/picture/encode/encode_image.hpp"
#include "pipeline/picture/pixels/alpha.hpp"

namespace asset {
namespace {

struct PlacedPixels {
  Image pixels;
  Point at;
};

struct PageContent {
  Size size;
  std::int32_t extrude = 0;
  /// How far the edge's colour continues beyond the extrusion, with zero alpha.
  std::int32_t bleed = 0;
  std::vector<PlacedPixels> sprites;
};

void draw_row(const PageContent& page, const PlacedPixels& sprite, std::int32_t y, Rgba* row) {
  const Rect texels = rect_at(sprite.at, sprite.pixels.size());
  const auto source = sprite.pixels.row(std::clamp(y, texels.y, texels.bottom() - 1) - texels.y);
  std::memcpy(row + texels.x, source.data(), source.size_bytes());
  const std::int32_t reach = page.extrude + page.bleed;
  if (reach == 0) return;
  const std::int32_t left = std::max(texels.x - reach, 0);
  const std::int32_t right = std::min(texels.right() + reach, page.size.width);
  std::fill(row + left, row + texels.x, source.front());
  std::fill(row + texels.right(), row + right, source.back());
  const auto hide = [&](std::int32_t from, std::int32_t to) {
    for (std::int32_t x = from; x < to; ++x) row[x].a = 0;
  };
  if (y < texels.y - page.extrude || y >= texels.bottom() + page.extrude) return hide(left, right);
  hide(left, texels.x - page.extrude);
  hide(texels.right() + page.extrude, right);
}

void draw_rows(const PageContent& page, std::int32_t top, std::span<Rgba> rows) {
  std::memset(rows.data(), 0, rows.size_bytes());
  const auto width = static_cast<std::size_t>(page.size.width);
  const std::int32_t bottom = top + static_cast<std::int32_t>(rows.size() / width);
  const std::int32_t reach = page.extrude + page.bleed;
  for (const PlacedPixels& sprite : page.sprites) {
    const std::int32_t end = std::min(bottom, sprite.at.y + sprite.pixels.height() + reach);
    for (std::int32_t y = std::max(top, sprite.at.y - reach); y < end; ++y)
      draw_row(page, sprite, y, rows.data() + (y - top) * width);
  }
}

}  // namespace

std::vector<RowSource> compose_pages(std::vector<Piece> pieces, const Placement& placement,
                                     const PackSettings& settings, const Workers& workers) {
  workers.for_each(pieces.size(), [&](std::size_t i) {
    Image& pixels = pieces[i].pixels;
    if (placement.spots[i].turned) pixels = turned_clockwise(pixels);
    if (settings.format == PageFormat::jpg) pixels = over_white(std::move(pixels));
    if (settings.alpha == AlphaMode::bleed) bleed_color(pixels);
    if (settings.alpha == AlphaMode::premultiply) premultiply(pixels.pixels());
  });
  // Each sprite bleeds into its own half of the gap.
  const std::int32_t bleed = settings.alpha == AlphaMode::bleed ? settings.padding / 2 : 0;
  const auto pages = std::make_shared<std::vector<PageContent>>();
  for (const Page& page : placement.pages) pages->push_back({page.size, settings.extrude, bleed});
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Placement::Spot& spot = placement.spots[i];
    (*pages)[spot.page].sprites.push_back({std::move(pieces[i].pixels), spot.rect.origin()});
  }
  std::vector<RowSource> sources;
  for (std::size_t page = 0; page < pages->size(); ++page) {
    sources.push_back({(*pages)[page].size, [pages, page](std::int32_t top, std::span<Rgba> rows) {
                         draw_rows((*pages)[page], top, rows);
                       }});
  }
  return sources;
}

}  // namespace asset
