#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <bit>

#include "anim/playhead.hpp"
#include "draw/recording.hpp"
#include "scene/crowd_tables.hpp"

namespace asset {
namespace {

/// A list of steps goes on for so many past its end, to be prefetched.
constexpr std::size_t steps_ahead = 8;

/// Draws the first player, and those after it for as long as they stay level and on its page.
/// Returns their number. The loop has no call in it, so its values stay in registers.
HWY_NOINLINE std::size_t draw_level_run(Recording& recording, const ClipView view, Texture page,
                                        std::span<const CrowdStep* const> steps,
                                        const ClipPlayer* players,
                                        const ClipPlacement* placements) {
  Recording::QuadWriter quads(recording, page, steps.size());
  const std::uint32_t page_number = steps[0]->page;
  const CrowdStep* const* next = steps.data();
  const CrowdStep* const* const end = next + steps.size();
  do {
    hwy::Prefetch(next[steps_ahead]);
    const CrowdStep& step = **next++;
    const ClipPlacement& placement = *placements++;
    quads.add_level(view.place_level(step.quad, placement, Playhead(*players++).side).whole(),
                    step.frame, placement.z);
  } while (next != end && (((*next)->page ^ page_number) |
                           std::bit_cast<std::uint32_t>(placements->rotation_degrees)) == 0);
  return static_cast<std::size_t>(next - steps.data());
}

}  // namespace

void CrowdClips::draw(DrawContext& context, std::span<const ClipPlayer> players,
                      std::span<const ClipPlacement> placements) const {
  assert(players.size() == placements.size());
  players = players.first(std::min(players.size(), placements.size()));
  const Tables& tables = *tables_;
  Recording& recording = Recording::of(context);
  const ClipView view(recording.current.transform);
  // Finding a step is a chain of loads, and placing it one of arithmetic. In loops of their own,
  // the processor overlaps many of each.
  constexpr std::size_t group_size = 256;
  std::array<const CrowdStep*, group_size + steps_ahead> steps;
  while (!players.empty()) {
    const std::size_t count = std::min(group_size, players.size());
    for (std::size_t i = 0; i < count; ++i) {
      const Playhead at(players[i]);
      steps[i] =
          &tables.step_at(tables.track_number(players[i].clip(), at.track), at.pass, at.step);
    }
    std::fill_n(&steps[count], steps_ahead, steps[0]);
    for (std::size_t i = 0; i < count;) {
      const CrowdStep& step = *steps[i];
      if (step.page == CrowdStep::no_texels) {
        ++i;
      } else if (const Texture& page = tables.pages[step.page]; view.keeps_level(placements[i])) {
        i += draw_level_run(recording, view, page, std::span(steps).subspan(i, count - i),
                            &players[i], &placements[i]);
      } else {
        const Quad quad = view.place(step.quad, placements[i], Playhead(players[i]).side);
        Recording::QuadWriter(recording, page, 1).add(quad, step.frame, placements[i].z);
        ++i;
      }
    }
    players = players.subspan(count);
    placements = placements.subspan(count);
  }
}

}  // namespace asset
