#include <algorithm>
#include <array>

#include "anim/playhead.hpp"
#include "core/prefetch.hpp"
#include "scene/crowd_tables.hpp"

namespace asset {
namespace {

void advance_alone(const Atlas& atlas, ClipPlayer& player, std::size_t position,
                   std::int64_t elapsed_us, const CrowdCallback& on_event) {
  const auto report = [&](const Marker& marker) { on_event({position, &marker}); };
  const Advanced step = player.advance(atlas, elapsed_us, on_event ? report : MarkerCallback());
  if (step.ended && on_event) on_event({position, nullptr, step.leftover_us});
}

}  // namespace

// No processor can guess which players leave their frame. So one loop serves those that stay and
// lists the others, without a branch on that.
void CrowdClips::advance(std::span<ClipPlayer> players, ElapsedTime elapsed,
                         const CrowdCallback& on_event) const {
  const std::int64_t elapsed_us = elapsed.us;
  const Tables& tables = *tables_;
  if (elapsed_us < 0 || elapsed_us > UINT32_MAX) {
    for (std::size_t i = 0; i < players.size(); ++i)
      advance_alone(tables.atlas, players[i], i, elapsed_us, on_event);
    return;
  }
  const auto short_us = static_cast<std::uint32_t>(elapsed_us);
  std::array<ClipPlayer*, 256> leaving;
  for (auto rest = players; !rest.empty();) {
    const auto group = rest.first(std::min(leaving.size(), rest.size()));
    rest = rest.subspan(group.size());
    std::size_t count = 0;
    HWY_UNROLL(4)
    for (ClipPlayer& player : group) {
      prefetch_ahead(&player);
      leaving[count] = &player;
      count += Playhead::spend_in_frame(player, short_us) ? 0 : 1;
    }
    for (ClipPlayer* player : std::span(leaving).first(count)) {
      Playhead::give_back(*player, short_us);
      const Playhead at(*player);
      const std::size_t number = tables.track_number(player->clip(), at.track);
      hwy::Prefetch(&tables.tracks[number]);
      hwy::Prefetch(&tables.step_at(number, at.pass, at.step) + 1);
    }
    for (ClipPlayer* player : std::span(leaving).first(count)) {
      const std::size_t number = tables.track_number(player->clip(), Playhead(*player).track);
      const Tables::Track& track = tables.tracks[number];
      const auto duration_us = [&](std::uint32_t pass, std::uint32_t step) {
        return tables.step_at(number, pass, step).duration_us;
      };
      if (!(on_event && track.has_markers) &&
          Playhead::enter_next_frame(*player, track.passes, duration_us, short_us))
        continue;
      advance_alone(tables.atlas, *player, static_cast<std::size_t>(player - players.data()),
                    elapsed_us, on_event);
    }
  }
}

}  // namespace asset
