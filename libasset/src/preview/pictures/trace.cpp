#include "preview/pictures/trace.hpp"

#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "preview/pictures/clip_cells.hpp"

namespace asset::view {
namespace {

Result<std::vector<ShownFrame>> script_frames(std::span<const ScriptStep> script,
                                              const BoundMachine& bound) {
  std::vector<ShownFrame> film;
  Animator animator(bound);
  const ClipPlayer& player = animator.player();
  std::int64_t total_us = 0;
  std::int64_t count = 0;
  for (const ScriptStep& step : script) {
    step.send(bound, animator, {});
    if (step.passes_time()) animator.advance(bound, 0);
    for (std::int64_t left_us = step.duration_us(bound, animator); left_us > 0;) {
      const std::int64_t shown_us =
          player.finished() ? left_us : std::min(left_us, player.frame_left_us());
      if ((total_us += shown_us) > limits::frame_duration_us || ++count > limits::frames) {
        return Error(codes::over_limit, {},
                     concat("an animation may last an hour and have ", limits::frames, " frames"),
                     "shorten the script");
      }
      if (film.empty() || film.back().player.pose(bound.atlas()) != player.pose(bound.atlas()))
        film.push_back({player, 0});
      film.back().duration_us += shown_us;
      animator.advance(bound, shown_us);
      left_us -= shown_us;
    }
  }
  if (!film.empty()) return film;
  return Error(codes::usage, {}, "no time passes in the script, so there is nothing to animate",
               "add a time or finish");
}

}  // namespace

Result<std::vector<TracedStep>> trace_script(std::span<const ScriptStep> script,
                                             const BoundMachine& bound) {
  std::vector<TracedStep> traced;
  Animator animator(bound);
  std::int64_t signals = 0;
  for (const ScriptStep& step : script) {
    std::vector<std::string_view> emitted;
    const auto on_signal = [&](SignalId signal) {
      if (++signals <= limits::frames)
        emitted.push_back(bound.machine().signals()[static_cast<std::size_t>(signal)]);
    };
    step.send(bound, animator, on_signal);
    // Growing slices, so that a very long step reaches the limit of signals early.
    std::int64_t left_us = step.duration_us(bound, animator);
    for (std::int64_t slice_us = 1'000'000; step.passes_time(); slice_us *= 2) {
      animator.advance(bound, std::min(slice_us, left_us), on_signal);
      if (signals > limits::frames) {
        return Error(codes::over_limit, {},
                     concat("the script emits more than ", limits::frames, " signals by the step ",
                            in_quotes(step.text)),
                     "shorten it");
      }
      if ((left_us -= slice_us) <= 0) break;
    }
    traced.push_back({step.text, animator, std::move(emitted)});
  }
  return traced;
}

Result<Rendering> render_script(std::span<const ScriptStep> script, const BoundMachine& bound,
                                std::vector<Image> pages, bool guides, const Output& output,
                                Job& job) {
  std::vector<ShownFrame> frames;
  if (output.still) {
    ASSET_TRY(const std::vector<TracedStep> steps, trace_script(script, bound));
    for (const TracedStep& step : steps) frames.push_back({step.after.player()});
  } else {
    ASSET_TRY(frames, script_frames(script, bound));
  }
  ASSET_TRY(Painter painter, Painter::create(std::move(pages), output));
  return ClipCells(bound.atlas(), frames, painter, guides)
      .render(frames, 0, "the script", output, job);
}

}  // namespace asset::view
