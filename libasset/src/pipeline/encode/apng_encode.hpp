#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <cstdint>

#include "pipeline/job/workers.hpp"

namespace asset {

/// Writes an animated PNG a frame at a time, storing of each only the rectangle that changed.
class ApngEncoder {
 public:
  explicit ApngEncoder(const Workers& workers) : workers_(workers) {}

  /// Takes straight alpha. Requires frames of one size, and a duration of at most 65,535 seconds.
  void add(Image frame, std::int64_t duration_us);
  /// Requires a frame. With `plays` 0 the animation never ends.
  [[nodiscard]] Bytes finish(std::uint32_t plays) const;

 private:
  const Workers& workers_;
  Image previous_;
  Bytes chunks_;
  std::uint32_t frames_ = 0;
  std::uint32_t sequence_ = 0;
};

}  // namespace asset
