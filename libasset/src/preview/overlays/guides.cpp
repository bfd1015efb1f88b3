#include "preview/overlays/guides.hpp"

namespace asset::view {

void draw_border(DrawContext& context, const RectF& rect, float width, std::int64_t z) {
  context.fill_rect({rect.x - width, rect.y - width, rect.width + 2 * width, width}, z);
  context.fill_rect({rect.x - width, rect.y + rect.height, rect.width + 2 * width, width}, z);
  context.fill_rect({rect.x - width, rect.y, width, rect.height}, z);
  context.fill_rect({rect.x + rect.width, rect.y, width, rect.height}, z);
}

void draw_pose_guides(DrawContext& context, const Atlas& atlas, const Pose& pose,
                      float line_width) {
  const auto cross = [&](Vec2 center) {
    context.draw_line(center - Vec2{3, 0}, center + Vec2{3, 0}, 2 * line_width);
    context.draw_line(center - Vec2{0, 3}, center + Vec2{0, 3}, 2 * line_width);
  };
  const Frame& frame = atlas.frame(pose.frame);
  context.push();
  context.set_layer(Layer::overlay);
  context.set_color({255, 200, 87, 255});
  for (const NamedBox& named : frame.boxes) draw_border(context, pose.place(named.box), line_width);
  for (const NamedPoint& named : frame.points) cross(pose.place(named.point));
  context.set_color({255, 61, 127, 255});
  cross({});
  context.pop();
}

}  // namespace asset::view
