#pragma once

#include <asset/sprite/atlas_data.hpp>

#include "pipeline/base/output/json_writer.hpp"

namespace asset::view {

/// What the runtime shows of an atlas, in the types that page/atlas.js declares. The web page only
/// draws this: the facings and the order of frames come from playing each clip.
[[nodiscard]] JsonObject describe_atlas(const LoadedAtlas& loaded,
                                        std::span<const Bytes> page_pngs);

}  // namespace asset::view
