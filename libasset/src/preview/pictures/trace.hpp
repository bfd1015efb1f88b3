#pragma once

#include "pipeline/sprites/machine/script.hpp"
#include "preview/pictures/rendering.hpp"

namespace asset::view {

struct TracedStep {
  std::string_view text;
  Animator after;
  std::vector<std::string_view> emitted;
};

/// The result borrows its arguments.
[[nodiscard]] Result<std::vector<TracedStep>> trace_script(std::span<const ScriptStep> script,
                                                           const BoundMachine& bound);

/// A strip with a cell for each step, or an animation of the whole script.
[[nodiscard]] Result<Rendering> render_script(std::span<const ScriptStep> script,
                                              const BoundMachine& bound, std::vector<Image> pages,
                                              bool guides, const Output& output, Job& job);

}  // namespace asset::view
