#include <asset/scene/draw_clip.hpp>

#include "scene/clip_fast_path.hpp"

namespace asset {
namespace {

/// Maps from the sprite's anchor to the target.
WideTransform transform_of(const Transform& context, const ClipPlayer& player,
                           const ClipPlacement& placement) {
  const auto view = WideTransform::of(context);
  WideTransform map = view;
  if (placement.rotation_degrees != 0) {
    const auto rotation = WideTransform::of(Transform::rotation(placement.rotation_degrees));
    map.x_axis = view.vectors(rotation.x_axis);
    map.y_axis = view.vectors(rotation.y_axis);
  }
  const Float4 scale = scale_of(player, placement);
  return {map.x_axis * shuffle<0, 0, 0, 0>(scale), map.y_axis * shuffle<1, 1, 1, 1>(scale),
          view.points(repeated(placement.position))};
}

ASSET_NO_INLINE void draw_any_clip(DrawContext& context, const Atlas& atlas,
                                   std::span<const Texture> pages, const ClipPlayer& player,
                                   const ClipPlacement& placement) {
  Recording& recording = Recording::of(context);
  const BakedFrame& frame = Playhead::frame(player, AtlasStorage::of(atlas));
  const WideTransform map = transform_of(recording.current.transform, player, placement);
  if (has_texture(frame, atlas, pages)) {
    add_quad(recording, pages[frame.page], map(frame.corners), frame.uv_box, frame.id, placement.z);
  } else {
    add_surface(recording, surface_of(atlas, pages, frame.id), map(frame.corners), placement.z);
  }
}

}  // namespace

void draw_clip(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
               const ClipPlayer& player, const ClipPlacement& placement) {
  Recording& recording = Recording::of(context);
  const BakedFrame& frame = Playhead::frame(player, AtlasStorage::of(atlas));
  recording.clip_frames.visit(&frame);
  const Transform& view = recording.current.transform;
  if (is_axis_aligned(view, placement) && has_texture(frame, atlas, pages) &&
      recording.has_room_for_quad()) [[likely]] {
    const auto material = recording.find_material(pages[frame.page]);
    const Corners corners = AxisAlignedView(view).place(frame, player, placement);
    if (material && is_finite(corners)) [[likely]] {
      return QuadWriter(recording, *material).add(corners, frame.uv_box, frame.id, placement.z);
    }
  }
  draw_any_clip(context, atlas, pages, player, placement);
}

}  // namespace asset
