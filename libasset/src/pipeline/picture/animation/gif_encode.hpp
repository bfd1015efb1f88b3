#pragma once

#include "pipeline/picture/animation/animation.hpp"

struct GifFileType;

namespace asset {

/// Stores only the pixels that each frame changes, with a palette of up to 255 colours for them.
/// Alpha below 128 becomes transparent, and the rest opaque.
///
/// Each frame ends on the hundredth of a second nearest to its true end, so that rounding never
/// adds up. Players stretch a delay under two hundredths to ten, so such a frame is left out and
/// the next one takes its time; the last is held for two.
class GifEncoder final : public AnimationEncoder {
 public:
  static constexpr std::int32_t max_side_px = UINT16_MAX;

  /// giflib does not check all its writes, so a failed one is recorded here.
  struct Output {
    Bytes bytes;
    bool failed = false;
  };

  explicit GifEncoder(Size size);

  void add(Image frame, std::int64_t duration_us) override;
  /// More than 65,536 plays count as that many.
  [[nodiscard]] Bytes finish(std::uint32_t plays) override;

 private:
  [[nodiscard]] std::int64_t pending_cs() const;
  void write_pending(const Image& next, std::int64_t delay_cs);

  Output output_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
  std::ptrdiff_t header_bytes_ = 0;
  Image first_;
  Image canvas_;  ///< What the written frames leave on the screen, but in their true colours.
  /// A frame is written when the next is known, since it must clear what the next lacks.
  Image pending_;
  std::int64_t added_us_ = 0;
  std::int64_t written_cs_ = 0;
};

}  // namespace asset
