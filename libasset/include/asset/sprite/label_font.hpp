#pragma once

#include <asset/sprite/atlas.hpp>

namespace asset {

/// An atlas that needs no file, with one font, `FontId{0}`: printable ASCII in white, 6 px a
/// character and 10 px a line.
[[nodiscard]] LoadedAtlas label_font();

}  // namespace asset
