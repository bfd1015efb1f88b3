#pragma once

#include "cli/tool.hpp"

namespace asset::view {

[[nodiscard]] cli::Command area_command();
[[nodiscard]] cli::Command atlas_command();
[[nodiscard]] cli::Command clip_command();
[[nodiscard]] cli::Command map_command();
[[nodiscard]] cli::Command play_command();
[[nodiscard]] cli::Command scene_command();
[[nodiscard]] cli::Command show_command();
[[nodiscard]] cli::Command trace_command();

enum class WithoutWindow : std::uint8_t { fail, describe };
/// Takes the arguments of `play`.
[[nodiscard]] Result<cli::Outcome> play_file(const cli::Arguments& arguments,
                                             WithoutWindow without_window, Job& job);

}  // namespace asset::view
