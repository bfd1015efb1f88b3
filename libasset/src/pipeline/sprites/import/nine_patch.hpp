#pragma once

// Android's and libGDX's `.9.png`: a picture inside a border of one pixel. Black guides on the top
// and left mark what stretches, and those on the bottom and right mark the content.

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

/// Judges by the name. `walk.9.png` beside `walk.8.png` or `walk.10.png` is only the next frame.
[[nodiscard]] bool is_nine_patch_file(const std::filesystem::path& path);

/// Returns the picture without its border, with the nine-slice and the box `content`.
[[nodiscard]] Result<ImportedFrame> cut_nine_patch(const Image& image, LogSink& log);

}  // namespace asset::sprite_import
