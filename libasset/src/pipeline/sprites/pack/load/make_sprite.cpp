#include "pipeline/sprites/pack/load/make_sprite.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/pixels/codes.hpp"
#include "pipeline/sprites/pack/load/trim.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

// Uses a lower bound of the trimmed size, since resampling may fade out faint pixels and edges.
// Small results are left to the packer, which reports their exact size.
Result<void> check_enlargement(const Image& image, Size scaled, const PackSettings& settings) {
  constexpr std::int64_t cheap_pixels = 1 << 20;
  constexpr int lasting_alpha = 32;
  if (settings.scale < 1 || scaled.area() <= cheap_pixels) return {};
  Size min_size = scaled;
  if (settings.source.trim && settings.layout != PageLayout::grid) {
    const Rect bounds =
        alpha_bounds(image, std::max(lasting_alpha, settings.source.trim_threshold));
    const auto side = [&](std::int64_t used, std::int64_t from, std::int64_t to) {
      return static_cast<std::int32_t>(std::max<std::int64_t>(1, (used - 2) * to / from));
    };
    min_size = {side(bounds.width, image.width(), scaled.width),
                side(bounds.height, image.height(), scaled.height)};
  }
  const auto fits = [&](std::int32_t width, std::int32_t height) {
    return width <= settings.max_size.width && height <= settings.max_size.height;
  };
  if (fits(min_size.width, min_size.height) ||
      (settings.rotate && fits(min_size.height, min_size.width)))
    return {};
  return Error(codes::sprite_too_large, {},
               concat("at the scale ", settings.scale, " a sprite is at least ", min_size,
                      " px, but a page is at most ", settings.max_size));
}

// Returns the part of the canvas that trimming keeps, which is empty for a blank sprite.
Rect trimmed_bounds(const Frame& frame, const Image& pixels, const SourceSettings& settings) {
  const Rect canvas = rect_at({}, frame.size);
  const bool by_alpha = settings.trim_threshold > 1 || settings.trim_mode;
  Rect kept = by_alpha ? alpha_bounds(pixels, settings.trim_threshold) : used_bounds(pixels);
  if (kept.empty()) return {};
  const std::int32_t margin = settings.trim_margin;
  kept = {frame.offset.x + kept.x - margin, frame.offset.y + kept.y - margin,
          kept.width + 2 * margin, kept.height + 2 * margin};
  if (settings.trim_mode == TrimMode::x) kept = {kept.x, 0, kept.width, canvas.height};
  if (settings.trim_mode == TrimMode::y) kept = {0, kept.y, canvas.width, kept.height};
  return intersection(kept, canvas);
}

// Makes the canvas the visible part of the picture. The geometry keeps its place on the art.
void crop_canvas(Frame& frame, Image& pixels, const SourceSettings& settings) {
  pixels = on_canvas(std::move(pixels), std::exchange(frame.offset, {}), frame.size);
  const Rect kept = trimmed_bounds(frame, pixels, settings);
  pixels = kept.empty() ? Image({1, 1}) : crop(pixels, kept);
  const auto move = [&](float& x, float& y) {
    x -= static_cast<float>(kept.x);
    y -= static_cast<float>(kept.y);
  };
  if (frame.anchor) move(frame.anchor->x, frame.anchor->y);
  for (NamedPoint& named : frame.points) move(named.point.x, named.point.y);
  for (NamedBox& named : frame.boxes) move(named.box.x, named.box.y);
  frame.size = pixels.size();
}

bool crops(const SourceSettings& settings) {
  return settings.trim && settings.trim_mode == TrimMode::crop;
}

}  // namespace

Diagnostic invisible_image_warning(std::string file, bool by_color_key) {
  return {Severity::warning,
          codes::image_invisible,
          {std::move(file)},
          by_color_key ? "the image came out empty: the colour key removes every pixel"
                       : "the image came out empty: it has colour, but its alpha is 0 everywhere",
          by_color_key ? "correct the colour key" : "save it without an alpha channel"};
}

Result<SourceSprite> make_sprite(Image image, const PackSettings& settings) {
  SourceSprite sprite;
  sprite.source_size = image.size();
  if (settings.scale != 1) {
    ASSET_TRY(const Size size, scaled_size(image.size(), settings.scale));
    ASSET_CHECK(check_enlargement(image, size, settings));
    image = resample(image, size, settings.filter);
  }
  if (settings.alpha != AlphaMode::keep) clear_hidden_color(image.pixels());
  // Always trimmed here, to save memory; a sprite that must keep its margins gets them back later.
  const Rect used = used_bounds(image);
  sprite.frame.size = image.size();
  sprite.frame.offset = used.origin();
  sprite.pixels = used.empty()             ? Image({1, 1})
                  : used == image.bounds() ? std::move(image)
                                           : crop(image, used);
  sprite.blank = !has_visible_pixel(sprite.pixels);
  return sprite;
}

Result<SourceSprite> make_sprite(Frame frame, Image pixels, const PackSettings& settings) {
  if (crops(settings.source) && !frame.nine_slice) crop_canvas(frame, pixels, settings.source);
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

void settle_margins(const PackRecipe& recipe, std::span<SourceSprite> sprites) {
  for (SourceSprite& sprite : sprites) {
    const SourceSettings& settings = recipe.inputs[sprite.input].settings;
    Point& offset = sprite.frame.offset;
    // Engines stretch a nine-slice by its whole canvas, and read a grid sheet by whole cells.
    if (!settings.trim || sprite.frame.nine_slice || recipe.settings.layout == PageLayout::grid) {
      sprite.pixels =
          on_canvas(std::move(sprite.pixels), std::exchange(offset, {}), sprite.frame.size);
    } else if (settings.trim_threshold > 1 || settings.trim_mode || settings.trim_margin > 0) {
      const Rect kept = trimmed_bounds(sprite.frame, sprite.pixels, settings);
      sprite.blank = sprite.blank || kept.empty();
      const Rect shared = intersection(kept, rect_at(offset, sprite.pixels.size()));
      Image pixels(kept.empty() ? Size{1, 1} : kept.size());
      if (!kept.empty()) {
        copy_pixels(sprite.pixels,
                    rect_at({shared.x - offset.x, shared.y - offset.y}, shared.size()), pixels,
                    {shared.x - kept.x, shared.y - kept.y});
      }
      sprite.pixels = std::move(pixels);
      offset = kept.origin();
    }
  }
}

Image on_canvas(Image pixels, Point offset, Size canvas) {
  if (pixels.size() == canvas) return pixels;
  Image whole(canvas);
  copy_pixels(pixels, pixels.bounds(), whole, offset);
  return whole;
}

}  // namespace asset
