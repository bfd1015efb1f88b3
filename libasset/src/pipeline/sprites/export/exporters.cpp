#include "pipeline/sprites/export/exporters.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

constexpr unsigned godot_maps = lack::normal_maps | lack::specular_maps;
constexpr unsigned companions = godot_maps | lack::other_companions;
constexpr unsigned native_only =
    lack::mirroring | lack::pieces | lack::fonts | lack::mirrored_directions | companions;
constexpr unsigned game_data = lack::markers | lack::boxes_and_points;
// Many engines read this format, and some of them filter straight alpha.
constexpr unsigned packer_json_lacks =
    native_only | lack::markers | lack::anchors_by_clip | lack::premultiplying_on_load;
// libGDX turns sprites the other way, so it could not share our pages.
constexpr unsigned libgdx_lacks = native_only | lack::markers | lack::other_boxes_and_points |
                                  lack::rotation | lack::webp | lack::premultiplying_on_load;

constexpr Exporter exporter_table[] = {
    // Phaser reads `rotated`, but draws such frames wrongly.
    {"phaser", ".phaser.json", export_phaser,
     (native_only & ~lack::normal_maps) | lack::rotation | lack::premultiplied |
         lack::anchors_by_clip,
     true, DataFiles::one},
    {"pixi", ".pixi.json", export_pixi,
     native_only | lack::premultiplied | lack::clips_across_pages | lack::anchors_by_clip, true,
     DataFiles::one_per_page},
    {"json-hash", ".hash.json", export_json_hash, packer_json_lacks, true, DataFiles::one_per_page},
    {"json-array", ".array.json", export_json_array, packer_json_lacks, true,
     DataFiles::one_per_page},
    {"starling", ".xml", export_starling,
     native_only | game_data | lack::nine_slices | lack::anchors_by_clip, true,
     DataFiles::one_per_page},
    {"libgdx", ".atlas", export_libgdx, libgdx_lacks, true, DataFiles::one},
    {"libgdx-legacy", ".atlas", export_libgdx_legacy, libgdx_lacks, true, DataFiles::one},
    {"godot", ".tres", export_godot,
     (native_only & ~godot_maps) | game_data | lack::rotation | lack::premultiplied |
         lack::premultiplying_on_load},
    {"css", ".css", export_css,
     native_only | game_data | lack::rotation | lack::premultiplied | lack::nine_slices},
    {"cpp", ".ids.hpp", export_cpp, 0, false},
    // It holds its own pixels, so any packing suits it.
    {"bam", ".bam", export_bam_v1,
     game_data | lack::nine_slices | lack::fonts | lack::mirrored_directions | lack::repeats |
         companions},
};

/// `"walk"`, or `"walk" and 3 more`; empty when no item has it.
template <class Named, class Has>
std::string those_with(const std::vector<Named>& items, Has has) {
  const auto first = std::find_if(items.begin(), items.end(), has);
  if (first == items.end()) return {};
  const auto more = std::count_if(first + 1, items.end(), has);
  return in_quotes(first->name) + (more == 0 ? "" : concat(" and ", more, " more"));
}

bool has_one_sided_direction(const Clip& clip) {
  const auto angle = [](const ClipTrack& track) {
    return static_cast<int>(track.direction.value_or(Direction::n));
  };
  return std::any_of(clip.tracks.begin(), clip.tracks.end(), [&](const ClipTrack& track) {
    return std::none_of(clip.tracks.begin(), clip.tracks.end(), [&](const ClipTrack& other) {
      return (angle(track) + angle(other)) % direction_count == 0;
    });
  });
}

std::string clips_with_other_anchors(const Manifest& atlas) {
  const auto anchors = stated_anchors_by_frame(atlas);
  return those_with(atlas.clips, [&](const Clip& clip) {
    for (const ClipTrack& track : clip.tracks) {
      for (const ClipFrame& entry : track.frames) {
        const auto id = static_cast<std::size_t>(entry.frame);
        if (stated_anchor(atlas.frames[id], clip) != anchors[id]) return true;
      }
    }
    return false;
  });
}

}  // namespace

std::span<const Exporter> exporters() { return exporter_table; }

void report_lacks(const Exporter& exporter, const ExportSource& source, LogSink& log) {
  const Manifest& atlas = source.atlas;
  const auto report = [&](unsigned feature, std::string_view what, const std::string& owners,
                          std::string remedy = {}) {
    if ((exporter.lacks & feature) == 0 || owners.empty()) return;
    log.warning(codes::not_carried, source.place,
                concat("the ", exporter.name, " export cannot carry the ", what, " of ", owners),
                std::move(remedy));
  };
  report(lack::markers, "markers",
         those_with(atlas.clips, [](const Clip& clip) { return !clip.markers.empty(); }));
  report(lack::repeats, "repeat count",
         those_with(atlas.clips, [](const Clip& clip) { return clip.repeat > 1; }));
  report(lack::boxes_and_points, "boxes and points",
         those_with(atlas.frames, [](const Frame& frame) {
           return !frame.boxes.empty() || !frame.points.empty();
         }));
  report(lack::other_boxes_and_points, "boxes and points",
         those_with(atlas.frames, [](const Frame& frame) {
           const bool has_pad = frame.nine_slice && find_by_name(frame.boxes, content_box_name);
           return frame.boxes.size() > (has_pad ? 1U : 0U) || !frame.points.empty();
         }));
  report(lack::nine_slices, "nine-slice borders",
         those_with(atlas.frames, [](const Frame& frame) { return frame.nine_slice.has_value(); }));
  report(lack::fonts, "font metrics", those_with(atlas.fonts, [](const Font&) { return true; }));
  report(lack::mirrored_directions, "mirrored directions",
         those_with(atlas.clips, has_one_sided_direction),
         "have the game flip the sprite for the directions that have no art");
  for (const auto& [name, files] : atlas.pages.front().companions) {
    report(name == "normal"     ? lack::normal_maps
           : name == "specular" ? lack::specular_maps
                                : lack::other_companions,
           name + " map", "the pages", "have the game load " + files.front().image + " itself");
  }
  report(lack::anchors_by_clip, "anchor", clips_with_other_anchors(atlas),
         "give the clips that share a frame one anchor");
}

}  // namespace asset
