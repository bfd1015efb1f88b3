#include "pipeline/infinity/convert/minimap.hpp"

#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/infinity/convert/liquids.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/pixels/resample.hpp"

namespace asset {

Result<Image> draw_minimap(const Tiles& tiles, const TileLayout& given,
                           const std::optional<WedFile>& wed, std::int32_t cell_px,
                           const SourceOptions& options, Job& job) {
  const Size cells = given.size();
  if (cells.area() == 0)
    return Error(codes::wed_needed, {}, "only a WED says how the tiles of a minimap lie");
  ASSET_TRY(const Size size, checked_image_size(std::int64_t{cells.width} * cell_px,
                                                std::int64_t{cells.height} * cell_px));
  // In the BG2 style the primary tiles are whole.
  const TileFeed stored = feed_of(tiles);
  std::optional<Restyled> whole;
  if (wed) {
    ASSET_TRY(whole, restyle_liquids(stored, *wed, LiquidChoice::bg2, options, job));
  }
  const TileFeed& feed = whole ? whole->feed : stored;
  const TileLayout layout = whole ? TileLayout(whole->plan.base, feed.count) : given;
  std::vector<Image> reduced(feed.count);
  job.progress.begin("reducing tiles", feed.count);
  const auto reduce = [&](std::uint32_t tile, const Image& pixels) {
    reduced[tile] = resample(pixels, {cell_px, cell_px}, ResampleFilter::smooth);
    premultiply(reduced[tile].pixels());
    for (Rgba& pixel : reduced[tile].pixels()) pixel.a = 255;
    job.progress.step();
  };
  ASSET_CHECK(feed.deliver(reduce, job.workers));
  Image map(size, {0, 0, 0, 255});
  for (std::int32_t y = 0; y < cells.height; ++y) {
    for (std::int32_t x = 0; x < cells.width; ++x) {
      if (const auto tile = layout.tile_at(TileLayout::primary_plane, {x, y}))
        copy_pixels(reduced[*tile], reduced[*tile].bounds(), map, {x * cell_px, y * cell_px});
    }
  }
  return map;
}

}  // namespace asset
