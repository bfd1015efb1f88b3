#include "anim/rule_reader.hpp"

#include <algorithm>
#include <asset/anim/codes.hpp>
#include <asset/core/codes.hpp>
#include <bit>

#include "core/text.hpp"
#include "sprite/sides.hpp"

namespace asset {
namespace {

void report_at(JsonValue value, const Error& error) {
  for (const Diagnostic& fault : error.diagnostics())
    value.report(fault.code, fault.cause, fault.remedy);
}

std::uint64_t read_bits(JsonValue value, std::span<const std::string> names,
                        std::string_view kind) {
  std::uint64_t bits = 0;
  for (const JsonValue item : one_or_many(value)) {
    const auto name = item.string();
    if (!name) continue;
    if (const auto index = find_machine_name(names, *name, kind)) {
      bits |= std::uint64_t{1} << *index;
    } else {
      report_at(item, index.error());
    }
  }
  return bits;
}

std::optional<std::uint16_t> rank_among(std::span<const std::string> names, std::string_view name) {
  const auto found = std::lower_bound(names.begin(), names.end(), name);
  if (found == names.end() || *found != name) return std::nullopt;
  return static_cast<std::uint16_t>(found - names.begin());
}

void read_facing(JsonValue value, RuleReader::Site site, Rule& rule) {
  if (!value) return;
  if (value.kind() == JsonKind::boolean) {
    rule.faces_event = value.boolean().value_or(false);
    if (rule.faces_event && site != RuleReader::Site::event) {
      value.report(codes::machine_rule_misplaced, "only an event has a direction to face",
                   "name a direction, as in \"left\" or \"ne\"");
    }
    return;
  }
  if (value.kind() == JsonKind::string) rule.faces = parse_facing(value.string().value_or(""));
  if (!rule.faces) value.report_expected(R"(true, "left", "right" or a direction such as "ne")");
}

}  // namespace

RuleList RuleReader::read_rules(JsonValue value, Site site) {
  RuleList list{static_cast<std::uint32_t>(machine_.rules.size())};
  for (const JsonValue item : one_or_many(value)) {
    machine_.rules.push_back(read_rule(item, site));
    ++list.count;
  }
  return list;
}

RuleList RuleReader::read_guards(JsonValue value) {
  RuleList list{static_cast<std::uint32_t>(machine_.rules.size())};
  for (const JsonValue item : one_or_many(value)) {
    read_guard(item, machine_.rules.emplace_back(Rule{.place = item.place()}));
    ++list.count;
  }
  return list;
}

Rule RuleReader::read_rule(JsonValue value, Site site) {
  Rule rule{.place = value.place()};
  const bool is_object = value.kind() == JsonKind::object;
  if (!is_object && value.kind() != JsonKind::string) {
    value.report_expected("a rule, or the name of a state");
    return rule;
  }
  if (site == Site::rest) {
    value.refuse_unknown_keys({"if", "to"});
  } else {
    value.refuse_unknown_keys({"if", "set", "clear", "face", "emit", "to"});
    read_flag_changes(value, site, rule);
    read_facing(value["face"], site, rule);
    read_signals(value["emit"], rule);
  }
  read_guard(value["if"], rule);
  const JsonValue to = !is_object ? value : site == Site::rest ? value.require("to") : value["to"];
  rule.to = read_target(to);
  if (site == Site::enter_or_leave && to) {
    to.report(codes::machine_rule_misplaced,
              "a rule that runs on entering or leaving cannot name a state");
  } else if (site == Site::rest && rule.to.kind != Target::Kind::state &&
             rule.to.kind != Target::Kind::none) {
    to.report_expected("the name of a state");
  }
  return rule;
}

void RuleReader::read_guard(JsonValue value, Rule& rule) const {
  const auto text = value.string();
  if (!text) return;
  const auto resolve = [&](std::string_view name) -> Guard::Term {
    if (name == "resting") return {Guard::Op::tag, MachineDefinition::resting_tag};
    if (const auto flag = rank_among(machine_.flag_names, name)) return {Guard::Op::flag, *flag};
    if (const auto tag = rank_among(machine_.tag_names, name)) return {Guard::Op::tag, *tag};
    if (const auto state = rank_among(machine_.state_names, name))
      return {Guard::Op::state, *state};
    std::vector<std::string_view> known{"resting"};
    for (const auto* names : {&machine_.flag_names, &machine_.tag_names, &machine_.state_names})
      known.insert(known.end(), names->begin(), names->end());
    value.report(codes::machine_unknown_name, "no flag, tag or state is named " + in_quotes(name),
                 suggest(name, known));
    return {Guard::Op::state};
  };
  rule.guard_text = *text;
  if (Result<Guard> guard = Guard::parse(*text, resolve)) {
    rule.guard = *std::move(guard);
  } else {
    report_at(value, guard.error());
  }
}

void RuleReader::read_flag_changes(JsonValue object, Site site, Rule& rule) const {
  rule.set = read_bits(object["set"], machine_.flag_names, "flag");
  rule.clear = read_bits(object["clear"], machine_.flag_names, "flag");
  for (std::uint64_t left = rule.set; left != 0; left &= left - 1)
    rule.clear |= excluded_[std::countr_zero(left)];
  const auto first_of = [&](std::uint64_t flags) {
    return in_quotes(machine_.flag_names[std::countr_zero(flags)]);
  };
  if ((rule.set & rule.clear) != 0) {
    object.report(codes::json_bad_value,
                  concat("this sets ", first_of(rule.set & rule.clear),
                         ", and also clears it or sets a flag that excludes it"));
  }
  if (site != Site::enter_or_leave) return;
  std::uint64_t choose_rest = 0;
  for (const Rule& choice : machine_.rules_of(machine_.rest))
    choose_rest |= choice.guard.flags_read();
  if (const std::uint64_t both = choose_rest & (rule.set | rule.clear); both != 0) {
    object.report(codes::machine_rule_misplaced,
                  concat("\"rest\" reads ", first_of(both),
                         ", and has chosen before a state is left or entered"),
                  "change the flag in the rule that leads here");
  }
}

void RuleReader::read_signals(JsonValue value, Rule& rule) {
  for (const JsonValue item : one_or_many(value)) {
    const auto name = item.string();
    if (!name) continue;
    if (name->empty()) item.report_expected("a name");
    if (!signals_.contains(*name) && std::ssize(signals_) == limits::machine_names) {
      return item.report(codes::over_limit,
                         concat("a machine may have ", limits::machine_names, " signals"));
    }
    const auto next = static_cast<SignalId>(signals_.size());
    rule.emit.push_back(signals_.try_emplace(std::string(*name), next).first->second);
  }
}

Target RuleReader::read_target(JsonValue value) const {
  const auto name = value.string();
  if (!name) return {};
  if (name == "rest") return {Target::Kind::rest};
  if (name == "stay") return {Target::Kind::stay};
  if (const auto state = rank_among(machine_.state_names, *name))
    return {Target::Kind::state, StateId{*state}};
  std::vector<std::string_view> known{"rest", "stay"};
  known.insert(known.end(), machine_.state_names.begin(), machine_.state_names.end());
  value.report(codes::machine_unknown_name, "no state is named " + in_quotes(*name),
               suggest(*name, known));
  return {};
}

std::uint64_t RuleReader::read_tags(JsonValue value) const {
  return read_bits(value, machine_.tag_names, "tag");
}

void RuleReader::number_signals() {
  std::vector<SignalId> ranks(signals_.size());
  for (const auto& [name, id] : signals_) {
    ranks[static_cast<std::size_t>(id)] = static_cast<SignalId>(machine_.signal_names.size());
    machine_.signal_names.push_back(name);
  }
  for (Rule& rule : machine_.rules) {
    for (SignalId& signal : rule.emit) signal = ranks[static_cast<std::size_t>(signal)];
  }
}

}  // namespace asset
