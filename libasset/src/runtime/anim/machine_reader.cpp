#include <algorithm>
#include <asset/anim/codes.hpp>
#include <asset/core/codes.hpp>
#include <bit>

#include "anim/rule_reader.hpp"
#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

constexpr int machine_version = 1;

/// The names of one kind, in byte order, each with the value that declares it.
using Declared = std::map<std::string, JsonValue, std::less<>>;

std::vector<std::string> names_of(const Declared& declared) {
  std::vector<std::string> names;
  for (const auto& [name, value] : declared) names.push_back(name);
  return names;
}

// Scripts reserve these words, so an event with such a name could not be traced.
bool can_name_an_event(std::string_view name) {
  return !name.empty() && name != "finish" && name.find_first_of(" \t\r\n:") == name.npos &&
         name.find_first_of("0123456789.") != 0;
}

class MachineReader {
 public:
  explicit MachineReader(JsonValue root) : root_(root) {}

  MachineDefinition read() && {
    root_.refuse_unknown_keys({"$schema", "format", "version", "flags", "tags", "states", "rest",
                               "start", "events", "never"});
    declare_all();
    if (over_limit_) return {};
    RuleReader rules(machine_, exclusions());
    machine_.states.resize(states_.size());
    read_rest(rules);
    for (const auto& [name, value] : tags_) {
      value.refuse_unknown_keys({"keepFacing", "onEnter", "onLeave"});
      machine_.tags.push_back(read_behaviour(value, rules));
    }
    auto state = machine_.states.begin();
    for (const auto& [name, value] : states_) read_state(value, rules, *state++);
    for (const auto& [name, value] : events_)
      machine_.events.push_back(rules.read_rules(value, RuleReader::Site::event));
    machine_.never = rules.read_guards(root_["never"]);
    read_start(rules);
    rules.number_signals();
    return std::move(machine_);
  }

 private:
  void add(Declared& names, std::string_view name, JsonValue value, std::string_view kind,
           std::int32_t limit) {
    if (std::ssize(names) < limit) {
      names.emplace(name, value);
    } else if (!std::exchange(over_limit_, true)) {
      value.report(codes::over_limit, concat("a machine may have ", count_of(limit, kind)));
    }
  }

  // Guards mention states, flags and tags alike, so the three share their names.
  void declare(Declared& names, std::string_view name, JsonValue value, std::string_view kind,
               std::int32_t limit) {
    const std::string_view remedy =
        &names == &states_ ? "choose another name, and give the clip's in \"clip\"" : "";
    if (name.empty() || name.find_first_of(Guard::separators) != name.npos) {
      value.report(codes::machine_bad_name,
                   concat(in_quotes(name), " is empty, or has a space or one of ! & | ( )"),
                   std::string(remedy));
    } else if (name == "rest" || name == "stay" || name == "resting") {
      value.report(codes::machine_bad_name, in_quotes(name) + " has a meaning of its own",
                   std::string(remedy));
    }
    for (const Declared* other : {&states_, &tags_, &flags_}) {
      const auto earlier = other->find(name);
      if (earlier == other->end() || (other == &names && other != &flags_)) continue;
      value.report(codes::machine_bad_name, concat(in_quotes(name), " is declared on line ",
                                                   earlier->second.place().line, " too"));
    }
    add(names, name, value, kind, limit);
  }

  void declare_all() {
    for (const JsonValue state : root_.require("states").members())
      declare(states_, state.key(), state, "state", limits::machine_names);
    for (const JsonValue tag : root_["tags"].members())
      declare(tags_, tag.key(), tag, "tag", limits::machine_tags);
    for (const JsonValue group : root_["flags"].items()) {
      for (const JsonValue flag : one_or_many(group)) {
        if (const auto name = flag.string())
          declare(flags_, *name, flag, "flag", limits::machine_flags);
      }
    }
    for (const JsonValue event : root_["events"].members()) {
      if (!can_name_an_event(event.key())) {
        event.report(codes::machine_bad_name,
                     "an event's name cannot be \"finish\", start as a number does, or have a "
                     "space or a colon");
      }
      add(events_, event.key(), event, "event", limits::machine_names);
    }
    machine_.state_names = names_of(states_);
    machine_.tag_names = names_of(tags_);
    machine_.flag_names = names_of(flags_);
    machine_.event_names = names_of(events_);
    std::string names;
    for (const std::string& name : machine_.state_names) names += name + ' ';
    for (const std::string& name : machine_.flag_names) names += name + '|';
    machine_.names_crc32 = crc32_of(bytes_of(names));
  }

  // Flags in one inner list exclude each other.
  [[nodiscard]] std::vector<std::uint64_t> exclusions() const {
    std::vector<std::uint64_t> excluded(flags_.size());
    if (root_["flags"].kind() != JsonKind::array) return excluded;
    for (const JsonValue group : root_["flags"].items()) {
      std::uint64_t members = 0;
      for (const JsonValue flag : one_or_many(group)) {
        if (flag.kind() != JsonKind::string) continue;
        members |= std::uint64_t{1}
                   << std::distance(flags_.begin(), flags_.find(flag.string().value_or("")));
      }
      for (std::uint64_t left = members; left != 0; left &= left - 1)
        excluded[std::countr_zero(left)] = members & ~(left & ~(left - 1));
    }
    return excluded;
  }

  void read_rest(RuleReader& rules) {
    const JsonValue value = root_.require("rest");
    machine_.rest = rules.read_rules(value, RuleReader::Site::rest);
    const auto choices = machine_.rules_of(machine_.rest);
    if (value && (choices.empty() || !choices.back().guard.empty())) {
      value.report(codes::json_bad_value, "no state is chosen when none of the guards holds",
                   "end the list with the name of a state");
    }
    for (const Rule& choice : choices) {
      if (choice.to.kind != Target::Kind::state) continue;
      machine_.states[static_cast<std::size_t>(choice.to.state)].tags =
          std::uint64_t{1} << MachineDefinition::resting_tag;
    }
  }

  static Behaviour read_behaviour(JsonValue object, RuleReader& rules) {
    if (!object.expect_object()) return {};
    return {rules.read_rules(object["onEnter"], RuleReader::Site::enter_or_leave),
            rules.read_rules(object["onLeave"], RuleReader::Site::enter_or_leave),
            object["keepFacing"].boolean().value_or(false)};
  }

  void read_state(JsonValue object, RuleReader& rules, MachineState& state) const {
    object.refuse_unknown_keys({"clip", "frame", "tags", "final", "keepFacing", "next", "onEnter",
                                "onMarker", "onEnd", "onLeave"});
    static_cast<Behaviour&>(state) = read_behaviour(object, rules);
    const bool is_resting = state.tags != 0;
    state.place = object.place();
    state.clip = object["clip"].string().value_or(object.key());
    state.clip_place = object["clip"].place();
    if (const JsonValue frame = object["frame"]; frame.kind() == JsonKind::string) {
      if (frame.string() != "last") frame.report_expected("a number, or \"last\"");
      state.still_frame = MachineState::last_frame;
    } else {
      state.still_frame = frame.integer<std::uint32_t>(0, limits::frames - 1);
    }
    const std::uint64_t tags = rules.read_tags(object["tags"]);
    state.tags |= tags;
    for (std::uint64_t left = tags; left != 0; left &= left - 1)
      state.keeps_facing = state.keeps_facing || machine_.tags[std::countr_zero(left)].keeps_facing;
    state.is_final = object["final"].boolean().value_or(false);
    for (const JsonValue hook : object["onMarker"].members()) {
      state.on_marker.push_back(
          {std::string(hook.key()), rules.read_rules(hook, RuleReader::Site::clip), hook.place()});
    }
    state.on_end = rules.read_rules(object["onEnd"], RuleReader::Site::clip);
    state.next = rules.read_target(object["next"]);
    const bool is_stated = state.next.kind != Target::Kind::none;
    if (!is_stated)
      state.next.kind =
          state.is_final || state.still_frame ? Target::Kind::stay : Target::Kind::rest;
    state.awaits_end = state.on_end.count > 0 ||
                       (state.next.kind != Target::Kind::stay && (is_stated || !is_resting));
    if (state.is_final && leads_elsewhere(state)) {
      object.report(codes::machine_rule_misplaced, "a final state cannot lead to another",
                    "leave out \"final\", or the state that it names");
    }
  }

  [[nodiscard]] bool leads_elsewhere(const MachineState& state) const {
    const auto leaves = [](const Target& to) { return to.kind > Target::Kind::stay; };
    const auto any_leaves = [&](RuleList list) {
      const auto rules = machine_.rules_of(list);
      return std::any_of(rules.begin(), rules.end(),
                         [&](const Rule& rule) { return leaves(rule.to); });
    };
    return leaves(state.next) || any_leaves(state.on_end) ||
           std::any_of(state.on_marker.begin(), state.on_marker.end(),
                       [&](const MarkerHook& hook) { return any_leaves(hook.rules); });
  }

  void read_start(const RuleReader& rules) {
    const Target start = rules.read_target(root_["start"]);
    if (start.kind == Target::Kind::stay) root_["start"].report_expected("the name of a state");
    machine_.start = start.state;
    if (start.kind == Target::Kind::state) return;
    const Situation nowhere{.state = UINT16_MAX};
    for (const Rule& choice : machine_.rules_of(machine_.rest)) {
      machine_.start = choice.to.state;
      if (choice.guard.holds(nowhere)) return;
    }
  }

  JsonValue root_;
  MachineDefinition machine_;
  Declared states_, tags_, flags_, events_;
  bool over_limit_ = false;
};

}  // namespace

Result<Machine> parse_machine(std::span<const std::byte> text, std::string_view file) {
  ASSET_TRY(const JsonDocument document, parse_json(text, std::string(file), JsonSyntax::typed));
  DiagnosticList found;
  const JsonValue root(document, found);
  MachineDefinition machine;
  if (expect_format(root, "machine", machine_version, JsonSyntax::typed))
    machine = MachineReader(root).read();
  if (!found.has_errors()) {
    machine.file = file;
    return Machine(std::make_shared<const MachineDefinition>(std::move(machine)));
  }
  // States were read in the order of their names, but the user reads the file from the top.
  std::vector<Diagnostic> by_line = found.items();
  sort_by_key(by_line, [](const Diagnostic& fault) { return fault.place.line; });
  DiagnosticList sorted;
  for (Diagnostic& fault : by_line) sorted.write(std::move(fault));
  return Error(sorted);
}

}  // namespace asset
