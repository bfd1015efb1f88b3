#pragma once

#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// Returns the index of the first of `formats` that the export's engine loads. Fails if it loads
/// none.
[[nodiscard]] Result<std::size_t> choose_page_format(const Exporter& exporter,
                                                     std::span<const PageFormat> formats,
                                                     std::int32_t mipmaps);

/// Whether Godot's export names KTX2 pages.
[[nodiscard]] bool gives_godot_blocks(const PackSettings& settings);

}  // namespace asset
