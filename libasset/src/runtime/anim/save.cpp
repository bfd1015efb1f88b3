// Players and animators as JSON text. It holds names and not ids, so it survives a repack.

#include <algorithm>
#include <asset/anim/animator.hpp>

#include "anim/machine_run.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/manifest_fields.hpp"
#include "sprite/passes.hpp"

namespace asset {
namespace {

constexpr int save_version = 1;

std::string json_string_of(std::string_view name) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "\"";
  for (const char character : name) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte == '"' || byte == '\\') {
      text += concat("\\u00", digits[byte / 16], digits[byte % 16]);
    } else {
      text += character;
    }
  }
  return text + '"';
}

std::string save_text(std::string_view kind, const std::string& members) {
  return concat(R"({"format":"libasset.)", kind, R"(","version":)", save_version, ',', members,
                '}');
}

Direction read_saved_direction(JsonValue value) {
  return static_cast<Direction>(value.choice(direction_names).value_or(0));
}

/// Parses `text` and returns `read(root)`, unless that reports a fault.
template <class T, class Read>
Result<T> read_save(std::string_view text, std::string_view kind, Read read) {
  ASSET_TRY(const auto document, parse_json(bytes_of(text), "", JsonSyntax::strict));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  if (!expect_format(root, kind, save_version, JsonSyntax::strict)) return Error(faults);
  Result<T> restored = read(root);
  if (faults.has_errors()) return Error(faults);
  return restored;
}

}  // namespace

struct PlayerSave {
  static std::string members_of(const ClipPlayer& player, const Atlas& atlas) {
    const auto boolean = [](bool value) { return value ? "true" : "false"; };
    return concat(R"("clip":)", json_string_of(atlas.clip(player.clip_).name),  //
                  R"(,"facing":")", to_string(player.facing_),                  //
                  R"(","facedWest":)", boolean(player.faced_west_ != 0),        //
                  R"(,"pass":)", player.pass_, R"(,"step":)", player.step_,     //
                  R"(,"stepsReported":)", player.steps_reported_,               //
                  R"(,"frameLeftUs":)", player.frame_left_us_,                  //
                  R"(,"speedMillionths":)", player.speed_,                      //
                  R"(,"carryMillionths":)", std::uint32_t{player.fraction_},    //
                  R"(,"paused":)", boolean(player.paused()));
  }

  /// Starts `clip`, and moves to the saved position if that was in a clip of the same name.
  static ClipPlayer read(JsonValue object, const Atlas& atlas, ClipId clip) {
    const auto number = [&](std::string_view key, std::uint32_t max) {
      return object.require(key).integer<std::uint32_t>(0, max).value_or(0);
    };
    const bool faced_west = object.require("facedWest").boolean().value_or(false);
    ClipPlayer player(atlas, clip, faced_west ? Direction::w : Direction::e);
    player.set_facing(read_saved_direction(object.require("facing")));
    player.play(atlas, clip);
    player.set_paused(object.require("paused").boolean().value_or(false));
    player.speed_ =
        number("speedMillionths", ClipPlayer::normal_speed * std::uint32_t(ClipPlayer::max_speed));
    player.set_fraction(number("carryMillionths", ClipPlayer::normal_speed - 1));
    const Position saved{number("pass", UINT16_MAX), number("step", UINT32_MAX),
                         number("stepsReported", UINT32_MAX), number("frameLeftUs", UINT32_MAX)};
    if (object.require("clip").string() == atlas.clip(clip).name)
      seek(player, Passes(atlas.clip(clip), player.track_), saved);
    return player;
  }

 private:
  struct Position {
    std::uint32_t pass;
    std::uint32_t step;
    std::uint32_t steps_reported;
    std::uint32_t frame_left_us;
  };

  /// Clamps the position, since the clip may have changed.
  static void seek(ClipPlayer& player, const Passes& passes, Position at) {
    if (at.frame_left_us == 0) {
      // A finished clip stays finished. One that now loops starts again.
      if (passes.endless()) return;
      at.pass = passes.last_pass();
      at.step = passes.last_step();
    }
    at.pass = std::min(at.pass, passes.endless() ? 2 - at.pass % 2 : passes.last_pass());
    at.step = std::clamp(at.step, passes.first_step(at.pass), passes.last_step());
    player.pass_ = static_cast<std::uint16_t>(at.pass);
    player.step_ = at.step;
    player.steps_reported_ = std::max(at.steps_reported, passes.first_step(at.pass));
    player.frame_left_us_ = std::min(at.frame_left_us, passes.duration_us(at.pass, at.step));
  }
};

std::string ClipPlayer::save(const Atlas& atlas) const {
  return save_text("player", PlayerSave::members_of(*this, atlas));
}

Result<ClipPlayer> ClipPlayer::restore(const Atlas& atlas, std::string_view saved) {
  return read_save<ClipPlayer>(saved, "player", [&](JsonValue root) -> Result<ClipPlayer> {
    ASSET_TRY(const ClipId clip, atlas.find_clip(root.require("clip").string().value_or("")));
    return PlayerSave::read(root, atlas, clip);
  });
}

std::string Animator::save(const BoundMachine& machine) const {
  const MachineDefinition& definition = definition_of(machine.machine());
  std::string flags;
  for (std::size_t i = 0; i < definition.flag_names.size(); ++i) {
    if (is_set(static_cast<FlagId>(i)))
      flags += concat(flags.empty() ? "" : ",", json_string_of(definition.flag_names[i]));
  }
  return save_text(
      "animator", concat(R"("state":)", json_string_of(definition.name_of(state_)), R"(,"flags":[)",
                         flags, R"(],"heading":")", to_string(heading_), R"(",)",
                         PlayerSave::members_of(player_, machine.atlas())));
}

Result<Animator> Animator::restore(const BoundMachine& machine, std::string_view saved) {
  return read_save<Animator>(saved, "animator", [&](JsonValue root) -> Result<Animator> {
    const Machine& names = machine.machine();
    ASSET_TRY(const StateId state, names.find_state(root.require("state").string().value_or("")));
    std::vector<FlagId> flags;
    for (const JsonValue flag : root.require("flags").items()) {
      ASSET_TRY(const FlagId id, names.find_flag(flag.string().value_or("")));
      flags.push_back(id);
    }
    Animator animator(machine, state, flags, read_saved_direction(root.require("heading")));
    animator.player_ = PlayerSave::read(root, machine.atlas(), animator.player_.clip());
    MachineRun(machine, animator, nullptr).seek_still_frame();
    return animator;
  });
}

}  // namespace asset
