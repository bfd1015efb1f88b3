#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "pipeline/infinity/convert/mod_folder.hpp"
#include "pipeline/infinity/tileset/write_tileset.hpp"

namespace asset {

/// Writes the WEDs of a converted folder. That happens last, because the versions of a tileset may
/// share a WED, and new liquid masks may change it for only some of them.
class FolderWeds {
 public:
  FolderWeds(const ModFolder& mod, const std::filesystem::path& output)
      : mod_(mod), output_(output) {}

  /// Notes the WEDs in `source` as those of the tileset that is written to `target`.
  void note_tileset(const std::filesystem::path& target, const SourceOptions& source);

  /// Adds every WED of the folder, and sets `wed` in those of `done` whose WED changed. Returns
  /// the files that were added.
  [[nodiscard]] Result<std::vector<std::filesystem::path>> add_all(std::span<Converted> done,
                                                                   OutputSet& outputs, Job& job);

 private:
  [[nodiscard]] Result<void> add_used(const std::filesystem::path& wed,
                                      std::span<Converted* const> users, OutputSet& outputs,
                                      Job& job);
  [[nodiscard]] Result<void> add_unused(const std::filesystem::path& wed, OutputSet& outputs,
                                        Job& job);

  const ModFolder& mod_;
  const std::filesystem::path& output_;
  std::map<std::filesystem::path, std::vector<std::filesystem::path>> targets_by_wed_;
  std::map<std::filesystem::path, std::filesystem::path> layout_by_target_;
  std::vector<std::filesystem::path> added_;
};

}  // namespace asset
