#pragma once

// What GIF and APNG share: each frame is a patch on what the frames before it left.

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

/// What becomes of a patch's area once its frame has been shown.
enum class Disposal : std::uint8_t { keep, background, previous };

struct Patch {
  const Image& pixels;
  Point at;
  bool blends;  ///< Otherwise it replaces.
  Disposal disposal;
  std::int64_t duration_us;
};

class AnimationCanvas {
 public:
  AnimationCanvas(Size size, Rgba background)
      : pixels_(size, background), background_(background) {}

  /// Adds the next frame, named by its number.
  [[nodiscard]] Result<void> show(const Patch& patch, Import& import);
  /// Adds the clip of all frames, named as the file.
  void add_clip(std::uint32_t passes, Import& import);

 private:
  Image pixels_;
  Rgba background_;
  std::vector<ClipFrame> shown_;
};

/// Refuses a size above the limits, or far above what a file of this length can fill.
[[nodiscard]] Result<void> check_canvas(Size size, std::size_t file_bytes);

[[nodiscard]] Error cut_short(std::string_view format, std::size_t file_bytes);

}  // namespace asset::sprite_import
