#pragma once

#include <vector>

#include "anim/machine_definition.hpp"

namespace asset {

/// What an atlas lacks for one state: its clip or its still frame, or markers.
[[nodiscard]] std::vector<Diagnostic> lacking_art(const MachineDefinition& machine, StateId id,
                                                  const Atlas& atlas, std::string_view clip_prefix);

/// States that can hand over to each other without time passing, the first again at the end.
/// Guards are taken to hold. Empty when there are none.
[[nodiscard]] std::vector<StateId> instant_cycle(const MachineDefinition& machine,
                                                 const Atlas& atlas, std::string_view clip_prefix);

/// `player` for `art/player.machine.json`.
[[nodiscard]] std::string machine_name_of(const std::filesystem::path& file);
/// The prefix that the atlas's recipe gave to the machine's file; empty if it gave none or several.
[[nodiscard]] std::string_view packed_clip_prefix(const MachineDefinition& machine,
                                                  const Atlas& atlas);

}  // namespace asset
