// GIF, APNG and WebP. A file of one frame is a still image.

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/decode/decode_animation.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/nine_patch.hpp"

namespace asset::sprite_import {

bool is_animation(const Import& import) {
  const ImageFormat format = image_format(import.bytes);
  return format == ImageFormat::gif || format == ImageFormat::webp || is_apng(import.bytes);
}

Result<void> import_animation(Import& import) {
  const ImageFormat format = image_format(import.bytes);
  const auto open = format == ImageFormat::gif    ? open_gif
                    : format == ImageFormat::webp ? open_webp
                                                  : open_apng;
  ASSET_TRY(const Animation animation, open(import.bytes));
  for (const Diagnostic& warning : animation.warnings) import.log.write(warning);
  if (animation.frame_count == 1) return import_still_image(import);
  ASSET_CHECK(
      import.check_room(animation.frame_count, animation.frame_count * animation.size.area()));
  std::vector<ClipFrame> shown;
  while (std::ssize(shown) < animation.frame_count) {
    ASSET_TRY(AnimationFrame decoded, animation.next_frame());
    ImportedFrame frame = ImportedFrame::whole(concat(shown.size()), std::move(decoded.pixels));
    frame.duration_us = decoded.duration_us;
    ASSET_TRY(const FrameId id, import.add_frame(std::move(frame)));
    shown.push_back({id, decoded.duration_us});
  }
  import.add_clip(clip_of("", std::move(shown), animation.passes));
  return {};
}

Result<void> import_still_image(Import& import) {
  ASSET_TRY(Image image, decode_image(import.bytes));
  ASSET_TRY(ImportedFrame frame, import.options.is_nine_patch
                                     ? cut_nine_patch(image, import.log)
                                     : ImportedFrame::whole("", std::move(image)));
  frame.may_join_by_name = true;
  ASSET_CHECK(import.add_frame(std::move(frame)));
  return {};
}

}  // namespace asset::sprite_import
