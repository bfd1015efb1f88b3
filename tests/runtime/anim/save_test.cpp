#include <array>
#include <asset/anim/animator.hpp>
#include <asset/anim/codes.hpp>
#include <asset/core/codes.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <asset/sprite/codes.hpp>
#include <bit>

#include "sprite/manifest.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

/// A loop of `frames` frames of 100 ms, with a marker on the second.
Clip named_loop(std::string name, std::size_t frames = 4) {
  return {.name = std::move(name),
          .tracks = {{{}, std::vector<ClipFrame>(frames, {{}, 100'000})}},
          .markers = {{"step", 1}}};
}

Atlas packed(std::vector<Clip> clips) {
  return make_atlas({.pages = {{.size = {2, 2}}},
                     .frames = {{.rect = {0, 0, 2, 2}, .size = {2, 2}}},
                     .clips = std::move(clips)});
}

BoundMachine walker(const Atlas& atlas, std::string_view flags = R"("moving")",
                    std::string_view walk = "{}") {
  const std::string text = concat(R"({"flags": [)", flags, R"(],
    "rest": [{"if": "moving", "to": "walk"}, "idle"], "states": {"idle": {}, "walk": )",
                                  walk, R"(},
    "events": {"go": {"set": "moving", "face": true}}})");
  return value_of(BoundMachine::bind(value_of(parse_machine(bytes_of(text))), atlas));
}

TEST_CASE("a player's bytes do not fit once its id belongs to another clip") {
  const ClipPlayer player(packed({named_loop("idle")}), ClipId{0});
  CHECK_FALSE(player.fits(packed({named_loop("die"), named_loop("idle")})));
  CHECK(player.fits(packed({named_loop("idle"), named_loop("walk")})));
}

TEST_CASE("the bytes that each version saved still load") {
  const Atlas atlas = packed({named_loop("idle"), named_loop("walk")});
  ClipPlayer played(atlas, ClipId{1}, Direction::w);
  played.set_speed(1.5);
  played.advance(atlas, 100'001);
  // Time left, step, steps reported, speed, carry, clip, pass and track, then the facing and sides.
  using Words = std::array<std::uint32_t, 8>;
  const auto first =
      std::bit_cast<ClipPlayer>(Words{49'999, 1, 2, 1'500'000, 500'000, 1, 0, 0x1010C});
  CHECK(first.fits(atlas));
  CHECK(first == played);
  CHECK(first.save(atlas) == played.save(atlas));
  // FNV-1a of "walk", modulo 0xFFFFFF, plus 1, is 0x2622B1.
  CHECK(std::bit_cast<Words>(played) ==
        Words{49'999, 1, 2, 1'500'000, 500'000 + (0x2B1U << 20), 1, 0x262U << 20, 0x1010C});
  CHECK(value_of(ClipPlayer::restore(atlas, R"({"format":"libasset.player","version":1,
    "clip":"walk","facing":"w","facedWest":true,"pass":0,"step":1,"stepsReported":2,
    "frameLeftUs":49999,"speedMillionths":1500000,"carryMillionths":500000,"paused":false})")) ==
        played);
}

TEST_CASE("a restored player is exact on the same clip, and fits any other") {
  Random random(17);
  const std::string name = "a \"b\"\\\n\xC3\xA9";
  const auto random_atlas = [&] {
    Clip clip = named_loop(name, random.between(2, 5));
    clip.mode = static_cast<ClipMode>(random.between(0, 2));
    clip.reverse = random.one_in(2);
    clip.repeat = static_cast<std::uint32_t>(random.between(0, 5));
    if (random.one_in(2)) {
      clip.tracks[0].direction = Direction::n;
      clip.tracks.push_back({Direction::e, {{{}, 70'000}, {{}, 30'000}}});
    }
    return packed({clip});
  };
  for (int round = 0; round < 500; ++round) {
    const Atlas atlas = random_atlas();
    ClipPlayer player(atlas, ClipId{0});
    player.set_speed(random.between(1, 30) / 7.0);
    for (auto turns = random.between(0, 3); turns > 0; --turns) {
      player.advance(atlas, random.between(0, 600'000));
      player.face(atlas, static_cast<Direction>(random.between(0, 15)));
    }
    player.set_paused(random.one_in(4));
    const std::string saved = player.save(atlas);
    CAPTURE(saved);
    REQUIRE(value_of(ClipPlayer::restore(atlas, saved)) == player);
    const Atlas other = random_atlas();
    REQUIRE(value_of(ClipPlayer::restore(other, saved)).fits(other));
  }
}

TEST_CASE("a saved player finds its clip by name, and repeats no marker") {
  const Atlas before = packed({named_loop("idle")});
  ClipPlayer player(before, ClipId{0});
  player.advance(before, 130'000);
  const std::string saved = player.save(before);

  const Atlas after = packed({named_loop("die"), named_loop("idle")});
  ClipPlayer restored = value_of(ClipPlayer::restore(after, saved));
  CHECK(restored.clip() == ClipId{1});
  CHECK(restored.frame_index(after) == 1);
  CHECK(restored.frame_left_us() == 70'000);
  restored.advance(after, 0, [](const Marker&) { FAIL("the marker fired again"); });
  CHECK(code_of(ClipPlayer::restore(packed({named_loop("die")}), saved)) == codes::unknown_clip);
  for (std::size_t length = 0; length < saved.size(); ++length)
    CHECK_FALSE(ClipPlayer::restore(after, saved.substr(0, length)).ok());
  CHECK(code_of(ClipPlayer::restore(after, R"({"format":"libasset.player","version":1})")) ==
        codes::json_missing_key);
}

TEST_CASE("a saved animator survives a repack and an edit of its machine") {
  const BoundMachine before = walker(packed({named_loop("idle"), named_loop("walk")}));
  Animator animator(before);
  animator.send(before, EventId{0}, Direction::nw);
  animator.advance(before, 250'000);
  const std::string saved = animator.save(before);
  CHECK(value_of(Animator::restore(before, saved)) == animator);

  const Atlas repacked = packed({named_loop("die"), named_loop("idle"), named_loop("walk")});
  const BoundMachine after = walker(repacked, R"("angry", "moving")");
  const Animator restored = value_of(Animator::restore(after, saved));
  CHECK(restored.fits(after));
  CHECK(restored.player().clip() == ClipId{2});
  CHECK(restored.player().frame_index(repacked) == 2);
  CHECK(restored.player().facing() == Direction::nw);
  CHECK(restored.is_set(FlagId{1}));
  CHECK_FALSE(restored.is_set(FlagId{0}));

  const BoundMachine recast = walker(repacked, R"("moving")", R"({"clip": "die"})");
  CHECK(value_of(Animator::restore(recast, saved)).player().frame_index(repacked) == 0);
  CHECK(code_of(Animator::restore(before, animator.player().save(before.atlas()))) ==
        codes::wrong_kind);
  const std::array angry{FlagId{0}};
  CHECK(code_of(Animator::restore(before, Animator(after, StateId{0}, angry).save(after))) ==
        codes::machine_unknown_name);
}

TEST_CASE("a bound machine and a crowd work after their atlas has moved or gone") {
  struct Look {
    Atlas atlas;
    std::optional<BoundMachine> machine;
    std::optional<CrowdClips> crowd;
  };
  const Texture pages[] = {{TextureId{1}, {2, 2}}};
  std::vector<Look> looks;
  for (int i = 0; i < 20; ++i) {
    Look& look = looks.emplace_back(Look{packed({named_loop("idle"), named_loop("walk")})});
    look.machine = walker(look.atlas);
    look.crowd = value_of(CrowdClips::create(look.atlas, pages));
  }
  for (Look& look : looks) {
    look.atlas = {};
    Animator animator(*look.machine);
    animator.advance(*look.machine, 250'000);
    CHECK(animator.player().frame_index(look.machine->atlas()) == 2);
    ClipPlayer player = animator.player();
    std::string markers;
    look.crowd->advance({&player, 1}, 400'000,
                        [&](const CrowdEvent& event) { markers += event.marker->name; });
    CHECK(markers == "step");
  }
}

}  // namespace
}  // namespace asset::test
