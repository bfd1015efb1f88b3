// The fragments of docs/clips.md.

#include <asset/raster/software_backend.hpp>
#include <asset/scene/crowd_clips.hpp>

#include "support/catch.hpp"

namespace asset::test {
namespace {

TEST_CASE("the manual's clip is played, followed by another, saved and drawn in a crowd") {
  const auto loaded = load_atlas("hero.atlas.json");
  const Atlas& atlas = loaded->atlas;
  const Result<ClipId> walk = atlas.find_clip("walk");
  const bool moving_left = true;
  const std::int64_t elapsed_us = 500'000;
  std::string sounds;
  const auto play_sound = [&](const std::string& name) { sounds += name; };
#include "clips_1.inc"
  CHECK(sounds == "stepstep");
  CHECK(player.pose(atlas).mirrored);

  const ClipId idle = value_of(atlas.find_clip("idle"));
  player.play(atlas, value_of(atlas.find_clip("melee")));
#include "clips_2.inc"
  CHECK(player.clip() == idle);

#include "clips_3.inc"
  CHECK(*restored == player);

  SoftwareBackend backend;
  const std::vector<Texture> pages = value_of(create_textures(backend, loaded->pages));
  std::vector<ClipPlayer> players{{atlas, *walk}, {atlas, value_of(atlas.find_clip("melee"))}};
  const std::vector<ClipPlacement> placements(players.size());
  DrawContext context;
#include "clips_4.inc"
  value_of(context.finish());
  CHECK(players[0].clip() == *walk);
  CHECK(players[1].clip() == idle);
  CHECK(context.list().vertices.size() == 8);
}

}  // namespace
}  // namespace asset::test
