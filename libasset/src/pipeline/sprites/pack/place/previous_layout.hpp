#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/pack/place/merge.hpp"

namespace asset {

/// Where pieces lay in the atlas that is being replaced.
struct PreviousLayout {
  struct Claim {
    std::uint32_t piece = 0;
    std::uint32_t page = 0;
    Point at;  ///< Of its texels.
    bool turned = false;
  };
  std::vector<Size> pages;
  /// By priority: unchanged pieces come before changed ones.
  std::vector<Claim> claims;
};

/// Matches pieces by frame name. Empty when there is no manifest, and with a warning when it
/// cannot be read.
[[nodiscard]] PreviousLayout read_previous_layout(const std::filesystem::path& manifest,
                                                  std::span<const SourceSprite> sprites,
                                                  const Pieces& pieces, JobLog& log);

}  // namespace asset
