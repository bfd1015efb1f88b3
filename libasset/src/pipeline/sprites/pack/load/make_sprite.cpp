#include "pipeline/sprites/pack/load/make_sprite.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/sprites/pack/load/trim.hpp"

namespace asset {

Result<SourceSprite> make_sprite(Image image, const PackSettings& settings) {
  SourceSprite sprite;
  sprite.source_size = image.size();
  if (settings.scale != 1) {
    ASSET_TRY(const Size size, scaled_size(image.size(), settings.scale));
    image = resample(image, size, settings.filter);
  }
  if (settings.alpha != AlphaMode::keep) clear_hidden_color(image.pixels());
  // Always trimmed here, to hold little; a sprite that must keep its margins gets them back later.
  const Rect used = used_bounds(image);
  sprite.frame.size = image.size();
  sprite.frame.offset = used.origin();
  sprite.pixels = used.empty()             ? Image({1, 1})
                  : used == image.bounds() ? std::move(image)
                                           : crop(image, used);
  const auto pixels = sprite.pixels.pixels();
  sprite.blank = std::all_of(pixels.begin(), pixels.end(), [](Rgba pixel) { return pixel.a == 0; });
  return sprite;
}

Result<SourceSprite> make_sprite(Frame frame, Image pixels, const PackSettings& settings) {
  // Samples must fall where they would in the untrimmed picture.
  const bool resized = settings.scale != 1;
  if (resized) pixels = on_canvas(std::move(pixels), std::exchange(frame.offset, {}), frame.size);
  ASSET_TRY(SourceSprite sprite, make_sprite(std::move(pixels), settings));
  sprite.source_size = frame.size;
  if (resized) frame.size = sprite.frame.size;
  const Point trimmed = sprite.frame.offset;
  frame.offset = used_bounds(sprite.pixels).empty()
                     ? Point{}
                     : Point{frame.offset.x + trimmed.x, frame.offset.y + trimmed.y};
  sprite.frame = std::move(frame);
  return sprite;
}

Image on_canvas(Image pixels, Point offset, Size canvas) {
  if (pixels.size() == canvas) return pixels;
  Image whole(canvas);
  copy_pixels(pixels, pixels.bounds(), whole, offset);
  return whole;
}

}  // namespace asset
