#pragma once

#include <asset/anim/machine.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace asset {

/// A step is one event tried in one situation. The default limit is reached in under a second.
inline constexpr std::int64_t default_explored_steps = 2'000'000;
inline constexpr std::int64_t max_explored_steps = 2'000'000'000;

struct MachineVerdict {
  struct Fault {
    Code code;
    std::uint32_t line;
    std::optional<std::string> script;  ///< The shortest script that reproduces it, if any.
  };
  std::vector<Fault> faults;  ///< With none, the machine is proved.
  std::size_t situations = 0;
};

/// Explores a machine on `clips`, which are sorted by name, and writes each fault to `log`.
MachineVerdict check_machine(const Machine& machine, std::vector<Clip> clips,
                             std::string_view clip_prefix, std::int64_t max_steps, LogSink& log);

}  // namespace asset
