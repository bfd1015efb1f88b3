#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/image/texture_data.hpp>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

struct Ktx2Options {
  bool srgb = true;  ///< Otherwise the texels are data, such as normals.
  bool zstd = false;
  Effort effort = Effort::normal;
};

/// Requires a block format, and levels that fit their sizes.
[[nodiscard]] Bytes encode_ktx2(const TextureData& texture, const Ktx2Options& options);

}  // namespace asset
