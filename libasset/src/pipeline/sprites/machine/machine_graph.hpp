#pragma once

#include <asset/anim/machine.hpp>
#include <string>

namespace asset {

/// The machine in Graphviz's DOT language: an arrow for each rule that names a state, and a dashed
/// one for what follows the end of a clip.
[[nodiscard]] std::string machine_graph(const Machine& machine);

}  // namespace asset
