#include <cstddef>

#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/try.hpp"

using namespace asset;
using namespace asset::c;

// The game's array is drawn without a copy.
static_assert(sizeof(asset_placement) == sizeof(ClipPlacement) &&
              offsetof(asset_placement, z) == offsetof(ClipPlacement, z) &&
              offsetof(asset_placement, rotation_degrees) ==
                  offsetof(ClipPlacement, rotation_degrees) &&
              offsetof(asset_placement, scale_x) == offsetof(ClipPlacement, scale));

asset_crowd* asset_crowd_create(const asset_sprites* sprites) {
  ASSET_NOT_NULL(sprites);
  return guarded([&]() -> Result<asset_crowd*> {
    const Sprites& art = sprites->sprites;
    ASSET_TRY(CrowdClips clips, CrowdClips::create(art.atlas(), art.pages()));
    return new asset_crowd{sprites->host, SpritesAccess::keep_textures(art), art.atlas(),
                           std::move(clips)};
  });
}

void asset_crowd_free(asset_crowd* crowd) { delete crowd; }

int32_t asset_crowd_add(asset_crowd* crowd, int32_t clip_id, int32_t facing) {
  ASSET_NOT_NULL(crowd);
  ASSET_INDEX(clip_id, crowd->atlas.clips().size());
  ASSET_INDEX(facing, direction_count);
  return guarded([&]() -> Result<std::int32_t> {
    crowd->players.emplace_back(crowd->atlas, static_cast<ClipId>(clip_id),
                                static_cast<Direction>(facing));
    return size_of(crowd->players) - 1;
  });
}

bool asset_crowd_remove(asset_crowd* crowd, int32_t index) {
  ASSET_NOT_NULL(crowd);
  ASSET_INDEX(index, crowd->players.size());
  crowd->players[index] = crowd->players.back();
  crowd->players.pop_back();
  return true;
}

bool asset_crowd_play(asset_crowd* crowd, int32_t index, int32_t clip_id) {
  ASSET_NOT_NULL(crowd);
  ASSET_INDEX(index, crowd->players.size());
  ASSET_INDEX(clip_id, crowd->atlas.clips().size());
  crowd->players[index].play(crowd->atlas, static_cast<ClipId>(clip_id));
  return true;
}

bool asset_crowd_face(asset_crowd* crowd, int32_t index, int32_t facing) {
  ASSET_NOT_NULL(crowd);
  ASSET_INDEX(index, crowd->players.size());
  ASSET_INDEX(facing, direction_count);
  crowd->players[index].face(crowd->atlas, static_cast<Direction>(facing));
  return true;
}

bool asset_crowd_set_speed(asset_crowd* crowd, int32_t index, double factor) {
  ASSET_NOT_NULL(crowd);
  ASSET_INDEX(index, crowd->players.size());
  ASSET_FINITE(factor);
  ASSET_NOT_NEGATIVE(factor);
  crowd->players[index].set_speed(factor);
  return true;
}

bool asset_crowd_skip(asset_crowd* crowd, int32_t index, double seconds) {
  ASSET_NOT_NULL(crowd);
  ASSET_INDEX(index, crowd->players.size());
  ASSET_TIME_STEP(seconds);
  // Even a step of 0 would use up the markers of the first frame.
  if (seconds > 0) crowd->players[index].advance(crowd->atlas, time_of(seconds));
  return true;
}

int32_t asset_crowd_advance(asset_crowd* crowd, double seconds) {
  ASSET_NOT_NULL(crowd);
  ASSET_TIME_STEP(seconds);
  return guarded([&]() -> Result<std::int32_t> {
    auto& events = crowd->events;
    events.clear();
    events.reserve(crowd->players.capacity());
    crowd->clips.advance(crowd->players, time_of(seconds), [&](const CrowdEvent& event) {
      events.push_back({static_cast<std::int32_t>(event.player),
                        event.marker != nullptr ? event.marker->name.c_str() : nullptr});
    });
    return size_of(events);
  });
}

const asset_crowd_event* asset_crowd_events(const asset_crowd* crowd) {
  static constexpr asset_crowd_event none{};  // A null pointer would mean a failure.
  ASSET_NOT_NULL(crowd);
  return crowd->events.empty() ? &none : crowd->events.data();
}

bool asset_draw_crowd(asset_frame* frame, const asset_crowd* crowd,
                      const asset_placement* placements, int32_t count) {
  ASSET_NOT_NULL(frame, crowd);
  ASSET_REQUIRE(count, count == size_of(crowd->players), "is not the number of members");
  if (count > 0) ASSET_NOT_NULL(placements);
  return guarded([&] {
    crowd->clips.draw(frame->context, crowd->players,
                      {reinterpret_cast<const ClipPlacement*>(placements), crowd->players.size()});
  });
}
