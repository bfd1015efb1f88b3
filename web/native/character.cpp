// What src/character.ts reads of a character, beyond the C interface.

#include "c/handles.hpp"

extern "C" {

double web_character_speed(const asset_character* handle) {
  return handle->character.player().speed();
}

bool web_character_paused(const asset_character* handle) {
  return handle->character.player().paused();
}

/// The anchor in fractions of the frame's canvas.
bool web_character_origin(const asset_character* handle, asset_vec2* out) {
  const asset::Atlas& atlas = handle->character.atlas();
  const asset::Pose pose = handle->character.player().pose(atlas);
  const asset::Size canvas = atlas.frame(pose.frame).size;
  *out = {pose.anchor.x / static_cast<float>(std::max(canvas.width, 1)),
          pose.anchor.y / static_cast<float>(std::max(canvas.height, 1))};
  return true;
}
}
