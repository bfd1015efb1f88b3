#pragma once

#include <asset/image/texture_data.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

namespace asset {

enum class PageFormat : std::uint8_t {
  png,
  png8,
  webp,
  jpg,
  bc1,
  bc3,
  bc7,
  astc,
  astc5x5,
  astc6x6,
  astc8x8,
  astc10x10,
  astc12x12,
};

/// The name for `--format`, and in a manifest.
[[nodiscard]] std::string_view to_string(PageFormat format);
/// Names with commas between them.
[[nodiscard]] Result<std::vector<PageFormat>> parse_page_formats(std::string_view text);

/// Empty unless the pages are KTX2 files.
[[nodiscard]] inline std::optional<TextureFormat> block_format_of(PageFormat format) {
  return find_block_format(to_string(format));
}

}  // namespace asset
