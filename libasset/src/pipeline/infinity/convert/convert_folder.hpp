#pragma once

// Commands on a whole mod. In each, a bad file is reported to the job's log and the rest go on.

#include <filesystem>
#include <vector>

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/convert/export_tileset.hpp"

namespace asset {

template <class Made>
struct FolderResults {
  std::vector<Made> done;
  std::vector<std::filesystem::path> failed;
  // Only a conversion has these.
  std::vector<std::filesystem::path> weds;    ///< Copied, or changed for new liquid masks.
  std::vector<std::filesystem::path> copied;  ///< The other files that are the same in every game.
};

/// Converts every TIS, MOS and BAM below `input` to the same place below `output`, packed or not,
/// and copies the WEDs, the PLT files and the bitmaps of areas. `to_png` also takes lone PVRZ
/// files. Otherwise a folder with none of those has its pictures made into tilesets.
[[nodiscard]] Result<FolderResults<Converted>> convert_folder(const std::filesystem::path& input,
                                                              const std::filesystem::path& output,
                                                              const Conversion& conversion,
                                                              bool to_png, Job& job);

/// Exports one TIS or BAM into `folder`.
[[nodiscard]] Result<Exported> export_file(const std::filesystem::path& input,
                                           const std::filesystem::path& folder,
                                           const Conversion& conversion, std::int32_t piece_px,
                                           Job& job);

/// Exports every TIS and BAM below `input`, each into a folder of its name below `output`.
[[nodiscard]] Result<FolderResults<Exported>> export_folder(const std::filesystem::path& input,
                                                            const std::filesystem::path& output,
                                                            const Conversion& conversion,
                                                            std::int32_t piece_px, Job& job);

/// Copies each MOS V2 and BAM V2 among or below `inputs` into `output`, with its pages under new
/// numbers.
[[nodiscard]] Result<FolderResults<Converted>> renumber_pages(
    std::span<const std::filesystem::path> inputs, const std::filesystem::path& output,
    const Conversion& conversion, Job& job);

}  // namespace asset
