#pragma once

#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// One HTML file that holds the pages, and an inspector of every clip and frame. `manifest`
/// provides its title.
[[nodiscard]] Rendering render_web_page(LoadedAtlas loaded, const std::filesystem::path& manifest,
                                        Job& job);

}  // namespace asset::view
