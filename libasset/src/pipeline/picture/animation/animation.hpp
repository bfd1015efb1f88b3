#pragma once

#include <algorithm>
#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "pipeline/base/job/workers.hpp"

namespace asset {

enum class AnimationFormat : std::uint8_t { apng, gif };

/// `extension` is in lower case, with its dot.
[[nodiscard]] std::optional<AnimationFormat> animation_format(std::string_view extension);

/// Writes an animated file a frame at a time.
class AnimationEncoder {
 public:
  virtual ~AnimationEncoder() = default;

  /// Takes straight alpha. Requires frames of one size, and a duration of at most 65,535 seconds.
  virtual void add(Image frame, std::int64_t duration_us) = 0;
  /// Requires at least one frame, and must be the last call. With `plays` 0 the animation never
  /// ends.
  [[nodiscard]] virtual Bytes finish(std::uint32_t plays) = 0;
};

/// Refuses frames of a size that the format cannot hold. `workers` must outlive the encoder.
[[nodiscard]] Result<std::unique_ptr<AnimationEncoder>> make_animation_encoder(
    AnimationFormat format, Size size, const Workers& workers);

}  // namespace asset
