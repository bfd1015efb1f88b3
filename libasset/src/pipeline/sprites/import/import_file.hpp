#pragma once

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

/// Reads a file of any format, recognised by its content. The frames go to `sink` and warnings to
/// `log`. Diagnostics name the file.
[[nodiscard]] Result<ImportedArt> import_file(const ImportSource& source, const FrameSink& sink,
                                              LogSink& log);

/// Whether `import_file` would take a file with this content.
[[nodiscard]] bool is_importable_json(JsonValue root);

}  // namespace asset::sprite_import
