#include "pipeline/sprites/machine/explore.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "anim/machine_run.hpp"
#include "core/text.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/sprites/machine/script.hpp"

namespace asset {
namespace {

struct AnimatorHash {
  std::size_t operator()(const Animator& animator) const {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Animator)>>(animator);
    return std::hash<std::string_view>()({bytes.data(), bytes.size()});
  }
};

// Between these moments, time changes nothing that a guard can see.
std::optional<std::int64_t> time_to_marker_or_end(const BoundMachine& machine,
                                                  const Animator& animator) {
  const MachineState& state = definition_of(machine.machine()).state(animator.state());
  ClipPlayer player = animator.player();
  if (player.finished() || state.still_frame) return std::nullopt;
  if (state.on_marker.empty()) {
    const Advanced all = player.advance_clip_time(machine.atlas(), INT64_MAX);
    return all.ended ? std::optional(INT64_MAX - all.leftover_us) : std::nullopt;
  }
  bool marked = false;
  const auto on_marker = [&](const Marker&) { marked = true; };
  std::int64_t time_us = 0;
  player.advance_clip_time(machine.atlas(), 0, on_marker);
  while (!marked && !player.finished()) {
    time_us += player.frame_left_us();
    player.advance_clip_time(machine.atlas(), player.frame_left_us(), on_marker);
  }
  return time_us;
}

class Explorer final : public MachineWitness {
 public:
  explicit Explorer(const BoundMachine& bound)
      : bound_(bound), machine_(definition_of(bound.machine())) {
    found_.entered.resize(machine_.states.size());
    found_.trapped.resize(machine_.states.size());
    found_.tried.resize(machine_.rules.size());
    found_.fired.resize(machine_.rules.size());
    found_.broken.resize(machine_.rules.size());
    // As in a script, `pause` stops time until `resume`, which need not be declared.
    std::vector<std::string_view> words(machine_.event_names.begin(), machine_.event_names.end());
    if (bound.machine().find_event("pause") && !bound.machine().find_event("resume"))
      words.emplace_back("resume");
    moves_ = *parse_script(join(words, " "), bound.machine());
  }

  Exploration run(std::int64_t max_steps) && {
    const Animator start(bound_);
    entered(start.state());
    note_first_rest();
    visit(start);
    const auto moves = static_cast<std::uint32_t>(moves_.size()) + 1;
    std::int64_t steps = 0;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      found_.situations = nodes_.size();
      if ((steps += moves) > max_steps) return std::move(found_);
      for (std::uint32_t move = 0; move < moves; ++move) take({node, move});
    }
    found_.complete = true;
    find_traps();
    return std::move(found_);
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  /// A move is one of `moves_`, or after the last of them, the passing of time.
  struct Step {
    std::uint32_t from = none;
    std::uint32_t move = 0;
  };
  struct Node {
    const Animator* animator;
    Step reached_by;
    bool has_way_out = false;
  };

  void tried(RuleList rules) override {
    if (rules.count == 0 || found_.tried[rules.first]) return;
    std::fill_n(found_.tried.begin() + rules.first, rules.count, script_to(step_));
  }
  void fired(const Rule& rule) override { found_.fired[&rule - machine_.rules.data()] = true; }
  void entered(StateId state) override {
    auto& script = found_.entered[static_cast<std::size_t>(state)];
    if (!script) script = script_to(step_);
    if (step_.from != none && state != nodes_[step_.from].animator->state())
      nodes_[step_.from].has_way_out = true;
  }

  // Starting at rest uses one of its rules.
  void note_first_rest() {
    const Rule& choice = machine_.choose_rest({.state = UINT16_MAX});
    if (choice.to.state != machine_.start) return;
    tried(machine_.rest);
    fired(choice);
  }

  void take(Step step) {
    step_ = step;
    const Animator& before = *nodes_[step.from].animator;
    Animator animator = before;
    MachineRun run(bound_, animator, {}, this);
    if (step.move < moves_.size()) {
      moves_[step.move].set_pause(animator);
      if (const auto event = moves_[step.move].event) run.send(*event, std::nullopt);
    } else if (const auto time_us = time_to_marker_or_end(bound_, animator)) {
      run.advance(*time_us);
    }
    if (animator == before) return;
    const std::uint32_t node = visit(animator);
    if (animator.state() == before.state()) within_state_.emplace_back(node, step.from);
  }

  std::uint32_t visit(Animator animator) {
    if (machine_.state(animator.state()).on_marker.empty()) {
      // Situations are equal whether or not the clip has started.
      const bool paused = animator.player().paused();
      animator.set_paused(false);
      animator.advance(bound_, 0);
      animator.set_paused(paused);
    }
    const auto [entry, is_new] =
        known_.try_emplace(animator, static_cast<std::uint32_t>(nodes_.size()));
    if (!is_new) return entry->second;
    nodes_.push_back({&entry->first, step_});
    const Situation now = MachineRun(bound_, animator, {}).situation();
    for (const Rule& rule : machine_.rules_of(machine_.never)) {
      auto& script = found_.broken[&rule - machine_.rules.data()];
      if (!script && rule.guard.holds(now)) script = script_to(step_);
    }
    return entry->second;
  }

  void find_traps() {
    std::sort(within_state_.begin(), within_state_.end());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].has_way_out) pending.push_back(node);
    }
    while (!pending.empty()) {
      const std::uint32_t to = pending.back();
      pending.pop_back();
      auto edge = std::lower_bound(within_state_.begin(), within_state_.end(), std::pair(to, 0U));
      for (; edge != within_state_.end() && edge->first == to; ++edge) {
        if (!std::exchange(nodes_[edge->second].has_way_out, true)) pending.push_back(edge->second);
      }
    }
    for (const Node& node : nodes_) {
      auto& script = found_.trapped[static_cast<std::size_t>(node.animator->state())];
      if (!node.has_way_out && !script) script = script_to(node.reached_by);
    }
  }

  [[nodiscard]] std::string word_for(Step step) const {
    if (step.move < moves_.size()) return moves_[step.move].text;
    const Animator& animator = *nodes_[step.from].animator;
    const std::int64_t time_us = time_to_marker_or_end(bound_, animator).value_or(0);
    if (time_us == animator.player().pass_left_us(bound_.atlas())) return "finish";
    return Json(static_cast<double>(time_us) / 1000).text() + "ms";
  }

  [[nodiscard]] std::string script_to(Step step) const {
    std::vector<std::string> words;
    for (; step.from != none; step = nodes_[step.from].reached_by) words.push_back(word_for(step));
    return join(std::vector<std::string_view>(words.rbegin(), words.rend()), " ");
  }

  const BoundMachine& bound_;
  const MachineDefinition& machine_;
  std::vector<ScriptStep> moves_;
  Exploration found_;
  std::unordered_map<Animator, std::uint32_t, AnimatorHash> known_;
  std::vector<Node> nodes_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> within_state_;  // To, and from.
  Step step_;
};

}  // namespace

Exploration explore(const BoundMachine& machine, std::int64_t max_steps) {
  return Explorer(machine).run(max_steps);
}

}  // namespace asset
