#pragma once

#include <asset/image/image.hpp>

namespace asset {

/// The pixels that `enlarge_opaque` reads past each edge of its result.
inline constexpr std::int32_t enlarge_margin_px = 2;

/// Catmull-Rom in 16-bit integers: the fast path for opaque tiles. Returns the picture without its
/// margin. Requires a factor of 2, 4 or 8.
[[nodiscard]] Image enlarge_opaque(const Image& surrounded, std::int32_t factor);

}  // namespace asset
