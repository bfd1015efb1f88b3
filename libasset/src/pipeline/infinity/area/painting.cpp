#include "pipeline/infinity/area/painting.hpp"

#include <algorithm>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/area/codes.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

bool is_bright(Rgba pixel) { return std::max({pixel.r, pixel.g, pixel.b}) >= 128; }

// A mask of white on black may have transparent parts too, such as a render's background.
bool is_painted_layer(const Image& mask) {
  bool has_white = false, has_black = false, has_color = false;
  for (const Rgba pixel : mask.pixels()) {
    if (is_hole(pixel)) continue;
    has_color = has_color || pixel.r != pixel.g || pixel.g != pixel.b;
    (is_bright(pixel) ? has_white : has_black) = true;
  }
  return has_holes(mask) && (has_color || !has_white || !has_black);
}

}  // namespace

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
  const bool is_layer = is_painted_layer(mask.pixels);
  std::int64_t wet = 0;
  for (Rgba& pixel : mask.pixels.pixels()) {
    const bool is_water = !is_hole(pixel) && (is_layer || is_bright(pixel));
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
