#include <asset/scene/draw_clip.hpp>

#include "anim/playhead.hpp"
#include "draw/recording.hpp"
#include "scene/clip_view.hpp"

namespace asset {

void draw_clip(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
               const ClipPlayer& player, const ClipPlacement& placement) {
  const Playhead at(player);
  const Clip& clip = atlas.clip(player.clip());
  const FrameId frame = Passes(clip, at.track).frame(at.pass, at.step).frame;
  const Surface surface = surface_of(atlas, pages, frame);
  Recording& recording = Recording::of(context);
  if (!recording.accepts(surface)) return;
  const auto quad = ClipQuad::of(surface, anchor_of(atlas.frame(frame), &clip));
  const ClipView view(recording.current.transform);
  recording.add_quad(surface, view.place(quad, placement, at.side), placement.z);
}

}  // namespace asset
