#pragma once

#include <asset/image/image.hpp>
#include <filesystem>

#include "sprite/manifest.hpp"

namespace asset {

/// As `read_page`, and WebP and JPEG too.
[[nodiscard]] Result<Image> read_page_file(const Page& page, const std::filesystem::path& manifest,
                                           const LoadOptions& options);

}  // namespace asset
