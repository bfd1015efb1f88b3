#include "pipeline/infinity/tileset/tiles.hpp"

#include <algorithm>

#include "image/image_ops.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/pixels/resample.hpp"

namespace asset {
namespace {

// The first pixel breaks a tie, so that exactly one of two complementary masks gets the hole.
bool is_mostly_holes(const Image& image, const Rect& area) {
  int holes = 0;
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    for (std::int32_t x = area.x; x < area.right(); ++x) holes += is_hole(image.at(x, y)) ? 1 : 0;
  }
  return 2 * holes == area.size().area() ? is_hole(image.at(area.x, area.y))
                                         : 2 * holes > area.size().area();
}

Image reduce_tile(const Image& tile, std::int32_t to_px, bool hard_holes) {
  Image small = resample(tile, {to_px, to_px}, ResampleFilter::smooth);
  const std::int32_t factor = tile.width() / to_px;
  for (std::int32_t y = 0; hard_holes && y < to_px; ++y) {
    for (std::int32_t x = 0; x < to_px; ++x)
      small.at(x, y).a = is_mostly_holes(tile, {x * factor, y * factor, factor, factor}) ? 0 : 255;
  }
  return small;
}

}  // namespace

bool has_holes(const Image& image) {
  return std::any_of(image.pixels().begin(), image.pixels().end(), is_hole);
}

bool is_all_black(const Image& image) {
  return std::all_of(image.pixels().begin(), image.pixels().end(), [](Rgba pixel) {
    return pixel == Rgba{0, 0, 0, 255};
  });
}

Image resize_tile(Image surrounded, std::int32_t from_px, std::int32_t to_px) {
  if (from_px == to_px) return surrounded;
  const auto pixels = surrounded.pixels();
  const bool hard_holes = has_holes(surrounded) &&
                          std::all_of(pixels.begin(), pixels.end(),
                                      [](Rgba pixel) { return pixel.a == 0 || pixel.a == 255; });
  if (to_px < from_px) return reduce_tile(surrounded, to_px, hard_holes);

  const std::int32_t factor = to_px / from_px;
  const std::int32_t margin = resize_margin(from_px, to_px);
  const Image mask = hard_holes ? surrounded : Image();
  if (hard_holes) {
    bleed_color(surrounded);
    for (Rgba& pixel : pixels) pixel.a = 255;
  }
  const std::int32_t outer = surrounded.width() * factor;
  const bool opaque =
      std::all_of(pixels.begin(), pixels.end(), [](Rgba pixel) { return pixel.a == 255; });
  Image large = opaque ? enlarge_opaque(surrounded, factor)
                       : crop(resample(surrounded, {outer, outer}, ResampleFilter::smooth),
                              {margin * factor, margin * factor, to_px, to_px});
  for (std::int32_t y = 0; hard_holes && y < to_px; ++y) {
    for (std::int32_t x = 0; x < from_px; ++x) {
      if (is_hole(mask.at(margin + x, margin + y / factor)))
        std::fill_n(&large.at(x * factor, y), factor, Rgba{});
    }
  }
  return large;
}

Image with_surround(const Tiles& tiles, const TileLayout& layout, std::uint32_t tile,
                    std::int32_t margin) {
  const std::int32_t side = tiles.side_px;
  if (margin == 0) return tiles.whole(tile);
  Image image({side + 2 * margin, side + 2 * margin});
  copy_pixels(tiles.whole(tile), {0, 0, side, side}, image, {margin, margin});
  // The start and length of what is read along one axis.
  const auto span = [&](std::int32_t wanted, std::int32_t found) -> std::pair<int, int> {
    if (wanted == 0) return {0, side};
    if (found == 0) return {wanted < 0 ? 0 : side - 1, 1};
    return {wanted < 0 ? side - margin : 0, margin};
  };
  const auto start = [&](std::int32_t step) { return step < 0 ? 0 : margin + step * side; };
  for (const Point step : neighbour_steps) {
    const TileLayout::Neighbour beside = layout.neighbour(tile, step);
    const auto [x, width] = span(step.x, beside.step.x);
    const auto [y, height] = span(step.y, beside.step.y);
    const Rect strip{0, 0, step.x == 0 ? side : margin, step.y == 0 ? side : margin};
    copy_pixels(crop_clamped(tiles.read(beside.tile, {x, y, width, height}), strip), strip, image,
                {start(step.x), start(step.y)});
  }
  return image;
}

Tiles tiles_of(const infinity::Tileset& tileset) {
  return {tileset.tile_px(), tileset.tile_count(),
          [&tileset](std::uint32_t tile, const Rect& part) { return tileset.tile(tile, part); },
          &tileset};
}

Tiles resized(Tiles tiles, const TileLayout& layout, std::int32_t side_px) {
  if (side_px == tiles.side_px) return tiles;
  const std::uint32_t count = tiles.count;
  return {side_px, count,
          [source = std::move(tiles), &layout, side_px](std::uint32_t tile, const Rect& part) {
            Image pixels = resize_tile(
                with_surround(source, layout, tile, resize_margin(source.side_px, side_px)),
                source.side_px, side_px);
            return part == pixels.bounds() ? std::move(pixels) : crop(pixels, part);
          }};
}

TileFeed feed_of(Tiles tiles) {
  TileFeed feed{tiles.side_px, tiles.count, {}, tiles.stored};
  feed.read = [tiles](std::uint32_t tile) { return tiles.whole(tile); };
  feed.deliver = [source = std::move(tiles)](const TileSink& sink, const Workers& workers) {
    workers.for_each(source.count, [&](std::size_t index) {
      const auto tile = static_cast<std::uint32_t>(index);
      sink(tile, source.whole(tile));
    });
    return Result<void>();
  };
  return feed;
}

}  // namespace asset
