#pragma once

// The parts of the JSON that TexturePacker and Aseprite have in common.

#include "pipeline/sprites/import/page_regions.hpp"

namespace asset::sprite_import {

/// Whether `atlaspack --export` wrote it, which adds keys for what the format lacks.
[[nodiscard]] bool is_own_export(JsonValue root);

/// Text, or a whole number as text. Empty when it is absent.
[[nodiscard]] std::string read_name(JsonValue value);

/// `{"x", "y", "w", "h"}`, where each key is needed.
[[nodiscard]] Rect read_packer_rect(JsonValue object);

/// A page as `about` describes it, with the regions of `frames`, which is a list or a hash.
[[nodiscard]] RegionPage read_packer_page(JsonValue about, JsonValue frames,
                                          const std::filesystem::path& file, Import& import);

}  // namespace asset::sprite_import
