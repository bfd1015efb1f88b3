// Sprites, shapes, text, lights and effects.

#include <asset/draw/draw_text.hpp>

#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/try.hpp"

using namespace asset;
using namespace asset::c;

static_assert(ASSET_ALIGN_RIGHT == static_cast<int>(TextAlign::right));

namespace {

constexpr asset_text_style default_text_style{};

TextStyle text_style_of(const asset_text_style& style) noexcept {
  return {static_cast<TextAlign>(style.align), style.wrap_width_px,
          style.line_spacing != 0 ? style.line_spacing : 1};
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): errors quote these expressions.
#define ASSET_VALID_TEXT_STYLE(style, atlas)           \
  ASSET_INDEX(style->font_id, (atlas).fonts().size()); \
  ASSET_INDEX(style->align, ASSET_ALIGN_RIGHT + 1);    \
  ASSET_FINITE(style->wrap_width_px, style->line_spacing)
// NOLINTEND(bugprone-macro-parentheses)

bool asset_draw_character(asset_frame* frame, const asset_character* character, float x, float y,
                          int64_t z) {
  ASSET_NOT_NULL(frame, character);
  ASSET_FINITE(x, y);
  return guarded([&] { character->character.draw(frame->context, {x, y}, z); });
}

bool asset_draw_sprite(asset_frame* frame, const asset_sprites* sprites, int32_t frame_id, float x,
                       float y, int64_t z) {
  ASSET_NOT_NULL(frame, sprites);
  ASSET_FINITE(x, y);
  const Sprites& art = sprites->sprites;
  ASSET_INDEX(frame_id, art.atlas().frames().size());
  return guarded([&] {
    frame->context.draw(surface_of(art.atlas(), art.pages(), static_cast<FrameId>(frame_id)),
                        {x, y}, z);
  });
}

bool asset_draw_nine_slice(asset_frame* frame, const asset_sprites* sprites, int32_t frame_id,
                           const asset_rect* rect, int64_t z) {
  ASSET_NOT_NULL(frame, sprites);
  ASSET_VALID_RECT(rect);
  const Sprites& art = sprites->sprites;
  ASSET_INDEX(frame_id, art.atlas().frames().size());
  return guarded([&] {
    frame->context.draw_nine_slice(
        nine_slice_of(art.atlas(), art.pages(), static_cast<FrameId>(frame_id)), rect_of(*rect), z);
  });
}

bool asset_draw_rect(asset_frame* frame, float x, float y, float width, float height, int64_t z) {
  ASSET_NOT_NULL(frame);
  ASSET_FINITE(x, y, width, height);
  return guarded([&] { frame->context.fill_rect({x, y, width, height}, z); });
}

bool asset_draw_line(asset_frame* frame, float x0, float y0, float x1, float y1, float width,
                     int64_t z) {
  ASSET_NOT_NULL(frame);
  ASSET_FINITE(x0, y0, x1, y1, width);
  return guarded([&] { frame->context.draw_line({x0, y0}, {x1, y1}, width, z); });
}

bool asset_draw_text(asset_frame* frame, const asset_sprites* sprites, const char* text,
                     const asset_text_style* style, float x, float y, int64_t z) {
  ASSET_NOT_NULL(frame, sprites, text);
  ASSET_FINITE(x, y);
  const Sprites& art = sprites->sprites;
  if (style == nullptr) style = &default_text_style;
  ASSET_VALID_TEXT_STYLE(style, art.atlas());
  return guarded([&] {
    draw_text(frame->context, art.atlas(), art.pages(), static_cast<FontId>(style->font_id), text,
              {{x, y}, z, text_style_of(*style)});
  });
}

bool asset_measure_text(const asset_sprites* sprites, const char* text,
                        const asset_text_style* style, asset_vec2* out) {
  ASSET_NOT_NULL(sprites, text, out);
  const Atlas& atlas = sprites->sprites.atlas();
  if (style == nullptr) style = &default_text_style;
  ASSET_VALID_TEXT_STYLE(style, atlas);
  *out = to_c(measure_text(atlas.fonts()[style->font_id], text, text_style_of(*style)).size);
  return true;
}

asset_light* asset_light_create(asset_loader* loader, float softness) {
  ASSET_NOT_NULL(loader);
  ASSET_REQUIRE(softness, softness >= 0 && softness <= 1, "is not from 0 to 1");
  return guarded([&]() -> Result<asset_light*> {
    ASSET_TRY(Light light, Light::create(loader->backend, softness));
    return new asset_light{loader->host, std::move(light)};
  });
}

void asset_light_free(asset_light* light) { delete light; }

bool asset_draw_light(asset_frame* frame, const asset_light* light, float x, float y,
                      float radius_x, float radius_y, uint32_t color) {
  ASSET_NOT_NULL(frame, light);
  ASSET_FINITE(x, y, radius_x, radius_y);
  return guarded([&] {
    light->light.draw(frame->context, {x, y}, {radius_x, radius_y}, color_of(color));
  });
}

bool asset_draw_light_shape(asset_frame* frame, const asset_light* light, float x, float y,
                            float radius_x, float radius_y, int64_t z) {
  ASSET_NOT_NULL(frame, light);
  ASSET_FINITE(x, y, radius_x, radius_y);
  return guarded([&] { light->light.draw_shape(frame->context, {x, y}, {radius_x, radius_y}, z); });
}

bool asset_draw_shockwave(asset_frame* frame, float x, float y, float radius, float width,
                          float strength, int64_t z) {
  ASSET_NOT_NULL(frame);
  ASSET_FINITE(x, y, radius, width, strength);
  return guarded([&] {
    frame->context.draw_effect(Shockwave{{x, y}, radius, width, strength}, z);
  });
}

bool asset_draw_glass(asset_frame* frame, const asset_rect* rect, float bevel, float strength,
                      int64_t z) {
  ASSET_NOT_NULL(frame);
  ASSET_VALID_RECT(rect);
  ASSET_FINITE(bevel, strength);
  return guarded([&] { frame->context.draw_effect(Glass{rect_of(*rect), bevel, strength}, z); });
}

bool asset_draw_fire(asset_frame* frame, const asset_rect* rect, double seconds, float haze,
                     uint32_t seed, uint32_t color, int64_t z) {
  ASSET_NOT_NULL(frame);
  ASSET_VALID_RECT(rect);
  ASSET_FINITE(seconds, haze);
  const Fire fire{rect_of(*rect), time_of(seconds).us, haze, seed, color_of(color)};
  return guarded([&] { frame->context.draw_effect(fire, z); });
}
