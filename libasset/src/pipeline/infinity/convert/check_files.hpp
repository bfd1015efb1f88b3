#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

struct CheckedFiles {
  std::size_t files = 0;  ///< A file counts once with its pages, and a TIS with its WED.
  std::size_t defective = 0;
};

/// Reports every defect of these files, and of those below these folders, to the job's log.
[[nodiscard]] CheckedFiles check_infinity_files(std::span<const std::filesystem::path> inputs,
                                                const SourceOptions& options,
                                                std::optional<TargetGame> target, Job& job);

}  // namespace asset
