#pragma once

// A tileset as one picture, and back. With a WED, the tiles that the picture does not show go into
// a second one beside it, NAME-extra.png, in the order of their numbers.

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/picture/decode/picture_window.hpp"

namespace asset {

[[nodiscard]] Result<Converted> add_area_picture(const Tiles& tiles, const TileLayout& given,
                                                 Effort effort, const std::filesystem::path& path,
                                                 OutputSet& outputs, Job& job);

/// Cuts `picture`, which came from `input`, into a tileset.
[[nodiscard]] Result<Converted> add_tileset_from_picture(PictureWindow picture,
                                                         const std::filesystem::path& input,
                                                         const std::filesystem::path& path,
                                                         const Conversion& conversion,
                                                         OutputSet& outputs, Job& job);

}  // namespace asset
