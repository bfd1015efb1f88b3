#pragma once

#include <asset/draw/backend.hpp>

#include "sprite/page_files.hpp"

namespace asset {

/// Uploads the first of an image's files that the backend supports or that is decodable. A KTX2
/// file brings its own levels. A decoded image is premultiplied unless `is_premultiplied`, and gets
/// `mipmaps` more levels if the backend takes them.
[[nodiscard]] Result<Texture> load_page_texture(Backend& backend, const StatedImage& stated,
                                                bool is_premultiplied, std::int32_t mipmaps,
                                                const LoadOptions& options);

}  // namespace asset
