#include <asset/core/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/scene/scene_fields.hpp"
#include "sprite/sides.hpp"

namespace asset::view {
namespace {

// Ends with a wait, so that the actor is told to stop.
std::vector<PathSegment> read_path(JsonValue actor, Vec2 from, SceneFields& fields) {
  const float px_per_second = read_float(actor["speed"], 0.01, max_scene_px, 60);
  const Ground& ground = *fields.scene().ground;
  std::vector<PathSegment> path;
  std::int64_t now_us = 0;
  for (const JsonValue item : actor["path"].items()) {
    const bool is_object = item.kind() == JsonKind::object;
    item.refuse_unknown_keys({"to", "duration", "jump", "wait"});
    expect_one_of(item, {"to", "wait"}, true);
    expect_only_with(item, "to", {"duration", "jump"});
    PathSegment segment{from, fields.position(is_object ? item["to"] : item).value_or(from),
                        now_us};
    const Vec2 way = ground.flat_pixel_of(segment.to) - ground.flat_pixel_of(from);
    const double length_px = std::sqrt(double{way.x} * way.x + double{way.y} * way.y);
    segment.heading = direction_of(way);
    segment.jump_px = read_float(item["jump"], 0, max_scene_px, 0);
    const double walk_us = std::min(1e6 * length_px / px_per_second, 1e12);
    now_us += read_time(item[item["wait"] ? "wait" : "duration"]).value_or(std::llround(walk_us));
    segment.end_us = now_us;
    from = segment.to;
    path.push_back(segment);
  }
  if (!path.empty()) path.push_back({from, from, now_us, now_us});
  return path;
}

Swing read_swing(JsonValue swing) {
  if (!swing.expect_object()) return {};
  swing.refuse_unknown_keys({"length", "angle", "period"});
  return {read_float(swing.require("length"), 0, max_scene_px, 0),
          read_float(swing["angle"], -180, 180, 30),
          read_time(swing["period"], 1).value_or(2'000'000)};
}

Script read_events(JsonValue value, const Machine& machine) {
  const auto text = value.string();
  return text ? value_at(value, parse_events(*text, machine)).value_or(Script{}) : Script{};
}

void read_scripts(JsonValue actor, const Machine& machine, ActorConfig& config) {
  for (const JsonValue line : one_or_many(actor["script"])) {
    const auto steps = value_at(line, parse_script(line.string().value_or(""), machine));
    if (steps) config.script.insert(config.script.end(), steps->begin(), steps->end());
  }
  config.on_walk = read_events(actor["onWalk"], machine);
  config.on_stop = read_events(actor["onStop"], machine);
  for (const JsonValue binding : actor["keys"].members()) {
    const std::string key = lower_ascii(binding.key());
    if (const auto bindable = check_bindable(key); !bindable) report_at(binding, bindable.error());
    const std::vector<JsonValue> events = one_or_many(binding);
    if (events.empty() || events.size() > 2) {
      binding.report_expected("events, or a list of those for the press and for the release");
      continue;
    }
    config.keys[key] = {read_events(events[0], machine),
                        events.size() == 2 ? read_events(events[1], machine) : Script{}};
  }
}

void read_actor_art(JsonValue actor, SceneFields& fields, ActorConfig& config) {
  config.art = fields.art(actor.require("atlas"));
  const auto clip = actor["clip"].string();
  const auto frame = actor["frame"].string();
  const std::string_view prefix = actor["clipPrefix"].string().value_or("");
  const auto machine = fields.load<Machine>(actor["machine"], [&](const auto& path) {
    return load_machine(path, fields.source().options.files);
  });
  if (machine) read_scripts(actor, *machine, config);
  if (!config.art) return;
  const Atlas& atlas = config.art->atlas();
  if (machine) {
    config.character = fields.load<Character>(actor["machine"], [&](const auto& /*path*/) {
      return Character::create(*config.art, *machine, prefix, config.facing);
    });
  }
  if (const auto id = clip ? value_at(actor["clip"], atlas.find_clip(*clip)) : std::nullopt)
    config.character.emplace(*config.art, *id, config.facing);
  if (frame) config.frame = value_at(actor["frame"], atlas.find_frame(*frame)).value_or(FrameId{});
}

}  // namespace

Result<void> check_bindable(std::string_view key) {
  constexpr std::string_view named[] = {"left", "right", "up", "down", "space", "enter", "shift"};
  const bool is_character =
      key.size() == 1 && ((key[0] >= 'a' && key[0] <= 'z') || (key[0] >= '0' && key[0] <= '9'));
  if (is_character || std::ranges::find(named, key) != std::end(named)) return {};
  return unexpected_value("a key: a letter, a digit or one of " + join(named, ", "), key,
                          suggest(key, named));
}

Result<Script> parse_events(std::string_view text, const Machine& machine) {
  ASSET_TRY(Script script, parse_script(text, machine));
  for (const ScriptStep& step : script) {
    if (step.passes_time())
      return unexpected_value("events alone, as no time passes here", step.text);
  }
  return script;
}

ActorConfig read_actor(JsonValue actor, SceneFields& fields) {
  constexpr std::string_view layers[] = {"color", "light", "highlight", "overlay"};
  ActorConfig config{std::string(actor.key())};
  if (!actor.expect_object()) return config;
  actor.refuse_unknown_keys({"atlas",  "clip",   "frame",  "machine",  "clipPrefix", "script",
                             "keys",   "at",     "offset", "facing",   "path",       "speed",
                             "onWalk", "onStop", "swing",  "rotation", "spin",       "scale",
                             "color",  "layer",  "shadow"});
  expect_one_of(actor, {"machine", "clip", "frame"}, true);
  expect_only_with(actor, "machine", {"clipPrefix", "script", "keys", "onWalk", "onStop"});
  expect_only_with(actor, "path", {"speed", "onWalk", "onStop"});
  if (const auto name = actor["facing"].string()) {
    const auto facing = parse_facing(*name);
    if (!facing) actor["facing"].report_expected("left, right or a direction such as ne");
    config.facing = facing.value_or(config.facing);
  }
  read_actor_art(actor, fields, config);

  config.position = fields.position(actor.require("at")).value_or(Vec2{});
  config.offset_px = read_point(actor["offset"]).value_or(Vec2{});
  config.path = read_path(actor, config.position, fields);
  config.swing = read_swing(actor["swing"]);
  config.rotation_degrees = read_float(actor["rotation"], -360, 360, 0);
  config.spin_degrees_per_second = read_float(actor["spin"], -36'000, 36'000, 0);
  config.scale = read_float(actor["scale"], 1.0F / 64, 64, 1);
  config.shadow_px = read_float(actor["shadow"], 0, max_scene_px, 0);
  config.color = read_color(actor["color"]).value_or(config.color);
  config.layer = static_cast<Layer>(actor["layer"].choice(layers).value_or(0));
  return config;
}

}  // namespace asset::view
