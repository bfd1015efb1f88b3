#pragma once

// What GIF and APNG share: each frame is a patch that is drawn over the earlier frames.

#include <asset/image/image.hpp>

namespace asset {

/// What happens to a patch's area after its frame has been shown.
enum class Disposal : std::uint8_t { keep, background, previous };

struct Patch {
  const Image& pixels;
  Point at;
  bool blends;  ///< Otherwise it replaces.
  Disposal disposal;
};

class AnimationCanvas {
 public:
  AnimationCanvas(Size size, Rgba background)
      : pixels_(size, background), background_(background) {}

  /// Returns the frame, and then disposes of the patch.
  [[nodiscard]] Image show(const Patch& patch);

 private:
  Image pixels_;
  Rgba background_;
};

}  // namespace asset
