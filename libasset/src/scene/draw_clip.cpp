#include <asset/scene/draw_clip.hpp>

#include "draw/affine.hpp"

namespace asset {

void draw_clip(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
               const ClipPlayer& player, const ClipPlacement& placement) {
  const Pose pose = player.pose(atlas);
  Transform map{{pose.mirrored ? -placement.scale.x : placement.scale.x, 0},
                {0, placement.scale.y}};
  if (placement.rotation_degrees != 0) {
    map = affine::compose(Transform::rotation(placement.rotation_degrees), map);
  }
  map.origin = placement.position - affine::map_vector(map, pose.anchor);
  context.draw_transformed(surface_of(atlas, pages, pose.frame), map, placement.z);
}

}  // namespace asset
