// What src/crowd.ts needs of a crowd, beyond the C interface.

#include <vector>

#include "c/handles.hpp"
#include "c/values.hpp"

namespace {

// The C interface wants room for the events before their number is known.
std::vector<asset_crowd_event> crowd_events;

}  // namespace

extern "C" {

/// Returns the number of events. `web_crowd_events` has them until the next call.
std::int32_t web_crowd_advance(asset_crowd* crowd, double seconds) {
  ASSET_TIME_STEP(seconds);
  crowd_events.clear();
  crowd->clips.advance(
      crowd->players, asset::c::time_of(seconds), [](const asset::CrowdEvent& event) {
        crowd_events.push_back({static_cast<std::int32_t>(event.player),
                                event.marker != nullptr ? event.marker->name.c_str() : nullptr});
      });
  return asset::c::size_of(crowd_events);
}

const asset_crowd_event* web_crowd_events() { return crowd_events.data(); }

/// Adds a member that is `seconds` into its clip.
std::int32_t web_crowd_add(asset_crowd* crowd, std::int32_t clip_id, std::int32_t facing,
                           double seconds) {
  ASSET_TIME_STEP(seconds);
  const std::int32_t index = asset_crowd_add(crowd, clip_id, facing);
  // Even a step of 0 would use up the markers of the first frame.
  if (index >= 0 && seconds > 0)
    crowd->players.back().advance(crowd->atlas, asset::c::time_of(seconds));
  return index;
}
}
