#include "pipeline/sprites/import/animation_canvas.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/sprites/import/codes.hpp"

namespace asset::sprite_import {
namespace {

// Straight alpha, rounded to the nearest.
Rgba laid_over(Rgba below, Rgba above) {
  if (above.a == 0) return below;
  if (above.a == 255 || below.a == 0) return above;
  const int upper = above.a * 255;
  const int lower = below.a * (255 - above.a);
  const int both = upper + lower;
  const auto mean = [&](int low, int high) {
    return static_cast<std::uint8_t>((low * lower + high * upper + both / 2) / both);
  };
  return {mean(below.r, above.r), mean(below.g, above.g), mean(below.b, above.b),
          static_cast<std::uint8_t>((both + 127) / 255)};
}

}  // namespace

Result<void> AnimationCanvas::show(const Patch& patch, Import& import) {
  const Rect area = intersection(rect_at(patch.at, patch.pixels.size()), pixels_.bounds());
  Image shown = pixels_;
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    for (std::int32_t x = area.x; x < area.right(); ++x) {
      const Rgba above = patch.pixels.at(x - patch.at.x, y - patch.at.y);
      Rgba& pixel = shown.at(x, y);
      pixel = patch.blends ? laid_over(pixel, above) : above;
      if (patch.disposal != Disposal::previous)
        pixels_.at(x, y) = patch.disposal == Disposal::keep ? pixel : background_;
    }
  }
  ImportedFrame frame = ImportedFrame::whole(concat(shown_.size()), std::move(shown));
  frame.duration_us = patch.duration_us;
  ASSET_TRY(const FrameId id, import.add_frame(std::move(frame)));
  shown_.push_back({id, patch.duration_us});
  return {};
}

void AnimationCanvas::add_clip(std::uint32_t passes, Import& import) {
  import.add_clip(clip_of("", std::move(shown_), passes));
}

Result<void> check_canvas(Size size, std::size_t file_bytes) {
  // More than either format can code in one byte, plus room for a canvas that stays empty.
  constexpr std::int64_t most_pixels_a_byte = 8 * 1032;
  constexpr std::int64_t free_pixels = 1 << 24;
  ASSET_CHECK(checked_image_size(size.width, size.height));
  if (size.area() <= static_cast<std::int64_t>(file_bytes) * most_pixels_a_byte + free_pixels)
    return {};
  return Error(codes::image_damaged, {},
               concat("a file of ", file_bytes, " bytes cannot hold frames of ", size, " px"));
}

Error cut_short(std::string_view format, std::size_t file_bytes) {
  return {codes::image_truncated,
          {.byte_offset = file_bytes},
          concat("the ", format, " ends after ", file_bytes, " bytes, before its frames do")};
}

}  // namespace asset::sprite_import
