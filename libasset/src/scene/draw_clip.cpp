#include <algorithm>
#include <array>
#include <asset/scene/draw_clip.hpp>
#include <vector>

#include "anim/passes.hpp"
#include "draw/recording.hpp"

namespace asset {
namespace {

// From a point relative to the anchor to the target.
HWY_INLINE WideTransform place_clip(const WideTransform& view, const ClipPlacement& placement,
                                    bool mirrored) {
  WideTransform map = view;
  if (placement.rotation_degrees != 0) [[unlikely]] {
    const auto turn = WideTransform::of(Transform::rotation(placement.rotation_degrees));
    map.x_axis = view.vectors(turn.x_axis);
    map.y_axis = view.vectors(turn.y_axis);
  }
  // A table and not a choice, since in a crowd no processor can guess the side.
  static constexpr float sides[] = {1, -1};
  const float across = sides[int{mirrored}] * placement.scale.x;
  const float down = placement.scale.y;
  return {map.x_axis * Four{across, across, across, across},
          map.y_axis * Four{down, down, down, down},
          view.points(four_of(placement.position, placement.position))};
}

}  // namespace

void draw_clip(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
               const ClipPlayer& player, const ClipPlacement& placement) {
  const Pose pose = player.pose(atlas);
  Recording& recording = Recording::of(context);
  const auto view = WideTransform::of(recording.current.transform);
  recording.add_surface(surface_of(atlas, pages, pose.frame),
                        place_clip(view, placement, pose.mirrored), Vec2{} - pose.anchor,
                        placement.z);
}

struct CrowdDrawer::Tables {
  /// A frame of a track, with its corners relative to its anchor.
  struct alignas(64) Shape {
    Corners corners;
    Four uv;
    const Texture* texture;  ///< Null for a frame without texels.
    FrameId frame;
  };
  struct Track {
    Passes passes;
    std::size_t first_shape;
  };

  std::vector<std::size_t> first_track_of_clip;
  std::vector<Track> tracks;
  std::vector<Shape> shapes;
  std::vector<Texture> pages;

  [[nodiscard]] const Shape& shape_of(const ClipPlayer& player) const {
    const Playhead at(player);
    const Track& track =
        tracks[first_track_of_clip[static_cast<std::size_t>(player.clip())] + at.track];
    return shapes[track.first_shape + track.passes.index(at.pass, at.step)];
  }
};

Result<CrowdDrawer> CrowdDrawer::create(const Atlas& atlas, std::span<const Texture> pages) {
  auto tables = std::make_shared<Tables>();
  tables->pages.assign(pages.begin(), pages.end());
  for (const Clip& clip : atlas.clips()) {
    tables->first_track_of_clip.push_back(tables->tracks.size());
    for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
      tables->tracks.push_back({Passes(clip, track), tables->shapes.size()});
      for (const ClipFrame& shown : clip.tracks[track].frames) {
        const Surface surface = surface_of(atlas, pages, shown.frame);
        if (!lies_on_texture(surface)) {
          return fault_of_surface(surface.texture, surface.texels, surface.frame);
        }
        const Frame& frame = atlas.frame(shown.frame);
        const Vec2 anchor = anchor_of(frame, &clip);
        tables->shapes.push_back({corners_at(surface, Vec2{} - anchor), uv_box_of(surface),
                                  surface.texels.empty() ? nullptr : &tables->pages[frame.page],
                                  shown.frame});
      }
    }
  }
  CrowdDrawer drawer;
  drawer.tables_ = std::move(tables);
  return drawer;
}

void CrowdDrawer::draw(DrawContext& context, std::span<const ClipPlayer> players,
                       std::span<const ClipPlacement> placements) const {
  assert(players.size() == placements.size());
  const std::size_t count = std::min(players.size(), placements.size());
  Recording& recording = Recording::of(context);
  const auto view = WideTransform::of(recording.current.transform);
  // Finding a shape is a chain of loads, and placing it one of arithmetic. In loops of their own,
  // the processor overlaps many of each.
  std::array<const Tables::Shape*, 64> shapes;
  for (std::size_t first = 0; first < count; first += shapes.size()) {
    const std::size_t length = std::min(shapes.size(), count - first);
    for (std::size_t i = 0; i < length; ++i) shapes[i] = &tables_->shape_of(players[first + i]);

    Recording::QuadWriter quads(recording, length);
    const Texture* texture = nullptr;
    for (std::size_t i = 0; i < length; ++i) {
      const Tables::Shape& shape = *shapes[i];
      if (shape.texture == nullptr) continue;
      if (shape.texture != texture) quads.set_texture(*shape.texture);
      texture = shape.texture;
      const ClipPlacement& placement = placements[first + i];
      const WideTransform map = place_clip(view, placement, Playhead(players[first + i]).mirrored);
      quads.add(map(shape.corners), shape.uv, shape.frame, placement.z);
    }
  }
}

}  // namespace asset
