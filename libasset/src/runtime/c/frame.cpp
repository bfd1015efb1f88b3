// A frame's settings.

#include "c/handles.hpp"
#include "c/values.hpp"

using namespace asset;
using namespace asset::c;

static_assert(ASSET_OVERLAY_LAYER == static_cast<int>(Layer::overlay));

asset_frame* asset_frame_create() {
  return guarded([]() -> Result<asset_frame*> { return new asset_frame; });
}

void asset_frame_free(asset_frame* frame) { delete frame; }

bool asset_frame_push(asset_frame* frame) {
  ASSET_NOT_NULL(frame);
  return guarded([&] { frame->context.push(); });
}

bool asset_frame_pop(asset_frame* frame) {
  ASSET_NOT_NULL(frame);
  return guarded([&] { frame->context.pop(); });
}

bool asset_frame_translate(asset_frame* frame, float x, float y) {
  ASSET_NOT_NULL(frame);
  ASSET_FINITE(x, y);
  frame->context.translate({x, y});
  return true;
}

bool asset_frame_rotate(asset_frame* frame, float degrees_clockwise) {
  ASSET_NOT_NULL(frame);
  ASSET_FINITE(degrees_clockwise);
  frame->context.rotate(degrees_clockwise);
  return true;
}

bool asset_frame_scale(asset_frame* frame, float x, float y) {
  ASSET_NOT_NULL(frame);
  ASSET_FINITE(x, y);
  frame->context.scale({x, y});
  return true;
}

bool asset_frame_use_camera(asset_frame* frame, const asset_camera* camera) {
  ASSET_NOT_NULL(frame);
  ASSET_VALID_CAMERA(camera);
  frame->context.multiply(camera_of(*camera).transform());
  return true;
}

bool asset_frame_set_color(asset_frame* frame, uint32_t color) {
  ASSET_NOT_NULL(frame);
  frame->context.set_color(color_of(color));
  return true;
}

bool asset_frame_set_layer(asset_frame* frame, int32_t layer) {
  ASSET_NOT_NULL(frame);
  ASSET_INDEX(layer, ASSET_OVERLAY_LAYER + 1);
  return guarded([&] { frame->context.set_layer(static_cast<Layer>(layer)); });
}

bool asset_frame_set_blend(asset_frame* frame, int32_t blend) {
  static constexpr std::optional<Blend> blends[] = {std::nullopt, Blend::alpha(), Blend::additive(),
                                                    Blend::multiply()};
  ASSET_NOT_NULL(frame);
  ASSET_INDEX(blend, std::size(blends));
  return guarded([&] { frame->context.set_blend(blends[blend]); });
}

bool asset_frame_set_bilinear(asset_frame* frame, bool bilinear) {
  ASSET_NOT_NULL(frame);
  return guarded(
      [&] { frame->context.set_sampling(bilinear ? Sampling::bilinear : Sampling::nearest); });
}

bool asset_frame_set_lighting(asset_frame* frame, uint32_t ambient, int32_t divisor) {
  ASSET_NOT_NULL(frame);
  ASSET_INDEX(divisor, Lighting::max_divisor + 1);
  frame->context.set_lighting(divisor > 0 ? std::optional(Lighting{color_of(ambient), divisor})
                                          : std::nullopt);
  return true;
}
