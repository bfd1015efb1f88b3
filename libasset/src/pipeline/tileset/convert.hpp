#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/tileset/conversion.hpp"

namespace asset {

/// A TIS, a lone PVRZ or a picture to whichever of these the extension of `output` names.
[[nodiscard]] Result<Converted> convert_file(const std::filesystem::path& input,
                                             const std::filesystem::path& output,
                                             const Conversion& conversion, Job& job);

struct ConvertedFolder {
  std::vector<Converted> done;
  std::vector<std::filesystem::path> failed;
};

/// Every TIS below `input` to the same place below `output`, with its WED. `to_png` takes lone PVRZ
/// files too; otherwise a folder without tilesets has its pictures made into some. A bad file is
/// reported to the job's log, and the rest go on.
[[nodiscard]] Result<ConvertedFolder> convert_folder(const std::filesystem::path& input,
                                                     const std::filesystem::path& output,
                                                     const Conversion& conversion, bool to_png,
                                                     Job& job);

}  // namespace asset
