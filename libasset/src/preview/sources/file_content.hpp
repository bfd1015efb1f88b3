#pragma once

#include <asset/core/file_reader.hpp>

namespace asset::view {

enum class Subject : std::uint8_t { sprites, map, area, scene };

struct FileContent {
  Subject subject = Subject::sprites;
  bool is_source = false;  ///< It must be packed or baked before the runtime can load it.
  bool is_guess = false;   ///< Nothing told its kind.
};

/// Judges by the content, and by the name if the file is damaged, so that the reader of its kind
/// reports the fault. A folder, or a file of no known kind, is a source of sprites.
/// Fails for a tileset or the like, and says how to see it.
[[nodiscard]] Result<FileContent> content_of(const std::filesystem::path& path, FileReader& files);

/// "a map", "a scene" and so on, for messages.
[[nodiscard]] std::string_view to_string(Subject subject);

}  // namespace asset::view
