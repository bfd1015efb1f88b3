#pragma once

// A format is one file with these two functions, and a row in the table of import_file.cpp.

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

[[nodiscard]] bool is_animation(const Import& import);
[[nodiscard]] Result<void> import_animation(Import& import);
[[nodiscard]] Result<void> import_still_image(Import& import);

[[nodiscard]] bool is_aseprite(const Import& import);
[[nodiscard]] Result<void> import_aseprite(Import& import);

[[nodiscard]] bool is_aseprite_json(const Import& import);
[[nodiscard]] Result<void> import_aseprite_json(Import& import);

[[nodiscard]] bool is_bam(const Import& import);
[[nodiscard]] Result<void> import_bam(Import& import);

[[nodiscard]] bool is_flare_animation(const Import& import);
[[nodiscard]] Result<void> import_flare_animation(Import& import);

[[nodiscard]] bool is_font(const Import& import);
[[nodiscard]] Result<void> import_font(Import& import);

[[nodiscard]] bool is_libgdx(const Import& import);
[[nodiscard]] Result<void> import_libgdx(Import& import);

[[nodiscard]] bool is_own_atlas(const Import& import);
[[nodiscard]] Result<void> import_own_atlas(Import& import);

[[nodiscard]] bool is_packer_json(const Import& import);
[[nodiscard]] Result<void> import_packer_json(Import& import);

[[nodiscard]] bool is_starling(const Import& import);
[[nodiscard]] Result<void> import_starling(Import& import);

}  // namespace asset::sprite_import
