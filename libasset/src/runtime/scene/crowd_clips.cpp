#include <algorithm>
#include <array>
#include <asset/scene/crowd_clips.hpp>

#include "scene/clip_fast_path.hpp"

namespace asset {
namespace {

constexpr std::size_t crowd_group_size = 256;

void advance_alone(const Atlas& atlas, ClipPlayer& player, std::size_t position,
                   ElapsedTime elapsed, const CrowdCallback& on_event) {
  const auto report = [&](const Marker& marker) { on_event({position, &marker}); };
  const Advanced step = player.advance(atlas, elapsed, on_event ? report : MarkerCallback());
  if (step.ended && on_event) on_event({position, nullptr, step.leftover_us});
}

struct SpriteRun {
  std::size_t length = 1;
  bool drawn = false;
};

/// Takes the first sprite and those after it that have its page and no rotation. Draws them all, or
/// none if one may not be finite. Requires room for them.
ASSET_NO_INLINE SpriteRun draw_run(Recording& recording, std::uint32_t material,
                                   std::span<const BakedFrame* const> frames,
                                   const ClipPlayer* players, const ClipPlacement* placements) {
  const AxisAlignedView view(recording.current.transform);
  const std::uint32_t page = frames[0]->page;
  QuadWriter quads(recording, material);
  Float4 sum{};  // If this is finite, so is every corner.
  std::size_t i = 0;
  do {
    const BakedFrame& frame = *frames[i];
    const Corners corners = view.place(frame, *players++, *placements);
    quads.add(corners, frame.uv_box, frame.id, placements++->z);
    sum = sum + (corners.top + corners.bottom);
  } while (++i < frames.size() && frames[i]->page == page &&
           all_zero(placements->rotation_degrees));
  const bool finite = is_finite({sum, sum});
  if (!finite) quads.discard();
  return {i, finite};
}

}  // namespace

struct CrowdClips::Tables {
  Atlas atlas;
  std::vector<Texture> pages;
};

Result<CrowdClips> CrowdClips::create(const Atlas& atlas, std::span<const Texture> pages) {
  for (const Clip& clip : atlas.clips()) {
    for (const ClipTrack& track : clip.tracks) {
      for (const ClipFrame& entry : track.frames) {
        for (const FramePiece& piece : FramePieces(atlas.frame(entry.frame))) {
          const Texture texture = piece.page < pages.size() ? pages[piece.page] : Texture{};
          if (!lies_on_texture({texture, piece.rect}))
            return fault_of_surface(texture, piece.rect, entry.frame);
        }
      }
    }
  }
  CrowdClips crowd;
  crowd.tables_ = std::make_shared<Tables>(Tables{atlas, {pages.begin(), pages.end()}});
  return crowd;
}

// Which players leave their frame is unpredictable. So one loop advances those that stay and lists
// the others, without a branch.
void CrowdClips::advance(std::span<ClipPlayer> players, ElapsedTime elapsed,
                         const CrowdCallback& on_event) const {
  const Atlas& atlas = tables_->atlas;
  if (elapsed.us < 0 || elapsed.us > UINT32_MAX) {
    for (std::size_t i = 0; i < players.size(); ++i)
      advance_alone(atlas, players[i], i, elapsed, on_event);
    return;
  }
  const auto time_us = static_cast<std::uint32_t>(elapsed.us);
  std::array<ClipPlayer*, crowd_group_size> leaving;
  for (std::size_t first = 0; first < players.size(); first += crowd_group_size) {
    std::size_t count = 0;
    const auto group = players.subspan(first, std::min(crowd_group_size, players.size() - first));
    ASSET_UNROLL_4
    for (ClipPlayer& player : group) {
      prefetch_ahead(&player);
      leaving[count] = &player;
      count += Playhead::spend_in_frame(player, time_us) ? 0 : 1;
    }
    const AtlasStorage& storage = AtlasStorage::of(atlas);
    for (ClipPlayer* player : std::span(leaving).first(count)) {
      Playhead::undo_spend(*player, time_us);
      prefetch(&Playhead::frame(*player, storage) + 1);
    }
    for (ClipPlayer* player : std::span(leaving).first(count)) {
      const bool reports = on_event && !atlas.clip(player->clip()).markers.empty();
      if (reports || !Playhead::runs_normally(*player) ||
          !Playhead::enter_next_frame(*player, storage, elapsed.us))
        advance_alone(atlas, *player, static_cast<std::size_t>(player - players.data()), elapsed,
                      on_event);
    }
  }
}

// Finding a frame is a chain of loads, and placing it a chain of arithmetic. In separate loops, the
// processor overlaps many of each.
void CrowdClips::draw(DrawContext& context, std::span<const ClipPlayer> players,
                      std::span<const ClipPlacement> placements) const {
  assert(players.size() == placements.size());
  const std::size_t total = std::min(players.size(), placements.size());
  const auto& [atlas, pages] = *tables_;
  Recording& recording = Recording::of(context);
  std::array<const BakedFrame*, crowd_group_size> frames;
  for (std::size_t first = 0; first < total; first += crowd_group_size) {
    const std::size_t count = std::min(crowd_group_size, total - first);
    for (std::size_t i = 0; i < count; ++i) {
      frames[i] = &Playhead::frame(players[first + i], AtlasStorage::of(atlas));
      prefetch(frames[i]);
    }
    for (std::size_t i = 0; i < count;) {
      SpriteRun run;
      if (is_axis_aligned(recording.current.transform, placements[first + i]) &&
          has_texture(*frames[i], atlas, pages)) {
        recording.make_room_for_quads(count - i);
        run = draw_run(recording, recording.material_of(pages[frames[i]->page]),
                       std::span(frames).subspan(i, count - i), &players[first + i],
                       &placements[first + i]);
      }
      for (std::size_t k = first + i; !run.drawn && k < first + i + run.length; ++k)
        draw_clip(context, atlas, pages, players[k], placements[k]);
      i += run.length;
    }
  }
}

}  // namespace asset
