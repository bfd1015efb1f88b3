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

}  // namespace asset
