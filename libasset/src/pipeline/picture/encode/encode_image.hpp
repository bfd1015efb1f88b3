#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <cstdint>
#include <optional>
#include <string_view>

#include "pipeline/base/job/workers.hpp"

namespace asset {

enum class ImageFileFormat : std::uint8_t { png, jpeg, bmp, tga };

/// `extension` is in lower case, with its dot.
[[nodiscard]] std::optional<ImageFileFormat> image_file_format(std::string_view extension);

/// Refuses a size that is above the library's limits or the format's own. Call it before drawing.
[[nodiscard]] Result<Size> checked_picture_size(ImageFileFormat format, double width,
                                                double height);

/// Opaque, from straight alpha.
[[nodiscard]] Image over_white(Image image);

/// Takes straight alpha. JPEG has none, and shows the picture over white; at a quality above 90 it
/// keeps the colour of every pixel, and not of every four.
[[nodiscard]] Result<Bytes> encode_image_file(const Image& image, ImageFileFormat format,
                                              const Workers& workers, int jpeg_quality = 95);

}  // namespace asset
