#include "pipeline/sprites/machine/machine_graph.hpp"

#include "anim/machine_definition.hpp"
#include "core/text.hpp"

namespace asset {
namespace {

// Each of `lines` that is not empty. Graphviz reads escapes and HTML's entities in a label.
std::string dot_label(std::initializer_list<std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines) {
    if (!text.empty() && !line.empty()) text += "\\n";
    for (const char c : printable(line)) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
      if (c == '&') text += "amp;";
    }
  }
  return "label=" + in_quotes(text);
}

class GraphWriter {
 public:
  explicit GraphWriter(const MachineDefinition& machine) : machine_(machine) {}

  std::string write() && {
    text_ =
        "digraph machine {\n  rankdir=LR;\n  node [fontname=Helvetica, shape=box, style=rounded];\n"
        "  edge [fontname=Helvetica, fontsize=10];\n"
        "  start [shape=point];\n  rest [shape=diamond, style=solid];\n";
    arrow("start", {Target::Kind::state, machine_.start}, "");
    for (std::size_t i = 0; i < machine_.states.size(); ++i) add_state(static_cast<StateId>(i));
    int order = 0;
    for (const Rule& choice : machine_.rules_of(machine_.rest)) {
      arrow("rest", choice.to,
            dot_label({concat(++order, ". ", choice.guard.empty() ? "else" : choice.guard_text)}));
    }
    for (std::size_t i = 0; i < machine_.events.size(); ++i) {
      const std::string node = concat("event", i);
      if (!add_rules(node, machine_.events[i], "", "")) continue;
      text_ += concat("  ", node, " [", dot_label({machine_.event_names[i]}),
                      ", shape=plain, fontcolor=blue];\n");
    }
    return text_ + "}\n";
  }

 private:
  static std::string node_of(StateId state) { return concat("state", static_cast<int>(state)); }

  bool arrow(std::string_view from, const Target& to, std::string_view attributes) {
    if (to.kind != Target::Kind::state && to.kind != Target::Kind::rest) return false;
    text_ += concat("  ", from, " -> ", to.kind == Target::Kind::rest ? "rest" : node_of(to.state),
                    " [", attributes, "];\n");
    return true;
  }

  bool add_rules(std::string_view from, RuleList rules, std::string_view occasion,
                 std::string_view style) {
    bool any = false;
    for (const Rule& rule : machine_.rules_of(rules))
      any = arrow(from, rule.to, concat(dot_label({occasion, rule.guard_text}), style)) || any;
    return any;
  }

  void add_state(StateId id) {
    const MachineState& state = machine_.state(id);
    std::vector<std::string_view> tags;
    for (std::size_t tag = 0; tag < machine_.tag_names.size(); ++tag) {
      if ((state.tags >> tag & 1) != 0) tags.push_back(machine_.tag_names[tag]);
    }
    const std::string node = node_of(id);
    text_ += concat(
        "  ", node, " [",
        dot_label({machine_.name_of(id), tags.empty() ? "" : concat('(', join(tags, ", "), ')')}),
        machine_.is_resting(id) ? ", style=\"rounded,filled\", fillcolor=gray92" : "",
        state.is_final ? ", peripheries=2" : "", "];\n");
    for (const MarkerHook& hook : state.on_marker) add_rules(node, hook.rules, hook.marker, "");
    add_rules(node, state.on_end, "", ", style=dashed");
    if (state.awaits_end) arrow(node, state.next, "style=dashed");
  }

  const MachineDefinition& machine_;
  std::string text_;
};

}  // namespace

std::string machine_graph(const Machine& machine) {
  return GraphWriter(definition_of(machine)).write();
}

}  // namespace asset
