#pragma once

#include <asset/anim/pose.hpp>
#include <asset/draw/draw_context.hpp>

namespace asset::view {

/// A border of `width` around the outside of `rect`, in the current colour.
void draw_border(DrawContext& context, const RectF& rect, float width, std::int64_t z = 0);

/// Marks the anchor, which is at the origin, and the frame's boxes and points.
void draw_pose_guides(DrawContext& context, const Atlas& atlas, const Pose& pose, float line_width);

}  // namespace asset::view
