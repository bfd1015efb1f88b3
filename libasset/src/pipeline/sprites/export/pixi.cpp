// PixiJS 8: a sprite sheet for each page.

#include <algorithm>

#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/packer_frames.hpp"

namespace asset {
namespace {

struct PixiSheet {
  JsonObject frames;
  JsonObject animations;
  JsonObject clips;  // The data that `animations` cannot hold.
};

std::string pixi_file(const ExportSource& source, std::size_t page) {
  return source.data_file(".pixi.json", page);
}

Json pixi_frame(const Frame& frame, std::optional<Vec2> anchor, float scale) {
  JsonObject json = packer_frame(frame, anchor);
  if (const auto& sides = frame.nine_slice) {
    // PixiJS divides every other length by the scale itself.
    const auto shown = [&](std::int32_t px) { return static_cast<float>(px) / scale; };
    json.add("borders", JsonObject()
                            .add("left", shown(sides->left))
                            .add("top", shown(sides->top))
                            .add("right", shown(sides->right))
                            .add("bottom", shown(sides->bottom)));
  }
  return json;
}

void add_pixi_clip(const FlatClip& clip, PixiSheet& sheet) {
  std::vector<Json> names, durations;
  for (const FlatClip::Step& step : clip.steps) {
    names.emplace_back(step.frame->name);
    durations.emplace_back(static_cast<double>(step.duration_us) / 1000);
  }
  sheet.animations.add_line(clip.name, Json::list(names), 2);
  JsonObject playback;
  playback.add("loop", clip.plays == 0).add("durationsMs", Json::list(durations));
  if (!clip.markers.empty()) playback.add("markers", packer_markers(clip.markers));
  sheet.clips.add_line(clip.name, playback, 2);
}

Json pixi_meta(const ExportSource& source, std::size_t page) {
  const std::vector<Page>& pages = source.atlas.pages;
  JsonObject meta;
  meta.add("app", "atlaspack")
      .add("image", source.image_of(page))
      .add("format", "RGBA8888")
      .add("size", packer_size(pages[page].size))
      .add("scale", source.atlas.scale);
  // If the pages listed each other, loading two at once would never finish. With no list at all
  // on the later ones, it would throw.
  std::vector<Json> others;
  for (std::size_t other = 1; page == 0 && other < pages.size(); ++other)
    others.emplace_back(to_utf8(path_from_utf8(pixi_file(source, other)).filename()));
  if (pages.size() > 1) meta.add("related_multi_packs", Json::list(others));
  return meta;
}

}  // namespace

ExportedFiles export_pixi(const ExportSource& source, Job& job) {
  refuse_for_javascript("PixiJS", {"__proto__"}, source, job.log);
  const Manifest& atlas = source.atlas;
  const auto anchors = stated_anchors_by_frame(atlas);
  std::vector<PixiSheet> sheets(atlas.pages.size());
  for (std::size_t id = 0; id < atlas.frames.size(); ++id) {
    const Frame& frame = atlas.frames[id];
    sheets[frame.page].frames.add_line(frame.name, pixi_frame(frame, anchors[id], atlas.scale), 2);
  }
  for (const FlatClip& clip : flat_clips(source, Repeats::written_out, job.log)) {
    const std::uint32_t page = clip.steps.front().frame->page;
    if (std::all_of(clip.steps.begin(), clip.steps.end(),
                    [&](const FlatClip::Step& step) { return step.frame->page == page; })) {
      add_pixi_clip(clip, sheets[page]);
    } else {
      job.log.warning(
          codes::clip_left_out, source.place,
          concat("PixiJS cannot take the clip ", in_quotes(clip.name),
                 ", which lies on several pages"),
          "raise --max-size, add --no-merge if clips share pictures, or leave out --keep-layout");
    }
  }
  ExportedFiles files;
  for (std::size_t page = 0; page < sheets.size(); ++page) {
    const Json sheet = JsonObject()
                           .add("frames", sheets[page].frames)
                           .add_line("animations", sheets[page].animations, 1)
                           .add_line("clips", sheets[page].clips, 1)
                           .add_line("meta", pixi_meta(source, page), 1);
    files.push_back({pixi_file(source, page), sheet.text() + '\n'});
  }
  return files;
}

}  // namespace asset
