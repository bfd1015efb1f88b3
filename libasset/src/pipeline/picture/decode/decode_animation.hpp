#pragma once

// GIF, APNG and WebP, decoded one frame at a time.

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <functional>
#include <span>

namespace asset {

struct AnimationFrame {
  Image pixels;                  ///< The whole canvas, as a viewer shows it.
  std::int64_t duration_us = 0;  ///< 0 if the file states none.
};

/// Borrows the bytes of its file. Diagnostics name no file.
struct Animation {
  Size size;
  std::int64_t frame_count = 0;  ///< At least 1.
  std::uint32_t passes = 0;      ///< 0 never ends.
  /// Call it at most `frame_count` times, and not again after a failure.
  std::function<Result<AnimationFrame>()> next_frame{};
  std::vector<Diagnostic> warnings{};
};

[[nodiscard]] Result<Animation> open_gif(std::span<const std::byte> bytes);
[[nodiscard]] Result<Animation> open_webp(std::span<const std::byte> bytes);
/// Requires `is_apng`.
[[nodiscard]] Result<Animation> open_apng(std::span<const std::byte> bytes);
/// Whether this is a PNG of several frames.
[[nodiscard]] bool is_apng(std::span<const std::byte> bytes);

}  // namespace asset
