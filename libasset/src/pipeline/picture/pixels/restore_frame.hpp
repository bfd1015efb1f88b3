#pragma once

#include <algorithm>
#include <asset/image/image.hpp>
#include <asset/sprite/frame.hpp>
#include <functional>
#include <span>

namespace asset {

/// Returns the pixels of the page with that number.
using PagePixels = std::function<const Image&(std::uint32_t)>;

/// What lies in the frame's `trimmed_rect`. Requires that its pieces lie on their pages.
[[nodiscard]] Image restore_texels(const Frame& frame, const PagePixels& page_at);
/// The same on its untrimmed canvas.
[[nodiscard]] Image restore_frame(const Frame& frame, const PagePixels& page_at);

[[nodiscard]] inline bool has_cut_frames(std::span<const Frame> frames) {
  return std::ranges::any_of(frames, [](const Frame& frame) { return !frame.pieces.empty(); });
}

}  // namespace asset
