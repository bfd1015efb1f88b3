#include <algorithm>
#include <asset/anim/codes.hpp>
#include <asset/anim/machine.hpp>

#include "anim/machine_definition.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace asset {
namespace {

template <class Id>
Result<Id> find_id(const MachineDefinition& machine, std::span<const std::string> names,
                   std::string_view name, std::string_view kind) {
  const Result<std::uint16_t> index = find_machine_name(names, name, kind);
  if (!index) return index.error().in_file(machine.file);
  return Id{*index};
}

}  // namespace

Result<std::uint16_t> find_machine_name(std::span<const std::string> names, std::string_view name,
                                        std::string_view kind) {
  const auto found = std::lower_bound(names.begin(), names.end(), name);
  if (found != names.end() && *found == name)
    return static_cast<std::uint16_t>(found - names.begin());
  return Error(codes::machine_unknown_name, {}, concat("no ", kind, " is named ", in_quotes(name)),
               suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

std::span<const std::string> Machine::states() const noexcept { return definition_->state_names; }
std::span<const std::string> Machine::flags() const noexcept { return definition_->flag_names; }
std::span<const std::string> Machine::tags() const noexcept { return definition_->tag_names; }
std::span<const std::string> Machine::events() const noexcept { return definition_->event_names; }
std::span<const std::string> Machine::signals() const noexcept { return definition_->signal_names; }

Result<StateId> Machine::find_state(std::string_view name) const {
  return find_id<StateId>(*definition_, states(), name, "state");
}
Result<FlagId> Machine::find_flag(std::string_view name) const {
  return find_id<FlagId>(*definition_, flags(), name, "flag");
}
Result<TagId> Machine::find_tag(std::string_view name) const {
  return find_id<TagId>(*definition_, tags(), name, "tag");
}
Result<EventId> Machine::find_event(std::string_view name) const {
  return find_id<EventId>(*definition_, events(), name, "event");
}
Result<SignalId> Machine::find_signal(std::string_view name) const {
  return find_id<SignalId>(*definition_, signals(), name, "signal");
}

bool Machine::has_tag(StateId state, TagId tag) const noexcept {
  return (definition_->state(state).tags >> static_cast<int>(tag) & 1) != 0;
}

Result<Machine> load_machine(const std::filesystem::path& path, FileReader* files) {
  ASSET_TRY(const Bytes text, files != nullptr ? files->read(path) : DiskFileReader().read(path));
  return parse_machine(text, to_utf8(path));
}

}  // namespace asset
