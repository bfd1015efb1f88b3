#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>

namespace asset {

enum class ResampleFilter : std::uint8_t {
  smooth,  ///< The mean of the covered area when reducing, and Catmull-Rom when enlarging.
  nearest,
};

/// Each side rounded to the nearest pixel, and at least 1. Fails above the limits for an image.
[[nodiscard]] Result<Size> scaled_size(Size size, double factor);

/// Straight alpha in and out. Colours are weighted by their alpha, so hidden colour never shows.
[[nodiscard]] Image resample(const Image& source, Size size, ResampleFilter filter);

}  // namespace asset
