#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include "pipeline/infinity/convert/folder_names.hpp"
#include "pipeline/infinity/tileset/source.hpp"

namespace asset {

/// Says which of a mod's files belong together. Mods keep tilesets, pages and WEDs in folders of
/// their own, and often have several versions of one area.
class AreaIndex {
 public:
  using Reader = std::function<Result<Bytes>(const std::filesystem::path&)>;

  /// Reads every WED at once, and other files when it needs them.
  AreaIndex(std::vector<FoundFile> files, Reader read);
  /// Of the folder of one file, and the folders near it that are named for files of areas, such as
  /// `../wed`. It looks above the file's folder only if that has such a name too.
  [[nodiscard]] static AreaIndex around(const std::filesystem::path& file);

  /// In the order of their relative paths.
  [[nodiscard]] const std::vector<FoundFile>& files() const { return files_; }
  /// Ignores letter case. A packed file also has the name that it gets by unpacking.
  [[nodiscard]] std::vector<FoundFile> named(std::string_view file_name) const;

  /// Returns the WEDs that use a tileset as their base. The first is its layout: one of its name,
  /// or else one that names it. Fails if two that differ suit it equally well.
  [[nodiscard]] Result<std::vector<FoundFile>> weds_of(const FoundFile& tileset) const;

  /// Adds the WEDs of a tileset or an area's picture, and the folders of its pages and liquids.
  [[nodiscard]] Result<SourceOptions> options_for(const FoundFile& tileset,
                                                  SourceOptions options) const;
  /// Adds the folders of the pages of a MOS or BAM.
  [[nodiscard]] Result<SourceOptions> page_options_for(const FoundFile& file,
                                                       SourceOptions options) const;
  /// Adds the folders of all files of the area that has this WED or tileset, by day and by night.
  [[nodiscard]] Result<SourceOptions> area_options_for(const std::filesystem::path& given,
                                                       SourceOptions options) const;
  /// Whether the name of this area's night version is another area's, as BARN is for BAR. Only
  /// an area of its own has a search map.
  [[nodiscard]] bool is_night_name_taken(std::string_view area) const;

 private:
  struct WedFacts {
    std::string tileset{};  // In lower case. Empty when the WED is damaged.
    std::vector<std::string> liquids{};
    std::uint32_t tiles_needed = 0;
    std::uint32_t layout_crc32 = 0;
  };

  [[nodiscard]] std::vector<FoundFile> versions_of(const FoundFile& tileset) const;
  [[nodiscard]] std::vector<FoundFile> weds_naming(const FoundFile& tileset) const;
  [[nodiscard]] std::vector<FoundFile> nearest_weds(const FoundFile& tileset) const;
  /// Adds the folder of the candidate that suits `owner` best, and returns that, if there is one.
  [[nodiscard]] Result<std::optional<FoundFile>> add_folder_of(const FoundFile& owner,
                                                               std::optional<Edition> edition,
                                                               std::vector<FoundFile> candidates,
                                                               SourceOptions& options) const;

  std::vector<FoundFile> files_;
  Reader read_;
  std::multimap<std::string, std::size_t> by_name_;
  std::multimap<std::string, std::size_t> weds_by_tileset_;
  std::map<std::filesystem::path, WedFacts> weds_;
};

/// Whether the file is a TIS of the PVRZ kind, by its header.
[[nodiscard]] bool is_paged_tileset(const std::filesystem::path& file);

}  // namespace asset
