#pragma once

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/creature/action_clips.hpp"

namespace asset {

struct MadeCreature {
  std::filesystem::path ini;
  std::vector<Converted> files{};
  std::map<std::string_view, std::string> clips{};  ///< By action.
};

/// Writes the BAM files of a creature, which share one palette, and its INI file. Their names start
/// with `output`.
[[nodiscard]] Result<MadeCreature> make_creature(const std::filesystem::path& atlas,
                                                 const std::filesystem::path& output,
                                                 const CreatureType& type,
                                                 const ClipChoices& choices,
                                                 const Conversion& conversion, Job& job);

}  // namespace asset
