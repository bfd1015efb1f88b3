// TexturePacker's JSON, as a hash or an array: one file for each page.

#include <algorithm>

#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/packer_frames.hpp"

namespace asset {
namespace {

JsonObject animations_on_page(std::span<const FlatClip> clips, std::size_t page) {
  JsonObject animations;
  for (const FlatClip& clip : clips) {
    if (clip.steps.front().frame->page != page) continue;
    std::vector<Json> names;
    names.reserve(clip.steps.size());
    for (const FlatClip::Step& step : clip.steps) names.emplace_back(step.frame->name);
    animations.add_line(clip.name, Json::list(names), 2);
  }
  return animations;
}

ExportedFiles export_packer_json(const ExportSource& source, bool is_array, Job& job) {
  const Manifest& atlas = source.atlas;
  const auto anchors = stated_anchors_by_frame(atlas);
  std::vector<JsonObject> hashes(atlas.pages.size());
  std::vector<std::vector<Json>> arrays(atlas.pages.size());
  for (const std::size_t id : frames_in_natural_order(atlas)) {
    const Frame& frame = atlas.frames[id];
    JsonObject json;
    if (is_array) json.add("filename", frame.name);
    json.add_all(packer_frame(frame, anchors[id], "pivot"));
    if (frame.nine_slice) json.add("scale9Borders", packer_nine_slice_centre(frame));
    if (is_array) {
      arrays[frame.page].push_back(json);
    } else {
      hashes[frame.page].add_line(frame.name, json, 2);
    }
  }
  const std::vector<FlatClip> clips = flat_clips(source, Repeats::written_out, job.log);
  ExportedFiles files;
  for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
    JsonObject sheet;
    sheet.add("frames", is_array ? Json::list_by_line(arrays[page], 2) : Json(hashes[page]));
    if (const JsonObject animations = animations_on_page(clips, page); !animations.empty())
      sheet.add_line("animations", animations, 1);
    sheet.add_line("meta",
                   JsonObject()
                       .add("app", "atlaspack")
                       .add("version", "1.0")
                       .add("image", source.image_of(page))
                       .add("format", "RGBA8888")
                       .add("size", packer_size(atlas.pages[page].size))
                       .add("scale", Json(atlas.scale).text()),
                   1);
    files.push_back({source.data_file(is_array ? ".array.json" : ".hash.json", page),
                     Json(sheet).text() + '\n'});
  }
  return files;
}

}  // namespace

ExportedFiles export_json_hash(const ExportSource& source, Job& job) {
  return export_packer_json(source, false, job);
}

ExportedFiles export_json_array(const ExportSource& source, Job& job) {
  return export_packer_json(source, true, job);
}

}  // namespace asset
