#pragma once

#include <asset/image/image.hpp>
#include <filesystem>

#include "sprite/manifest.hpp"
#include "sprite/page_files.hpp"

namespace asset {

/// Returns `options` with the decoders of every format that the tools write.
[[nodiscard]] LoadOptions with_page_decoders(LoadOptions options);

/// Returns the pixels as a file holds them: the lossless PNG if there is one, else the first.
[[nodiscard]] Result<Image> read_best_image(const StatedImage& stated, const LoadOptions& options);

/// Reads the page's own image, or the companion of that name.
[[nodiscard]] Result<Image> read_page_file(const Page& page, const std::filesystem::path& manifest,
                                           const LoadOptions& options,
                                           std::string_view companion = {});

}  // namespace asset
