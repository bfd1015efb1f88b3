#pragma once

#include <asset/sprite/atlas.hpp>

namespace asset {

/// An atlas that needs no file, with one font, `FontId{0}`: printable ASCII in white, 6 px per
/// character and 10 px per line.
[[nodiscard]] LoadedAtlas label_font();

}  // namespace asset
