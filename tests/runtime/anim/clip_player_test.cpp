#include <algorithm>
#include <array>
#include <asset/anim/clip_player.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <bit>
#include <cmath>
#include <tuple>
#include <vector>

#include "sprite/manifest.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using Indices = std::vector<std::uint32_t>;
using Names = std::vector<std::string>;

constexpr ClipId only_clip{0};

ClipTrack track_of(const std::vector<std::int64_t>& durations_us,
                   std::optional<Direction> direction = {}) {
  ClipTrack track{direction};
  for (const std::int64_t duration_us : durations_us) track.frames.push_back({{}, duration_us});
  return track;
}

/// Gives every step of every track a frame of its own, numbered in order, on a canvas of 20 x 30.
Atlas atlas_of(Clip clip) {
  Manifest manifest;
  for (ClipTrack& track : clip.tracks) {
    for (ClipFrame& step : track.frames) {
      step.frame = static_cast<FrameId>(manifest.frames.size());
      manifest.frames.push_back({.size = {20, 30}});
    }
  }
  manifest.clips.push_back(std::move(clip));
  return make_atlas(std::move(manifest));
}

/// One frame a direction, so that a pose's frame is its direction's position in `directions`.
Atlas atlas_facing(const std::vector<Direction>& directions) {
  Clip clip;
  for (const Direction direction : directions) clip.tracks.push_back(track_of({10}, direction));
  return atlas_of(clip);
}

Clip random_clip(Random& random) {
  std::vector<std::int64_t> durations_us(random.between(1, 5));
  for (std::int64_t& duration_us : durations_us) duration_us = random.between(1, 9);
  Clip clip{.mode = static_cast<ClipMode>(random.between(0, 2)),
            .reverse = random.one_in(2),
            .repeat = static_cast<std::uint32_t>(random.one_in(2) ? 0 : random.between(1, 12)),
            .tracks = {track_of(durations_us)}};
  for (std::uint32_t frame = 0; frame < durations_us.size(); ++frame) {
    while (random.one_in(3)) clip.markers.push_back({concat(clip.markers.size()), frame});
  }
  return clip;
}

Names markers_in(ClipPlayer& player, const Atlas& atlas, std::int64_t elapsed_us) {
  Names fired;
  player.advance(atlas, elapsed_us, [&](const Marker& marker) { fired.push_back(marker.name); });
  return fired;
}

struct Moment {
  std::uint32_t index = 0;
  std::int64_t frame_left_us = 0;
  Advanced advanced;
  Names fired;
};

/// The reference: writes out pass after pass, and walks through every frame up to `time_us`.
Moment play_by_hand(const Clip& clip, std::int64_t time_us) {
  const auto& frames = clip.tracks[0].frames;
  Indices order;
  for (std::uint32_t i = 0; i < frames.size(); ++i) order.push_back(i);
  if (clip.reverse) std::reverse(order.begin(), order.end());
  const bool bounces = clip.mode == ClipMode::pingpong && frames.size() > 1;
  const bool endless = clip.mode != ClipMode::once && clip.repeat == 0;
  Moment moment;
  for (std::uint32_t pass = 0; endless || pass < std::max(1U, clip.repeat); ++pass) {
    for (std::size_t i = bounces && pass > 0 ? 1 : 0; i < order.size(); ++i) {
      moment.index = order[i];
      for (const Marker& marker : clip.markers) {
        if (marker.frame == moment.index) moment.fired.push_back(marker.name);
      }
      time_us -= frames[moment.index].duration_us;
      if (time_us >= 0) continue;
      moment.frame_left_us = -time_us;
      return moment;
    }
    if (bounces) std::reverse(order.begin(), order.end());
  }
  moment.advanced = {true, time_us};
  return moment;
}

TEST_CASE("each mode shows its frames in the stated order") {
  const auto shown = [](ClipMode mode, bool reverse, std::uint32_t repeat) {
    const Atlas atlas = atlas_of(
        {.mode = mode, .reverse = reverse, .repeat = repeat, .tracks = {track_of({5, 5, 5})}});
    ClipPlayer player(atlas, only_clip);
    Indices indices;
    for (int i = 0; i < 8; ++i, player.advance(atlas, 5)) {
      indices.push_back(static_cast<std::uint32_t>(player.pose(atlas).frame));
    }
    return indices;
  };
  CHECK(shown(ClipMode::once, false, 0) == Indices{0, 1, 2, 2, 2, 2, 2, 2});
  CHECK(shown(ClipMode::once, true, 0) == Indices{2, 1, 0, 0, 0, 0, 0, 0});
  CHECK(shown(ClipMode::loop, false, 0) == Indices{0, 1, 2, 0, 1, 2, 0, 1});
  CHECK(shown(ClipMode::loop, true, 0) == Indices{2, 1, 0, 2, 1, 0, 2, 1});
  CHECK(shown(ClipMode::loop, false, 2) == Indices{0, 1, 2, 0, 1, 2, 2, 2});
  CHECK(shown(ClipMode::pingpong, false, 0) == Indices{0, 1, 2, 1, 0, 1, 2, 1});
  CHECK(shown(ClipMode::pingpong, true, 0) == Indices{2, 1, 0, 1, 2, 1, 0, 1});
  CHECK(shown(ClipMode::pingpong, false, 2) == Indices{0, 1, 2, 1, 0, 0, 0, 0});
}

TEST_CASE("one step of any length lands where a walk does, and skips no marker") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Clip clip = random_clip(random);
    const Atlas atlas = atlas_of(clip);
    const int time_us = random.between(0, random.one_in(2) ? 30 : 400);
    CAPTURE(round, time_us);
    const Moment expected = play_by_hand(clip, time_us);

    ClipPlayer silent(atlas, only_clip);
    const Advanced advanced = silent.advance(atlas, time_us);
    REQUIRE(silent.frame_index(atlas) == expected.index);
    REQUIRE(silent.frame_left_us() == expected.frame_left_us);
    REQUIRE(silent.finished() == expected.advanced.ended);
    REQUIRE(advanced.ended == expected.advanced.ended);
    REQUIRE(advanced.leftover_us == expected.advanced.leftover_us);

    ClipPlayer heard(atlas, only_clip);
    REQUIRE(markers_in(heard, atlas, time_us) == expected.fired);
    REQUIRE(heard == silent);
  }
}

TEST_CASE("many short steps equal one long step, at any speed") {
  Random random(2);
  for (int round = 0; round < 500; ++round) {
    CAPTURE(round);
    const Atlas atlas = atlas_of(random_clip(random));
    ClipPlayer stepping(atlas, only_clip);
    if (random.one_in(2)) stepping.set_speed(random.between(1, 3'000'000) / 1e6);
    ClipPlayer leaping = stepping;

    Names fired;
    std::int64_t total_us = 0;
    std::int64_t leftover_us = 0;
    int ends = 0;
    for (int step = random.between(1, 60); step > 0; --step) {
      const int elapsed_us = random.between(0, 6);
      const Advanced advanced = stepping.advance(
          atlas, elapsed_us, [&](const Marker& marker) { fired.push_back(marker.name); });
      total_us += elapsed_us;
      leftover_us += advanced.leftover_us;
      ends += advanced.ended;
    }
    REQUIRE(ClipPlayer(leaping).advance(atlas, total_us).leftover_us == leftover_us);
    REQUIRE(markers_in(leaping, atlas, total_us) == fired);
    REQUIRE(leaping == stepping);
    REQUIRE(ends == (leaping.finished() ? 1 : 0));
  }
}

TEST_CASE("a crowd advances as its players would one by one, and meets the same") {
  using Met = std::vector<std::tuple<std::size_t, const Marker*, std::int64_t>>;
  Random random(9);
  std::size_t ends = 0;
  std::size_t markers = 0;
  for (int round = 0; round < 60; ++round) {
    const Atlas atlas = atlas_of(random_clip(random));
    std::vector<ClipPlayer> singles(round % 10 == 0 ? 600 : 20, ClipPlayer(atlas, only_clip));
    for (ClipPlayer& player : singles) {
      if (!random.one_in(4)) player.advance(atlas, random.between(0, 40));
      if (random.one_in(6)) player.set_speed(random.between(0, 30) / 7.0);
      player.set_paused(random.one_in(9));
    }
    const Texture page{TextureId{1}, {1, 1}};
    const CrowdClips clips = value_of(CrowdClips::create(atlas, {&page, 1}));
    std::vector<ClipPlayer> crowd = singles;
    for (int step = 0; step < 20; ++step) {
      const bool listens = !random.one_in(3);
      const bool is_long = !listens && random.one_in(6);
      const std::int64_t elapsed_us = (is_long ? std::int64_t{1} << 32 : 0) + random.between(-1, 9);
      Met expected;
      for (std::size_t i = 0; i < singles.size(); ++i) {
        const auto note = [&](const Marker& marker) { expected.emplace_back(i, &marker, 0); };
        const Advanced done =
            singles[i].advance(atlas, elapsed_us, listens ? note : MarkerCallback());
        if (done.ended && listens) expected.emplace_back(i, nullptr, done.leftover_us);
      }
      Met met;
      const auto note = [&](const CrowdEvent& event) {
        met.emplace_back(event.player, event.marker, event.leftover_us);
        ++(event.marker == nullptr ? ends : markers);
      };
      clips.advance(crowd, elapsed_us, listens ? note : CrowdCallback());
      CAPTURE(round, step);
      REQUIRE((crowd == singles));
      REQUIRE((met == expected));
    }
  }
  CHECK(ends > 100);
  CHECK(markers > 100);
}

TEST_CASE("a step may span more loops than could ever be walked") {
  const Atlas atlas = atlas_of({.mode = ClipMode::pingpong, .tracks = {track_of({1, 2, 5})}});
  ClipPlayer player(atlas, only_clip);
  // There and back takes 10 us, and INT64_MAX ends in 7.
  CHECK_FALSE(player.advance(atlas, INT64_MAX).ended);
  CHECK(player.frame_index(atlas) == 2);
  CHECK(player.frame_left_us() == 1);

  player.play(atlas, only_clip);
  player.set_speed(ClipPlayer::max_speed);
  player.advance(atlas, INT64_MAX);
  CHECK(player.frame_index(atlas) == 0);
}

TEST_CASE("pause and speed govern the time") {
  const Atlas atlas = atlas_of({.tracks = {track_of({100, 200})}, .markers = {{"start", 0}}});
  ClipPlayer player(atlas, only_clip);

  SECTION("a paused player stands still, and keeps its markers for later") {
    player.set_paused(true);
    CHECK(markers_in(player, atlas, 1000).empty());
    CHECK(player.pass_left_us(atlas) == 300);
    player.set_paused(false);
    CHECK(markers_in(player, atlas, 0) == Names{"start"});
    CHECK(markers_in(player, atlas, 0).empty());
  }
  SECTION("a slow player loses no fraction of a microsecond") {
    player.set_speed(0.25);
    for (int i = 0; i < 440; ++i) player.advance(atlas, 1);
    CHECK(player.pass_left_us(atlas) == 190);
  }
  SECTION("time never runs backward") {
    player.advance(atlas, 30);
    player.advance(atlas, -20);
    for (const double speed : {-1.0, std::nan("")}) {
      player.set_speed(speed);
      player.advance(atlas, 20);
    }
    CHECK(player.pass_left_us(atlas) == 270);
  }
  SECTION("playing again starts over, and keeps the speed") {
    player.set_speed(2);
    player.advance(atlas, 70);
    player.play(atlas, only_clip);
    CHECK(markers_in(player, atlas, 10) == Names{"start"});
    CHECK(player.pass_left_us(atlas) == 280);
  }
}

TEST_CASE("facing west mirrors points and boxes about the anchor") {
  const Atlas atlas = atlas_of({.anchor = Vec2{6, 28}, .tracks = {track_of({10})}});
  ClipPlayer player(atlas, only_clip);
  CHECK(player.pose(atlas).place(Vec2{16, 8}) == Vec2{10, -20});
  player.face(atlas, Direction::sw);
  CHECK(player.pose(atlas).place(Vec2{16, 8}) == Vec2{-10, -20});
  CHECK(player.pose(atlas).place(RectF{10, 8, 5, 3}) == RectF{-9, -20, 5, 3});
  player.face(atlas, Direction::n);
  CHECK(player.pose(atlas).mirrored);
  player.face(atlas, Direction::nne);
  player.face(atlas, Direction::s);
  CHECK_FALSE(player.pose(atlas).mirrored);
}

TEST_CASE("the nearest art is shown for a direction") {
  using enum Direction;
  const auto shown = [](const std::vector<Direction>& art, Direction facing) {
    const Atlas atlas = atlas_facing(art);
    const Pose pose = ClipPlayer(atlas, only_clip, facing).pose(atlas);
    return concat(to_string(art[static_cast<std::size_t>(pose.frame)]),
                  pose.mirrored ? " mirrored" : "");
  };
  CHECK(shown({n, e, s, w}, w) == "w");
  CHECK(shown({n, e, s, w}, ssw) == "s");
  CHECK(shown({n, e, s, w}, ne) == "e");
  CHECK(shown({n, e, s, w}, nw) == "w");
  CHECK(shown({n, ne, e, se, s}, sw) == "se mirrored");
  CHECK(shown({n, ne, e, se, s}, nnw) == "ne mirrored");
}

TEST_CASE("a turn keeps the time within the pass") {
  const Atlas atlas = atlas_of(
      {.tracks = {track_of({10, 10, 10}, Direction::n), track_of({4, 4, 20, 6}, Direction::e)}});
  ClipPlayer player(atlas, only_clip, Direction::n);
  player.advance(atlas, 30 + 13);
  player.face(atlas, Direction::e);
  CHECK(player.frame_count(atlas) == 4);
  CHECK(player.frame_index(atlas) == 2);
  CHECK(player.frame_left_us() == 15);
}

TEST_CASE("turns between tracks of any lengths neither lose nor repeat a marker") {
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    CAPTURE(round);
    Clip clip = random_clip(random);
    clip.mode = ClipMode::loop;
    clip.repeat = 3;
    clip.tracks[0].direction = Direction::n;
    std::vector<std::int64_t> longer_us(clip.tracks[0].frames.size() + random.between(0, 3));
    for (std::int64_t& duration_us : longer_us) duration_us = random.between(1, 9);
    clip.tracks.push_back(track_of(longer_us, Direction::s));
    const Atlas atlas = atlas_of(clip);

    ClipPlayer player(atlas, only_clip, Direction::n);
    Names fired;
    while (!player.finished()) {
      player.face(atlas, random.one_in(2) ? Direction::n : Direction::s);
      for (const auto& name : markers_in(player, atlas, random.between(0, 7)))
        fired.push_back(name);
    }
    REQUIRE(fired == play_by_hand(clip, 1000).fired);
    player.face(atlas, player.facing() == Direction::n ? Direction::s : Direction::n);
    REQUIRE(player.fits(atlas));
  }
}

TEST_CASE("a saved player fits only an atlas that can play it") {
  const Atlas atlas = atlas_of({.tracks = {track_of({10, 10, 10})}});
  ClipPlayer player(atlas, only_clip);
  player.advance(atlas, 22);
  CHECK(player.fits(atlas));
  CHECK_FALSE(player.fits(Atlas()));
  CHECK_FALSE(player.fits(atlas_of({.tracks = {track_of({10, 10})}})));
  CHECK_FALSE(player.fits(atlas_of({.tracks = {track_of({10, 10, 7})}})));
}

TEST_CASE("a damaged save is refused, or plays on soundly") {
  Random random(4);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    CAPTURE(round);
    const Atlas atlas = atlas_of(random_clip(random));
    ClipPlayer player(atlas, only_clip);
    player.advance(atlas, random.between(0, 60));
    auto save = std::bit_cast<std::array<std::uint8_t, sizeof player>>(player);
    save[random.next() % save.size()] = random.one_in(2) ? random.byte() : random.byte() % 4;
    player = std::bit_cast<ClipPlayer>(save);
    if (!player.fits(atlas)) {
      ++refused;
      continue;
    }
    (void)markers_in(player, atlas, 20);
    REQUIRE(player.fits(atlas));
    REQUIRE(player.frame_index(atlas) < atlas.frames().size());
  }
  CHECK(refused > 0);
}

TEST_CASE("playing allocates nothing") {
  const Atlas atlas = atlas_of({.tracks = {track_of({3, 4})}, .markers = {{"step", 1}}});
  int steps = 0;
  CHECK(allocations_in([&] {
          ClipPlayer player(atlas, only_clip);
          player.face(atlas, Direction::w);
          player.advance(atlas, 700, [&](const Marker&) { ++steps; });
        }) == 0);
  CHECK(steps == 100);
}

}  // namespace
}  // namespace asset::test
