#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/base/read/folder_search.hpp"
#include "pipeline/infinity/tileset/source.hpp"

namespace asset {

/// The Infinity Engine files below a folder. Mods often keep tilesets, pages and WEDs in folders of
/// their own, and several versions of one area, so this finds what belongs together.
class ModFolder {
 public:
  /// Files below `output`, which may be empty, are passed over unless that is `folder` itself.
  ModFolder(std::filesystem::path folder, const std::filesystem::path& output, Job& job);

  /// Selects by extension.
  [[nodiscard]] std::vector<FoundFile> files_of(std::initializer_list<InfinityKind> kinds) const;
  [[nodiscard]] std::vector<FoundFile> files_of(InfinityKind kind) const {
    return files_of({kind});
  }

  /// Returns the PVRZ files that are not pages of any tileset, MOS or BAM.
  [[nodiscard]] std::vector<FoundFile> lone_textures() const;
  /// Returns the PNG files, except sheets of extra tiles or BAM frames.
  [[nodiscard]] std::vector<FoundFile> area_pictures() const;

  /// Adds the WED and the page folders of `tis` to `options`. Its own folder comes first, and a
  /// folder with another TIS of the same name is ignored. The WED is the one of the same name, or
  /// else the only one that refers to it.
  [[nodiscard]] SourceOptions options_for(const std::filesystem::path& tis,
                                          SourceOptions options) const;

  /// Adds the folders that hold the pages of a MOS or BAM to `options`. A page that is in several
  /// folders is ambiguous, and ignored.
  [[nodiscard]] SourceOptions page_options_for(const std::filesystem::path& file,
                                               SourceOptions options) const;

  [[nodiscard]] std::filesystem::path place_of_copy(const std::filesystem::path& file,
                                                    const std::filesystem::path& output) const {
    return output / file.lexically_relative(folder_);
  }
  /// Adds one of this folder's files at the same place below `output`.
  [[nodiscard]] Result<void> add_copy(const std::filesystem::path& file,
                                      const std::filesystem::path& output,
                                      OutputSet& outputs) const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> named(const std::string& lower_case_name) const;

  std::filesystem::path folder_;
  Job& job_;
  std::multimap<std::string, FoundFile> by_lower_case_name_;
  std::multimap<std::string, std::filesystem::path> weds_by_tileset_;
};

}  // namespace asset
