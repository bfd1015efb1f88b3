#include <asset/anim/animator.hpp>
#include <type_traits>

#include "anim/machine_run.hpp"

namespace asset {

static_assert(sizeof(Animator) == 48 && std::has_unique_object_representations_v<Animator>);

Animator::Animator(const BoundMachine& machine, Direction facing) noexcept
    : Animator(machine, definition_of(machine.machine()).start, {}, facing) {}

Animator::Animator(const BoundMachine& machine, StateId state, std::span<const FlagId> flags,
                   Direction facing) noexcept
    : player_(machine.atlas(), binding_of(machine).state(state).clip, facing),
      names_crc32_(definition_of(machine.machine()).names_crc32),
      state_(state),
      heading_(facing) {
  for (const FlagId flag : flags) flags_ |= std::uint64_t{1} << static_cast<int>(flag);
  MachineRun(machine, *this, nullptr).seek_still_frame();
}

void Animator::send(const BoundMachine& machine, EventId event, const SignalCallback& on_signal) {
  MachineRun(machine, *this, &on_signal).send(event, std::nullopt);
}

void Animator::send(const BoundMachine& machine, EventId event, Direction direction,
                    const SignalCallback& on_signal) {
  MachineRun(machine, *this, &on_signal).send(event, direction);
}

void Animator::advance(const BoundMachine& machine, ElapsedTime elapsed,
                       const SignalCallback& on_signal) {
  MachineRun(machine, *this, &on_signal).advance(elapsed.us);
}

bool Animator::fits(const BoundMachine& machine) const noexcept {
  const MachineDefinition& definition = definition_of(machine.machine());
  return names_crc32_ == definition.names_crc32 &&
         static_cast<std::size_t>(state_) < definition.states.size() &&
         static_cast<int>(heading_) < direction_count &&
         player_.clip() == binding_of(machine).state(state_).clip && player_.fits(machine.atlas());
}

}  // namespace asset
