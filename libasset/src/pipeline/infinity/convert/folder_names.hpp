#pragma once

// Mods sort an area's files into folders by kind (`tis`, `wed`) and by version (`alt`, `ee`). These
// functions read those names.

#include <optional>
#include <string_view>
#include <vector>

#include "pipeline/base/read/folder_search.hpp"

namespace asset {

enum class Edition : std::uint8_t { classic, enhanced };

/// Whether a folder's name says that it holds files of areas, as `PVRZ` and `tis_bg2` do.
[[nodiscard]] bool is_area_folder_name(std::string_view name);

/// The edition that the folders of the file's relative path name.
[[nodiscard]] std::optional<Edition> edition_named_by(const FoundFile& file);

/// Returns the candidates whose folder suits `file` best: its own folder, or else the one that
/// shares most words with it, is for the same edition, and has no further words. Several are
/// returned when the names do not decide. `edition` counts when the file's folder names none.
[[nodiscard]] std::vector<FoundFile> nearest_files(const FoundFile& file,
                                                   std::optional<Edition> edition,
                                                   std::vector<FoundFile> candidates);

[[nodiscard]] inline bool is_beside(const FoundFile& a, const FoundFile& b) {
  return a.path.parent_path() == b.path.parent_path();
}

}  // namespace asset
