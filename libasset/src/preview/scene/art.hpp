#pragma once

#include <asset/anim/pose.hpp>
#include <asset/draw/draw_context.hpp>
#include <memory>
#include <vector>

namespace asset::view {

/// An atlas with its pages in a backend, for as long as this lives.
class Art {
 public:
  [[nodiscard]] static Result<std::shared_ptr<const Art>> create(LoadedAtlas loaded,
                                                                 Backend& backend);
  Art(Atlas loaded, std::vector<Texture> textures, Backend& backend)
      : atlas(std::move(loaded)), pages(std::move(textures)), backend_(backend) {}
  Art(const Art&) = delete;
  Art& operator=(const Art&) = delete;
  ~Art();

  const Atlas atlas;
  const std::vector<Texture> pages;

 private:
  Backend& backend_;
};

using SharedArt = std::shared_ptr<const Art>;

/// A frame `width` wide around the outside of `rect`, in the current colour.
void draw_border(DrawContext& context, const RectF& rect, float width, std::int64_t z = 0);

/// Marks the anchor, which is at the origin, and the frame's boxes and points.
void draw_pose_guides(DrawContext& context, const Atlas& atlas, const Pose& pose, float line_width);

}  // namespace asset::view
