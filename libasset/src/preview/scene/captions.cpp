#include <asset/draw/draw_text.hpp>

#include "preview/overlays/guides.hpp"
#include "preview/scene/decorations.hpp"

namespace asset::view {
namespace {

// Above every overlay.
constexpr std::int64_t caption_z = INT64_MAX - 2;

void draw_panel(DrawContext& context, const Panel& panel, const RectF& box, float strength) {
  context.set_color(faded({255, 255, 255, 255}, strength));
  if (panel.glass) context.draw_effect(Glass{box, 4, 3}, caption_z);
  context.set_color(faded(panel.color, strength));
  if (panel.art) {
    context.draw_nine_slice(nine_slice_of(panel.art->atlas(), panel.art->pages(), panel.frame), box,
                            caption_z);
  } else {
    context.fill_rect(box, caption_z);
  }
  context.set_color(faded(panel.border, strength));
  draw_border(context, {box.x + 1, box.y + 1, box.width - 2, box.height - 2}, 1, caption_z);
}

// Puts the point `caption.place` of the box at `pixel`.
void draw_caption(DrawContext& context, const Caption& caption, Vec2 pixel, float zoom,
                  float strength) {
  const Sprites& art = *caption.art;
  const Vec2 text = measure_text(art.atlas().font(caption.font), caption.text, caption.style).size;
  const Vec2 padding = caption.panel.padding;
  const RectF box{0, 0, std::ceil(text.x) + 2 * padding.x, std::ceil(text.y) + 2 * padding.y};
  const float scale = caption.scale * zoom;
  context.push();
  context.set_layer(Layer::overlay);
  if (scale != std::floor(scale)) context.set_sampling(Sampling::bilinear);
  context.translate({std::floor(pixel.x - caption.place.x * box.width * scale),
                     std::floor(pixel.y - caption.place.y * box.height * scale)});
  context.scale({scale, scale});
  draw_panel(context, caption.panel, box, strength);
  context.set_color(faded(caption.color, strength));
  const float aligned_x = std::ceil(text.x * static_cast<float>(caption.style.align) / 2);
  draw_text(context, art.atlas(), art.pages(), caption.font, caption.text,
            {padding + Vec2{aligned_x, 0}, caption_z, caption.style});
  context.pop();
}

}  // namespace

void draw_captions(DrawContext& context, const SceneSnapshot& now, const Camera& camera,
                   float text_zoom) {
  const RectF picture = camera.screen();
  for (const Caption& caption : now.scene.captions) {
    const float strength = now.strength(caption.timing);
    if (strength == 0) continue;
    if (caption.spots.empty()) {
      const Vec2 place{picture.width * caption.place.x, picture.height * caption.place.y};
      draw_caption(context, caption, place + caption.offset * text_zoom, text_zoom, strength);
    }
    for (const Spot& spot : caption.spots) {
      draw_caption(context, caption, camera.transform().apply(now.pixel_of(spot)), text_zoom,
                   strength);
    }
  }
}

}  // namespace asset::view
