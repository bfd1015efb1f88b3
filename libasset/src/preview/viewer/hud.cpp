#include "preview/viewer/hud.hpp"

#include <asset/draw/draw_text.hpp>

namespace asset::view {
namespace {

constexpr std::int64_t hud_z = INT64_MAX;
constexpr float hud_margin_px = 4;

// A band across the top, with `place` 0, or the bottom, with 1.
void draw_band(DrawContext& context, const Sprites& font, std::string_view text, Vec2 room,
               float place, Rgba color) {
  if (text.empty()) return;
  const TextStyle style{.wrap_width_px = room.x - 2 * hud_margin_px};
  const float height = measure_text(font.atlas().font({}), text, style).size.y + 2 * hud_margin_px;
  const float top = place * (room.y - height);
  context.set_color(color);
  context.fill_rect({0, top, room.x, height}, hud_z);
  context.set_color({236, 238, 246, 255});
  draw_text(context, font.atlas(), font.pages(), {}, text,
            {{hud_margin_px, top + hud_margin_px}, hud_z, style});
}

}  // namespace

void draw_hud(DrawContext& context, const Sprites& font, const Hud& hud, const RectF& window) {
  context.push();
  context.set_layer(Layer::overlay);
  context.set_blend(blend_behind);
  context.set_color({43, 49, 72, 255});
  context.fill_rect(window, hud_z);
  context.set_blend(std::nullopt);

  const float scale = std::max(1.0F, std::floor(window.width / 760));
  context.scale({scale, scale});
  const Vec2 room = Vec2{window.width, window.height} * (1 / scale);
  draw_band(context, font, hud.help, room, 1, {12, 14, 24, 200});
  draw_band(context, font, hud.faults, room, 0, {150, 24, 36, 255});
  context.pop();
}

}  // namespace asset::view
