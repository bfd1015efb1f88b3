#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <span>

namespace asset {

[[nodiscard]] Result<Image> decode_bmp(std::span<const std::byte> bytes);

}  // namespace asset
