#pragma once

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

/// Reads a file of any format, recognised by its content. The frames go to `sink` and warnings to
/// `log`. Diagnostics name the file.
[[nodiscard]] Result<ImportedArt> import_file(const ImportSource& source, const FrameSink& sink,
                                              LogSink& log);

/// Whether `import_file` would take a file with this content.
[[nodiscard]] bool is_importable_json(JsonValue root);

/// Parses a recipe or a sprite sheet. Only Aseprite's sheets may have line breaks and tabs within
/// quotes, since it does not escape them in user data.
[[nodiscard]] Result<JsonDocument> parse_sprite_json(std::span<const std::byte> bytes,
                                                     const std::string& file);

}  // namespace asset::sprite_import
