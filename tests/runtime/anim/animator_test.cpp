#include <array>
#include <asset/anim/animator.hpp>
#include <asset/anim/codes.hpp>
#include <bit>

#include "sprite/manifest.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using Signals = std::vector<SignalId>;

Atlas atlas_with(std::vector<Clip> clips) {
  return make_atlas(Manifest{.frames = {{.size = {2, 2}}}, .clips = std::move(clips)});
}

Clip brief_clip(std::string name, ClipMode mode, std::vector<Marker> markers = {}) {
  return {.name = std::move(name),
          .mode = mode,
          .tracks = {{{}, {{{}, 1}, {{}, 2}}}},
          .markers = std::move(markers)};
}

Result<BoundMachine> try_to_bind(std::string_view text, const Atlas& atlas) {
  const Result<Machine> machine = parse_machine(bytes_of(text));
  INFO(text << '\n' << (machine ? "" : to_string(machine.error())));
  REQUIRE(machine.ok());
  return BoundMachine::bind(*machine, atlas);
}

/// Four states on four clips of every mode, some with directions, and three events.
struct RandomCharacter {
  explicit RandomCharacter(Random& source) : random(source) {
    std::vector<Clip> clips(4);
    for (int i = 0; i < 4; ++i) clips[i] = clip(i);
    atlas = atlas_with(std::move(clips));
    while (!bound) {
      if (auto tried = try_to_bind(machine(), atlas)) bound = *std::move(tried);
    }
  }

  Clip clip(int number) {
    Clip made{.name = concat('s', number),
              .mode = static_cast<ClipMode>(random.between(0, 2)),
              .reverse = random.one_in(3),
              .repeat = static_cast<std::uint32_t>(random.between(0, 2)),
              .markers = {{"m", static_cast<std::uint32_t>(random.between(0, 1))}}};
    const bool has_directions = random.one_in(2);
    for (const Direction direction : {Direction::n, Direction::e}) {
      ClipTrack& track = made.tracks.emplace_back();
      for (int frames = random.between(2, 4); frames > 0; --frames)
        track.frames.push_back({{}, random.between(1, 9)});
      if (!has_directions) break;
      track.direction = direction;
    }
    return made;
  }

  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random.between(0, static_cast<int>(choices.size()) - 1)];
  }

  std::string rule(const std::string& more) {
    std::string text =
        "{" + pick({"", R"("if": "a",)", R"("if": "!a & !b",)", R"("if": "b | t",)"});
    text += pick({"", R"("set": "a",)", R"("clear": "a",)", R"("set": "b",)"});
    text += pick({"", "", R"("emit": "x",)", R"("emit": ["y", "x"],)"});
    text += pick({"", "", "", R"("to": "rest",)", R"("to": "s2",)", R"("to": "s3",)"});
    return text + more + "},";
  }

  std::string machine() {
    std::string text = R"({"flags": [["a", "b"]], "rest": [{"if": "a", "to": "s1"}, "s0"],
                           "tags": {"t": {"onLeave": {"emit": "z"}}}, "states": {)";
    for (int i = 0; i < 4; ++i) {
      text += concat("\"s", i, "\": {");
      text += pick({"", "", R"("tags": "t",)", R"("keepFacing": true,)", R"("frame": "last",)"});
      text += pick({"", R"("next": "s2",)", R"("next": "s3",)", R"("next": "stay",)"});
      if (random.one_in(2)) text += concat(R"("onMarker": {"m": [)", rule(""), "]},");
      if (random.one_in(2)) text += concat(R"("onEnd": [)", rule(R"("face": "n",)"), "],");
      text += "},";
    }
    text += R"(}, "events": {)";
    for (int i = 0; i < 3; ++i) {
      text += concat("\"e", i, "\": [", rule(R"("face": true,)"));
      text += rule("") + "],";
    }
    return text + "}}";
  }

  void send_any(std::initializer_list<std::pair<Animator*, Signals*>> all) {
    const auto event = static_cast<EventId>(random.between(0, 2));
    const auto direction = static_cast<Direction>(random.between(0, 15));
    for (const auto& each : all)
      each.first->send(*bound, event, direction, [&](SignalId id) { each.second->push_back(id); });
  }
  void advance(Animator& animator, std::int64_t time_us, Signals& signals) const {
    animator.advance(*bound, time_us, [&](SignalId id) { signals.push_back(id); });
  }

  Random& random;
  Atlas atlas;
  std::optional<BoundMachine> bound;
};

TEST_CASE("any way of splitting time gives the same state and the same signals in order") {
  Random random(2);
  std::size_t signals_seen = 0;
  for (int round = 0; round < 600; ++round) {
    RandomCharacter character(random);
    Animator whole(*character.bound);
    if (random.one_in(3)) whole.set_speed(random.between(1, 300) / 100.0);
    Animator split = whole, unheard = whole;
    Signals of_whole, of_split, ignored;
    for (int turn = 0; turn < 8; ++turn) {
      character.send_any({{&whole, &of_whole}, {&split, &of_split}, {&unheard, &ignored}});
      std::int64_t left_us = random.between(0, random.one_in(3) ? 600 : 20);
      character.advance(whole, left_us, of_whole);
      unheard.advance(*character.bound, left_us);
      do {
        const std::int64_t step_us = std::min<std::int64_t>(left_us, random.between(0, 3));
        character.advance(split, step_us, of_split);
        left_us -= step_us;
      } while (left_us > 0);
      REQUIRE((whole == split && whole == unheard && of_whole == of_split));
    }
    signals_seen += of_whole.size();
  }
  CHECK(signals_seen > 5000);
}

TEST_CASE("an animator restored from its bytes goes on as the original does") {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    RandomCharacter character(random);
    Animator original(*character.bound);
    Signals of_original, of_restored;
    character.send_any({{&original, &of_original}});
    character.advance(original, random.between(0, 50), of_original);
    const auto save = std::bit_cast<std::array<std::byte, 48>>(original);
    auto restored = std::bit_cast<Animator>(save);
    REQUIRE(restored.fits(*character.bound));
    of_original.clear();
    for (int turn = 0; turn < 8; ++turn) {
      const std::int64_t time_us = random.between(0, 30);
      character.advance(original, time_us, of_original);
      character.advance(restored, time_us, of_restored);
      character.send_any({{&original, &of_original}, {&restored, &of_restored}});
    }
    REQUIRE((original == restored && of_original == of_restored));
  }
}

TEST_CASE("a damaged animator is refused, or plays on soundly") {
  Random random(4);
  int refused = 0;
  for (int round = 0; round < 50; ++round) {
    RandomCharacter character(random);
    for (int damage = 0; damage < 100; ++damage) {
      auto save = std::bit_cast<std::array<std::uint8_t, 48>>(Animator(*character.bound));
      save[random.between(0, 47)] = random.one_in(2) ? random.byte() : 1;
      auto animator = std::bit_cast<Animator>(save);
      if (!animator.fits(*character.bound)) {
        ++refused;
        continue;
      }
      Signals signals;
      character.advance(animator, 3, signals);
      character.send_any({{&animator, &signals}});
      REQUIRE(animator.fits(*character.bound));
    }
  }
  CHECK(refused > 500);
}

TEST_CASE("a save does not fit a machine with other flags, but its names restore it") {
  const Atlas atlas = atlas_with({brief_clip("idle", ClipMode::loop)});
  const auto with_flags = [&](std::string_view flags) {
    return *try_to_bind(
        concat(R"({"rest": "idle", "states": {"idle": {}}, "flags": [)", flags, "]}"), atlas);
  };
  const BoundMachine later = with_flags(R"("armed", "wet")");
  CHECK_FALSE(Animator(with_flags(R"("wet")")).fits(later));
  const FlagId wet = *later.machine().find_flag("wet");
  const Animator restored(later, *later.machine().find_state("idle"), {&wet, 1}, Direction::w);
  CHECK(restored.fits(later));
  CHECK(restored.is_set(wet));
  CHECK_FALSE(restored.is_set(*later.machine().find_flag("armed")));
  CHECK(restored.player().facing() == Direction::w);
}

TEST_CASE("playing a machine allocates nothing") {
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    const RandomCharacter character(random);
    int signals = 0;
    const auto count = [&](SignalId) { ++signals; };
    CHECK(allocations_in([&] {
            Animator animator(*character.bound);
            for (int turn = 0; turn < 50; ++turn) {
              animator.send(*character.bound, static_cast<EventId>(turn % 3), Direction::nw, count);
              animator.advance(*character.bound, turn, count);
            }
          }) == 0);
  }
}

TEST_CASE("a century passes at once through states that hand over to each other") {
  const Atlas atlas =
      atlas_with({brief_clip("a", ClipMode::once), brief_clip("b", ClipMode::once, {{"m", 1}})});
  const BoundMachine bound = *try_to_bind(R"({"flags": ["f"], "rest": "a", "states": {
      "a": {"next": "b"}, "b": {"next": "a", "onMarker": {"m": {"if": "f", "emit": "x"}}}}})",
                                          atlas);
  Animator animator(bound);
  // A round takes 6 microseconds, and b shows its second frame from the fourth.
  animator.advance(bound, std::int64_t{6} * 500'000'000'000'000 + 4, [](SignalId) { FAIL(); });
  CHECK(animator.state() == *bound.machine().find_state("b"));
  CHECK(animator.player().frame_index(atlas) == 1);
  CHECK(animator.player().frame_left_us() == 2);
}

TEST_CASE("states that could hand over without time passing do not bind") {
  const Atlas atlas = atlas_with({brief_clip("a", ClipMode::loop, {{"first", 0}, {"second", 1}})});
  const auto bind_on = [&](std::string_view marker, std::string_view a_does,
                           std::string_view b_does) {
    return try_to_bind(concat(R"({"flags": ["f"], "rest": [{"if": "f", "to": "b"}, "a"], "states": {
        "a": {"onMarker": {")",
                              marker, "\": ", a_does, R"(}},
        "b": {"clip": "a", "onMarker": {"first": )",
                              b_does, "}}}}"),
                       atlas);
  };
  CHECK(bind_on("first", "\"b\"", "\"a\"").error().code() == codes::machine_instant_cycle);
  CHECK(bind_on("first", R"({"set": "f"})", R"({"clear": "f"})").error().code() ==
        codes::machine_instant_cycle);
  CHECK(bind_on("second", "\"b\"", "\"b\"").error().code() == codes::machine_instant_cycle);
  CHECK(bind_on("second", "\"b\"", "\"a\"").ok());
}

}  // namespace
}  // namespace asset::test
