#pragma once

#include <string_view>

#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"
#include "sprite/manifest.hpp"

namespace asset {

struct PageFile {
  Bytes bytes;
  /// The checksum of a PNG's pixels, or of another format's bytes, since lossy decoders differ.
  std::uint32_t crc32 = 0;
  bool drops_hidden_color = false;
};

/// With its dot.
[[nodiscard]] std::string_view extension_of(PageFormat format);

[[nodiscard]] Image whole_page(const RowSource& page);

[[nodiscard]] Result<std::vector<PageFile>> encode_page_files(std::span<const RowSource> pages,
                                                              const PackSettings& settings,
                                                              Job& job);

}  // namespace asset
