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

  /// By their extensions.
  [[nodiscard]] std::vector<FoundFile> files_of(std::initializer_list<InfinityKind> kinds) const;
  [[nodiscard]] std::vector<FoundFile> files_of(InfinityKind kind) const {
    return files_of({kind});
  }

  /// The PVRZ files whose names are those of no tileset's pages, and that no MOS or BAM names.
  [[nodiscard]] std::vector<FoundFile> lone_textures() const;
  /// The PNG files, without those that hold another's extra tiles or a BAM's frames.
  [[nodiscard]] std::vector<FoundFile> area_pictures() const;

  /// `options`, with the WED and the page folders of `tis`. Its own folder comes first, and one
  /// with another TIS of its name never counts. A WED is its namesake, or else the only one that
  /// names it.
  [[nodiscard]] SourceOptions options_for(const std::filesystem::path& tis,
                                          SourceOptions options) const;

  /// `options`, with the folders that hold the pages of a MOS or BAM which are not beside it. A
  /// page that several folders have counts in none.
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
