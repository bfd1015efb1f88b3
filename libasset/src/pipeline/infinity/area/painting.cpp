#include "pipeline/infinity/area/painting.hpp"

#include <algorithm>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/area/codes.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {

Rect Painting::cell_rect(std::size_t cell) const {
  const auto index = static_cast<std::int32_t>(cell);
  const std::int32_t columns = cells().width;
  return intersection({index % columns * tile_px, index / columns * tile_px, tile_px, tile_px},
                      pixels.bounds());
}

Image Painting::drawn_over(Image backdrop, std::size_t cell) const {
  const Rect part = cell_rect(cell);
  for (std::int32_t y = 0; y < part.height; ++y) {
    Rgba* under = backdrop.row(y).data();
    for (const Rgba over : pixels.row(part.y + y).subspan(part.x, part.width)) {
      const auto mix = [&](int top, int bottom) {
        return static_cast<std::uint8_t>((top * over.a + bottom * (255 - over.a) + 127) / 255);
      };
      *under = {mix(over.r, under->r), mix(over.g, under->g), mix(over.b, under->b),
                mix(255, under->a)};
      ++under;
    }
  }
  return backdrop;
}

bool AreaExtent::matches(Size size, std::int32_t cell_px) const {
  return size == Size{cells.width * cell_px, cells.height * cell_px} ||
         (Size{(picture.width * cell_px + tile_px - 1) / tile_px,
               (picture.height * cell_px + tile_px - 1) / tile_px} == size);
}

Result<Painting> read_day_painting(const std::filesystem::path& path, std::int32_t tile_px,
                                   Job& job) {
  ASSET_TRY(Image pixels, parse_file(job.inputs, path, decode_image));
  return Painting{path, std::move(pixels), tile_px};
}

Result<Painting> read_painting(const std::filesystem::path& path, const AreaExtent& extent,
                               Job& job) {
  ASSET_TRY(Painting painting, read_day_painting(path, extent.tile_px, job));
  if (extent.matches(painting.pixels.size(), extent.tile_px)) return painting;
  return Error(codes::painting_size_differs, {to_utf8(path)},
               concat("the picture is ", painting.pixels.size(), " px, but the area is ",
                      extent.picture, " px"));
}

Result<Painting> read_water_mask(const std::filesystem::path& path, const AreaExtent& extent,
                                 Job& job) {
  ASSET_TRY(Painting mask, read_painting(path, extent, job));
  const bool is_layer = has_holes(mask.pixels);
  std::int64_t wet = 0;
  for (Rgba& pixel : mask.pixels.pixels()) {
    const bool is_water = is_layer ? !is_hole(pixel) : std::max({pixel.r, pixel.g, pixel.b}) >= 128;
    pixel = is_water ? Rgba{255, 255, 255, 255} : Rgba{};
    wet += is_water ? 1 : 0;
  }
  constexpr const char* remedy = "paint the water white on black, or on a transparent picture";
  if (wet == 0)
    return Error(codes::mask_unclear, {to_utf8(path)}, "the mask marks no water", remedy);
  if (wet == mask.pixels.size().area())
    job.log.warning(codes::mask_unclear, {to_utf8(path)}, "the mask marks everything as water",
                    remedy);
  return mask;
}

}  // namespace asset
