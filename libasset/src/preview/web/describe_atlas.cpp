#include "preview/web/describe_atlas.hpp"

#include <algorithm>
#include <asset/anim/clip_player.hpp>
#include <iterator>

#include "pipeline/base/read/base64.hpp"
#include "preview/web/page_regions.hpp"

namespace asset::view {
namespace {

template <class Items, class Describe>
Json json_list_of(const Items& items, Describe describe) {
  std::vector<Json> described;
  std::transform(items.begin(), items.end(), std::back_inserter(described), describe);
  return Json::list(described);
}

/// Maps the texels of a piece, from its top left, to `covers` on the canvas: x' = a x + c y + e and
/// y' = b x + d y + f.
Json matrix_of(const Frame& frame, const Rect& covers) {
  const int across = frame.flip_x ? -1 : 1;
  const int down = frame.flip_y != frame.rotated ? -1 : 1;
  const std::int32_t e = covers.x + (across < 0 ? covers.width : 0);
  const std::int32_t f = covers.y + (down < 0 ? covers.height : 0);
  return frame.rotated ? Json::list({0, down, across, 0, e, f})
                       : Json::list({across, 0, 0, down, e, f});
}

Json describe_frame(const Frame& frame, const PageRegions& regions) {
  const auto quad = [&](const FramePiece& piece) -> Json {
    const Rect covers =
        frame.pieces.empty() ? frame.trimmed_rect() : rect_at(piece.offset, piece.rect.size());
    return JsonObject()
        .add("region", regions.index_of(piece))
        .add("covers", covers)
        .add("matrix", matrix_of(frame, covers));
  };
  const auto box = [](const NamedBox& named) -> Json {
    const RectF& rect = named.box;
    return JsonObject()
        .add("name", named.name)
        .add("box", Json::list({rect.x, rect.y, rect.width, rect.height}));
  };
  const auto point = [](const NamedPoint& named) -> Json {
    return JsonObject().add("name", named.name).add("point", named.point);
  };
  std::vector<Json> stored;
  if (frame.rotated) stored.emplace_back("turned");
  if (frame.flip_x) stored.emplace_back("mirrored");
  if (frame.flip_y) stored.emplace_back("upside down");

  JsonObject described;
  described.add("name", frame.name)
      .add("size", frame.size)
      .add("trimmed", frame.trimmed_rect())
      .add("anchor", anchor_of(frame))
      .add("quads", json_list_of(FramePieces(frame), quad))
      .add("stored", Json::list(stored))
      .add("boxes", json_list_of(frame.boxes, box))
      .add("points", json_list_of(frame.points, point));
  if (const auto& edges = frame.nine_slice)
    described.add("nineSlice", Json::list({edges->left, edges->top, edges->right, edges->bottom}));
  return described;
}

/// Plays the rest of the current pass, and calls `visit` as each frame starts.
template <class Visit>
void play_pass(const Atlas& atlas, ClipPlayer& player, Visit visit) {
  for (std::int64_t left_us = player.pass_left_us(atlas); left_us > 0;) {
    const std::int64_t duration_us = player.frame_left_us();
    visit(player.frame_index(atlas));
    player.advance(atlas, duration_us);
    left_us -= duration_us;
  }
}

/// Every clip repeats itself after its first pass and two more, so those say all.
Json describe_track(const Atlas& atlas, ClipPlayer player) {
  const Advanced whole = ClipPlayer(player).advance(atlas, ClipPlayer::max_step_us);
  std::vector<Json> steps(player.frame_count(atlas), Json::null());
  std::vector<Json> lead;
  play_pass(atlas, player, [&](std::uint32_t index) {
    const Pose pose = player.pose(atlas);
    steps[index] = JsonObject()
                       .add("frame", static_cast<std::uint32_t>(pose.frame))
                       .add("us", player.frame_left_us())
                       .add("anchor", pose.anchor);
    lead.emplace_back(index);
  });
  std::vector<Json> cycle;
  for (int pass = 0; pass < 2; ++pass)
    play_pass(atlas, player, [&](std::uint32_t index) { cycle.emplace_back(index); });
  return JsonObject()
      .add("steps", Json::list(steps))
      .add("lead", Json::list(lead))
      .add("cycle", Json::list(cycle))
      .add("lengthUs", whole.ended ? ClipPlayer::max_step_us - whole.leftover_us : 0);
}

Json describe_clip(const Atlas& atlas, ClipId id) {
  const Clip& clip = atlas.clip(id);
  std::vector<Direction> described;
  std::vector<Json> tracks;
  std::vector<Json> facings;
  for (int number = 0; number < direction_count; ++number) {
    const auto facing = static_cast<Direction>(number);
    const ClipPlayer player(atlas, id, facing);
    const bool mirrored = player.pose(atlas).mirrored;
    const auto drawn =
        static_cast<Direction>(mirrored ? (direction_count - number) % direction_count : number);
    // For the other directions, the player shows a neighbour's art.
    if (std::none_of(clip.tracks.begin(), clip.tracks.end(), [&](const ClipTrack& track) {
          return track.direction.value_or(Direction::e) == drawn;
        })) {
      continue;
    }
    const auto track = std::find(described.begin(), described.end(), drawn) - described.begin();
    if (track == std::ssize(described)) {
      described.push_back(drawn);
      tracks.push_back(describe_track(atlas, player));
    }
    facings.emplace_back(JsonObject()
                             .add("name", to_string(facing))
                             .add("track", track)
                             .add("mirrorOf", mirrored ? to_string(drawn) : ""));
  }
  const auto marker = [](const Marker& each) -> Json {
    return JsonObject().add("name", each.name).add("frame", each.frame);
  };
  return JsonObject()
      .add("name", clip.name)
      .add("mode", to_string(clip.mode))
      .add("reverse", clip.reverse)
      .add("repeat", clip.repeat)
      .add("directional", clip.tracks.front().direction.has_value())
      .add("tracks", Json::list(tracks))
      .add("facings", Json::list(facings))
      .add("markers", json_list_of(clip.markers, marker));
}

}  // namespace

JsonObject describe_atlas(const LoadedAtlas& loaded, std::span<const Bytes> page_pngs) {
  const Atlas& atlas = loaded.atlas;
  const PageRegions regions(loaded);
  const Bytes* png = page_pngs.data();
  const auto page = [&](const Page& each) -> Json {
    return JsonObject()
        .add("name", each.image)
        .add("size", each.size)
        .add("formats", json_list_of(each.files, [](const PageFile& file) { return file.format; }))
        .add("png", to_base64(*png++));
  };
  const auto region = [](const PageRegion& each) -> Json {
    return JsonObject()
        .add("page", each.page)
        .add("rect", each.rect)
        .add("area", each.texels)
        .add("filled", each.visible_texels);
  };
  const auto frame = [&](const Frame& each) { return describe_frame(each, regions); };
  std::vector<Json> clips;
  clips.reserve(atlas.clips().size());
  for (std::uint32_t id = 0; id < atlas.clips().size(); ++id)
    clips.push_back(describe_clip(atlas, ClipId{id}));
  return JsonObject()
      .add("pages", json_list_of(atlas.pages(), page))
      .add("regions", json_list_of(regions.all(), region))
      .add("frames", json_list_of(atlas.frames(), frame))
      .add("clips", Json::list(clips));
}

}  // namespace asset::view
