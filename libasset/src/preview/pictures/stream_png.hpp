#pragma once

#include <asset/image/image.hpp>
#include <functional>
#include <span>

#include "pipeline/base/job/job.hpp"

namespace asset::view {

/// Fills whole rows from `top` on. Several threads call it at once.
using RowPainter = std::function<Result<void>(std::int32_t top, std::span<Rgba> rows)>;

/// The PNG of a picture that is never held whole.
[[nodiscard]] Result<Bytes> stream_png(Size size, const RowPainter& paint, Job& job);

}  // namespace asset::view
