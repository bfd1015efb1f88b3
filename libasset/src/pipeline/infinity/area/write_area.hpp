#pragma once

#include "pipeline/infinity/area/area_draft.hpp"
#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

/// Adds the files of one area to a folder, and lists them.
class AreaWriter {
 public:
  /// `wed` is the day version's. The arguments must outlive this object.
  AreaWriter(const std::filesystem::path& wed, const Conversion& conversion, OutputSet& outputs,
             Job& job)
      : wed_(wed), conversion_(conversion), outputs_(outputs), job_(job) {}

  /// Returns the path of the file whose name is the area's and `ending`, such as `N.WED`.
  [[nodiscard]] std::filesystem::path path_of(std::string_view ending) const;

  /// Adds the tileset and the WED. `suffix` is `N` for the night version. A stored tileset that
  /// needs no change is copied.
  [[nodiscard]] Result<void> add_version(const AreaDraft& area, std::string_view suffix);
  /// Adds a MOS V1, which loads in every game and needs no shared page.
  [[nodiscard]] Result<void> add_minimap(const AreaDraft& area, std::string_view suffix);
  [[nodiscard]] Result<void> add_file(const std::filesystem::path& path, const Bytes& bytes);
  /// Copies a file and its pages into the folder, unless it is there already.
  [[nodiscard]] Result<void> add_copy(const std::filesystem::path& file);
  /// Removes the night version that an earlier run wrote.
  void retire_night();

  [[nodiscard]] const std::vector<Converted>& encoded() const { return encoded_; }
  /// The files that are not among `encoded`.
  [[nodiscard]] const std::vector<std::filesystem::path>& others() const { return others_; }

 private:
  [[nodiscard]] std::filesystem::path in_folder(const std::filesystem::path& name) const;
  /// Adds the tileset, and returns the cells that go with it.
  [[nodiscard]] Result<infinity::WedOverlay> add_tiles(const AreaDraft& area,
                                                       const std::filesystem::path& tis);

  const std::filesystem::path& wed_;
  const Conversion& conversion_;
  OutputSet& outputs_;
  Job& job_;
  PageSeries mos_pages_;
  std::vector<Converted> encoded_;
  std::vector<std::filesystem::path> others_;
};

}  // namespace asset
