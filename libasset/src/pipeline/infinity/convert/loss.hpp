#pragma once

#include <filesystem>

#include "pipeline/base/job/job.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"

namespace asset {

/// Adds what was lost in reading `input`, which the encoder cannot know. Warns of an empty result.
void complete_loss(Loss& loss, const std::filesystem::path& input, Job& job);

}  // namespace asset
