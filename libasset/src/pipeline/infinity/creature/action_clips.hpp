#pragma once

#include <asset/core/result.hpp>
#include <asset/sprite/clip.hpp>
#include <map>

#include "pipeline/infinity/creature/creature_types.hpp"

namespace asset {

/// The names of clips, by the name of their action.
using ClipChoices = std::map<std::string_view, std::string>;

/// Returns a clip for each action of `type`: the chosen one, else the one that is named for it,
/// else a stand-in. Warns of stand-ins, and of clips that are left out. Diagnostics name no file.
[[nodiscard]] Result<std::map<std::string_view, Clip>> clips_for_actions(
    std::span<const Clip> clips, const CreatureType& type, const ClipChoices& choices,
    LogSink& log);

}  // namespace asset
