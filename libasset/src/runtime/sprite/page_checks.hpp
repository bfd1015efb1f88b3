#pragma once

// What `read_page` shares with the tools, which read more formats.

#include <asset/sprite/atlas.hpp>

namespace asset {

/// Whether it is a WebP or JPEG file, whose `crc32` is that of its bytes.
[[nodiscard]] bool is_web_page(const Page& page);

[[nodiscard]] Result<void> check_page_size(const Page& page, Size found,
                                           const std::filesystem::path& manifest);

}  // namespace asset
