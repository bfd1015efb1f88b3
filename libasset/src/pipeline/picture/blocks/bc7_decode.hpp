#pragma once

#include <asset/image/image.hpp>
#include <cstddef>
#include <span>

namespace asset {

/// Requires 16 bytes for each 4 x 4 texels of `size`, whose sides are rounded up. Any bytes are
/// valid: a block of the reserved mode is transparent black.
[[nodiscard]] Image decode_bc7(std::span<const std::byte> blocks, Size size);

}  // namespace asset
