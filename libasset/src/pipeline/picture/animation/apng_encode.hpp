#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <cstdint>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/picture/animation/animation.hpp"

namespace asset {

/// Writes an animated PNG a frame at a time, storing of each only the rectangle that changed.
class ApngEncoder final : public AnimationEncoder {
 public:
  explicit ApngEncoder(const Workers& workers) : workers_(workers) {}

  void add(Image frame, std::int64_t duration_us) override;
  [[nodiscard]] Bytes finish(std::uint32_t plays) override;

 private:
  const Workers& workers_;
  Image previous_;
  Bytes chunks_;
  std::uint32_t frames_ = 0;
  std::uint32_t sequence_ = 0;
};

}  // namespace asset
