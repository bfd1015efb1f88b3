// Phaser 3 and 4: a multiatlas, and a file of animations.

#include <algorithm>

#include "pipeline/sprites/export/packer_frames.hpp"

namespace asset {
namespace {

std::string phaser_atlas(const ExportSource& source) {
  const Manifest& atlas = source.atlas;
  const auto anchors = stated_anchors_by_frame(atlas);
  std::vector<std::vector<Json>> frames_on(atlas.pages.size());
  for (std::size_t id = 0; id < atlas.frames.size(); ++id) {
    const Frame& frame = atlas.frames[id];
    JsonObject json;
    json.add("filename", frame.name).add_all(packer_frame(frame, anchors[id]));
    if (frame.nine_slice) json.add("scale9Borders", packer_nine_slice_centre(frame));
    frames_on[frame.page].push_back(json);
  }
  std::vector<Json> textures;
  textures.reserve(atlas.pages.size());
  for (const Page& page : atlas.pages) {
    JsonObject texture;
    texture.add("image", source.image_of(textures.size()));
    if (const std::string normals = companion_file(page, "normal"); !normals.empty())
      texture.add("normalMap", source.image_prefix + normals);
    textures.push_back(texture.add("format", "RGBA8888")
                           .add("size", packer_size(page.size))
                           .add("scale", atlas.scale)
                           .add("frames", Json::list_by_line(frames_on[textures.size()], 2)));
  }
  return Json(JsonObject()
                  .add("textures", Json::list_by_line(textures, 1))
                  .add_line("meta", JsonObject().add("app", "atlaspack"), 1))
             .text() +
         '\n';
}

// A frame's duration replaces that of the frame rate, but before Phaser 3.80 it is added to it. So
// either the rate gives all the time, or the durations do and the rate gives a microsecond.
Json phaser_animation(const FlatClip& clip, std::string_view texture_key) {
  const std::int64_t first_us = clip.steps.front().duration_us;
  const bool is_even = std::ranges::all_of(
      clip.steps, [&](const FlatClip::Step& step) { return step.duration_us == first_us; });
  std::vector<Json> frames;
  frames.reserve(clip.steps.size());
  for (const FlatClip::Step& step : clip.steps) {
    frames.push_back(
        JsonObject()
            .add("key", texture_key)
            .add("frame", step.frame->name)
            .add("duration", is_even ? 0 : static_cast<double>(step.duration_us) / 1000));
  }
  JsonObject json;
  json.add("key", clip.name)
      .add("type", "frame")
      .add("frameRate", 1e6 / static_cast<double>(is_even ? first_us : 1))
      .add("repeat", std::int64_t{clip.plays} - 1)
      .add("yoyo", false);
  if (!clip.markers.empty()) json.add("markers", packer_markers(clip.markers));
  return json.add("frames", Json::list_by_line(frames, 2));
}

}  // namespace

ExportedFiles export_phaser(const ExportSource& source, Job& job) {
  refuse_for_javascript("Phaser", {"__BASE", "__proto__", "hasOwnProperty"}, source, job.log);
  std::vector<Json> animations;
  for (const FlatClip& clip : flat_clips(source, Repeats::counted, job.log))
    animations.push_back(phaser_animation(clip, source.name));
  ExportedFiles files{{source.data_file(".phaser.json"), phaser_atlas(source)}};
  if (animations.empty() && !source.data_pattern.empty()) return files;
  files.push_back(
      {source.stem + ".anims.json",
       Json(JsonObject().add("anims", Json::list_by_line(animations, 1))).text() + '\n'});
  return files;
}

}  // namespace asset
