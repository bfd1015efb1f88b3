#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/infinity/convert/area_index.hpp"

namespace asset {

/// The Infinity Engine files below a folder that a command was given.
class ModFolder : public AreaIndex {
 public:
  /// Files below `output`, which may be empty, are passed over unless that is `folder` itself.
  ModFolder(std::filesystem::path folder, const std::filesystem::path& output, Job& job);

  /// Selects by extension. Packed files count as TIS and MOS files.
  [[nodiscard]] std::vector<FoundFile> files_of(std::initializer_list<InfinityKind> kinds) const;
  [[nodiscard]] std::vector<FoundFile> files_of(InfinityKind kind) const {
    return files_of({kind});
  }
  /// Of a packed file and its unpacked namesake beside it, keeps only one: the unpacked one, unless
  /// that is a PVRZ tileset and `wants_palette`.
  void drop_twins(std::vector<FoundFile>& files, bool wants_palette) const;

  /// Returns the PVRZ files that are not pages of any tileset, MOS or BAM.
  [[nodiscard]] std::vector<FoundFile> lone_textures() const;
  /// Returns the PNG files, except sheets of extra tiles or BAM frames.
  [[nodiscard]] std::vector<FoundFile> area_pictures() const;
  /// Returns the graphics that are the same in every game: PLT files, and the bitmaps of areas.
  [[nodiscard]] std::vector<FoundFile> portable_graphics() const;

  [[nodiscard]] std::filesystem::path place_of_copy(const std::filesystem::path& file,
                                                    const std::filesystem::path& output) const {
    return output / file.lexically_relative(folder_);
  }
  /// Adds one of this folder's files at the same place below `output`.
  [[nodiscard]] Result<void> add_copy(const std::filesystem::path& file,
                                      const std::filesystem::path& output,
                                      OutputSet& outputs) const;

 private:
  std::filesystem::path folder_;
  Job& job_;
};

}  // namespace asset
