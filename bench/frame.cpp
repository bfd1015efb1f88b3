#include <algorithm>
#include <array>
#include <asset/draw/draw_context.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <cmath>

#include "bench/generated_art.hpp"
#include "bench/growth.hpp"
#include "bench/heap.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace asset::bench {
namespace {

constexpr std::int64_t tick_us = 16'667;
constexpr std::uint32_t usual_count = 50'000;
constexpr int frames_a_run = 5;

Result<Atlas> atlas_for(const cli::Arguments& arguments) {
  if (!arguments.has("INPUT")) return make_atlas(generated_manifest(256));
  ASSET_TRY(const Bytes bytes, DiskFileReader().read(arguments.path("INPUT")));
  return parse_atlas(bytes, arguments.text("INPUT"));
}

// The plain way knows only forward loops of upright frames, without directions.
bool is_plain_loop(const Atlas& atlas, const Clip& clip) {
  const auto is_upright = [&](const ClipFrame& each) {
    const Frame& frame = atlas.frame(each.frame);
    return !frame.rotated && !frame.flip_x && !frame.flip_y && !frame.rect.empty();
  };
  const ClipTrack& track = clip.tracks[0];
  return clip.mode == ClipMode::loop && clip.repeat == 0 && !clip.reverse && !track.direction &&
         std::all_of(track.frames.begin(), track.frames.end(), is_upright);
}

// `cell` is a place on an isometric map of 256 x 256 tiles.
Vec2 on_screen(Vec2 cell) { return {32 * (cell.x - cell.y), 16 * (cell.x + cell.y)}; }
std::int64_t depth_of(Vec2 cell, std::int32_t layer) {
  return std::int64_t{layer + 512} << 22 | static_cast<std::int64_t>(16 * (cell.x + cell.y));
}

struct Whereabouts {
  Vec2 cell;
  std::int32_t layer;
};

/// What a game does without the library: it sorts its sprites, and makes four vertices of each.
class PlainGame {
 public:
  struct Actor {
    const Clip* clip;
    std::size_t frame;
    std::int64_t shown_us;
    Vec2 cell;
    std::int32_t layer;
    bool mirrored;
  };
  std::vector<Actor> actors;
  std::vector<Vertex> vertices;

  void run_frame(const Atlas& atlas) {
    sprites_.clear();
    for (Actor& actor : actors) {
      const std::vector<ClipFrame>& frames = actor.clip->tracks[0].frames;
      for (actor.shown_us += tick_us; actor.shown_us >= frames[actor.frame].duration_us;) {
        actor.shown_us -= frames[actor.frame].duration_us;
        actor.frame = (actor.frame + 1) % frames.size();
      }
      sprites_.push_back(sprite_of(atlas, atlas.frame(frames[actor.frame].frame), actor));
    }
    std::stable_sort(sprites_.begin(), sprites_.end(),
                     [](const Sprite& a, const Sprite& b) { return a.depth < b.depth; });
    vertices.clear();
    for (const auto& [depth, first, opposite, uv] : sprites_) {
      vertices.push_back({first, {uv.u0, uv.v0}});
      vertices.push_back({{opposite.x, first.y}, {uv.u1, uv.v0}});
      vertices.push_back({opposite, {uv.u1, uv.v1}});
      vertices.push_back({{first.x, opposite.y}, {uv.u0, uv.v1}});
    }
  }

 private:
  struct Sprite {
    std::int64_t depth;
    Vec2 first;
    Vec2 opposite;
    UvRect uv;
  };

  static Sprite sprite_of(const Atlas& atlas, const Frame& frame, const Actor& actor) {
    const auto real = [](std::int32_t number) { return static_cast<float>(number); };
    const Vec2 anchor = anchor_of(frame, actor.clip);
    const auto place = [&](std::int32_t x, std::int32_t y) {
      const Vec2 from_anchor = Vec2{real(x), real(y)} - anchor;
      return on_screen(actor.cell) +
             Vec2{actor.mirrored ? -from_anchor.x : from_anchor.x, from_anchor.y};
    };
    const Rect shown = frame.trimmed_rect();
    const Size page = atlas.pages()[frame.page].size;
    return {depth_of(actor.cell, actor.layer),
            place(shown.x, shown.y),
            place(shown.right(), shown.bottom()),
            {real(frame.rect.x) / real(page.width), real(frame.rect.y) / real(page.height),
             real(frame.rect.right()) / real(page.width),
             real(frame.rect.bottom()) / real(page.height)}};
  }

  std::vector<Sprite> sprites_;
};

bool has_vertices(const DrawList& list, std::span<const Vertex> expected) {
  const auto alike = [](const Vertex& a, const Vertex& b) {
    const Vec2 apart = a.position - b.position;
    return std::abs(apart.x) + std::abs(apart.y) < 0.01F && a.uv == b.uv && a.color == b.color;
  };
  for (const Batch& batch : list.color) {
    for (std::size_t i = 0; i < batch.indices.size(); ++i) {
      const std::size_t wanted = i / 6 * 4 + std::array{0, 1, 2, 0, 2, 3}[i % 6];
      if (wanted >= expected.size() || !alike(list.vertices[batch.indices[i]], expected[wanted])) {
        return false;
      }
    }
    expected = expected.subspan(batch.indices.size() / 6 * 4);
  }
  return expected.empty();
}

enum class Drawing { crowd, clips, surfaces };
constexpr std::array<std::string_view, 3> drawing_names{"crowd", "clips", "surfaces"};

/// As a game that has a pose of its own does.
void draw_as_surface(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
                     const Pose& pose, const ClipPlacement& placement) {
  const Transform place{.x_axis = {pose.mirrored ? -1.0F : 1.0F, 0},
                        .origin = placement.position + pose.place(Vec2{})};
  context.draw_transformed(surface_of(atlas, pages, pose.frame), place, placement.z);
}

/// Of one frame. The bytes are those that the context holds once it is warm.
Result<Cost> race_frames(const cli::Arguments& arguments, const Atlas& atlas,
                         std::span<const ClipId> clips, std::uint32_t count, Drawing drawing) {
  std::vector<Texture> pages;
  for (const Page& page : atlas.pages()) {
    pages.push_back({static_cast<TextureId>(pages.size() + 1), page.size});
  }
  std::vector<ClipPlayer> players;
  std::vector<Whereabouts> whereabouts;
  PlainGame plain;
  for (std::uint32_t i = 0; i < count; ++i) {
    const ClipId clip = clips[mixed(i, 1) % clips.size()];
    const Vec2 cell{static_cast<float>(mixed(i, 2) % 65536) / 256,
                    static_cast<float>(mixed(i, 3) % 65536) / 256};
    const auto layer = static_cast<std::int32_t>(mixed(i, 4) % 3);
    const bool west = mixed(i, 5) % 2 == 0;
    const std::int64_t start_us = mixed(i, 6) % 1'000'000;
    players.emplace_back(atlas, clip, west ? Direction::w : Direction::e).advance(atlas, start_us);
    whereabouts.push_back({cell, layer});
    plain.actors.push_back({&atlas.clip(clip), 0, start_us, cell, layer, west});
  }

  DrawContext context;
  ASSET_TRY(const CrowdClips crowd, CrowdClips::create(atlas, pages));
  std::array<ClipPlacement, 256> placements;
  const auto ours = [&]() -> Result<void> {
    for (int frame = 0; frame < frames_a_run; ++frame) {
      // A group at a time, so that it is drawn while it is in the cache.
      for (std::size_t first = 0; first < count; first += placements.size()) {
        const auto group =
            std::span(players).subspan(first, std::min(placements.size(), count - first));
        for (std::size_t i = 0; i < group.size(); ++i) {
          const Whereabouts& actor = whereabouts[first + i];
          placements[i].position = on_screen(actor.cell);
          placements[i].z = depth_of(actor.cell, actor.layer);
        }
        if (drawing == Drawing::crowd) {
          crowd.advance(group, tick_us);
          crowd.draw(context, group, std::span(placements).first(group.size()));
          continue;
        }
        for (std::size_t i = 0; i < group.size(); ++i) {
          group[i].advance(atlas, tick_us);
          if (drawing == Drawing::clips) {
            draw_clip(context, atlas, pages, group[i], placements[i]);
          } else {
            draw_as_surface(context, atlas, pages, group[i].pose(atlas), placements[i]);
          }
        }
      }
      ASSET_CHECK(context.finish());
    }
    return {};
  };
  const auto peer = [&]() -> Result<void> {
    for (int frame = 0; frame < frames_a_run; ++frame) plain.run_frame(atlas);
    return {};
  };
  const std::size_t bytes_before = allocated_bytes();
  ASSET_CHECK(ours());
  const auto bytes = static_cast<double>(allocated_bytes() - bytes_before);
  ASSET_CHECK(peer());
  ASSET_TRY(const Times times, race(arguments, ours, peer));
  if (!has_vertices(context.list(), plain.vertices)) return wrong_result("the vertices differ");
  return Cost{{times.ours_s / frames_a_run, times.peer_s / frames_a_run}, bytes / count};
}

Result<cli::Outcome> run_frame(const cli::Arguments& arguments, Job& /*job*/) {
  ASSET_TRY(const Atlas atlas, atlas_for(arguments));
  std::vector<ClipId> clips;
  for (std::uint32_t i = 0; i < atlas.clips().size(); ++i) {
    if (is_plain_loop(atlas, atlas.clips()[i])) clips.push_back(ClipId{i});
  }
  if (clips.empty()) return wrong_result("the atlas has no plain loop of upright frames");

  ASSET_TRY(const std::size_t chosen, arguments.choice("--drawing", drawing_names, 0));
  const auto drawing = static_cast<Drawing>(chosen);
  ASSET_TRY(const Cost usual, race_frames(arguments, atlas, clips, usual_count, drawing));
  cli::Outcome outcome = outcome_of(usual.times, "the plain way");
  outcome.json.add("clips", clips.size()).add("bytesEach", usual.bytes_each);
  if (!arguments.has("--growth")) return outcome;
  ASSET_TRY(const Cost large, race_frames(arguments, atlas, clips, 10 * usual_count, drawing));
  add_growth(outcome, usual, large, 10);
  return outcome;
}

}  // namespace

cli::Command frame_row() {
  cli::Command command =
      row("frame", "50,000 animated sprites to sorted vertices, against std::stable_sort",
          "An atlas with looping clips", run_frame);
  command.flags.push_back(
      {"--drawing", "WAY", "crowd (the default), or a call a sprite: clips or surfaces"});
  command.flags.push_back(
      {"--growth", "", "Also run with 500,000, and compare the costs of a sprite"});
  return command;
}

}  // namespace asset::bench
