#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

inline constexpr std::int32_t largest_webp_side = 16383;

/// A `quality` of 100 is lossless. Alpha is always exact. Below 100, the colour under transparent
/// pixels is given up unless `keeps_hidden_color`.
[[nodiscard]] Result<Bytes> encode_webp(const Image& image, int quality, Effort effort,
                                        bool keeps_hidden_color);

}  // namespace asset
