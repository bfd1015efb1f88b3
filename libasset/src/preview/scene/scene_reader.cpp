#include <asset/core/codes.hpp>

#include <asset/world/world.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/scene/codes.hpp"
#include "preview/scene/scene_fields.hpp"

namespace asset::view {
namespace {

constexpr int scene_version = 1;
constexpr Rgba plain_white{255, 255, 255, 255};

std::vector<JsonValue> objects_in(JsonValue list) {
  std::vector<JsonValue> objects = one_or_many(list);
  std::erase_if(objects, [](JsonValue item) { return !item.expect_object(); });
  return objects;
}

std::vector<Rgba> read_colors(JsonValue value) {
  std::vector<Rgba> colors;
  for (const JsonValue item : one_or_many(value))
    colors.push_back(read_color(item).value_or(Rgba{}));
  return colors;
}

// `wanted` is `MAP` or `WORLD/MAP`, or empty if there is only one.
Result<std::filesystem::path> find_level(std::span<const World> worlds, std::string_view wanted) {
  std::vector<std::string> names;
  std::vector<std::filesystem::path> found;
  for (const World& world : worlds) {
    for (const WorldMap& map : world.maps) {
      names.push_back(worlds.size() > 1 ? concat(world.name, '/', map.name) : map.name);
      if (wanted.empty() || wanted == map.name || wanted == names.back()) found.push_back(map.path);
    }
  }
  if (found.size() == 1) return found.front();
  return Error(codes::scene_unknown_name, {},
               wanted.empty() ? concat("this is a world of ", names.size(), " maps")
                              : concat(found.empty() ? "no level is" : "several levels are",
                                       " named ", in_quotes(wanted)),
               R"(set "level" to one of )" +
                   join(std::vector<std::string_view>(names.begin(), names.end()), ", "));
}

// Actors stand on one map, so of a world with several, `level` must name one.
Result<std::unique_ptr<Ground>> load_scene_map(const std::filesystem::path& path,
                                               std::string_view level, const StageSource& source) {
  if (source.builder == nullptr) return load_map_ground({path, source.options}, source.backend);
  ASSET_TRY(BuiltFile file, built_map_of(path, {}, source.options, *source.builder));
  ASSET_TRY(const bool has_levels, is_world(file));
  if (!has_levels && !level.empty()) {
    return Error(codes::scene_keys_clash, {}, R"(this is one map, so "level" means nothing)",
                 "remove it");
  }
  if (has_levels) {
    ASSET_TRY(const std::vector<World> worlds, load_worlds(file.path, file.options.files));
    ASSET_TRY(file.path, find_level(worlds, level));
  }
  return load_map_ground(file, source.backend);
}

std::unique_ptr<Ground> read_ground(JsonValue root, SceneFields& fields) {
  constexpr std::string_view door_states[] = {"open", "closed"};
  expect_one_of(root, {"map", "area"}, false);
  expect_only_with(root, "area", {"doors", "pagesIn"});
  expect_only_with(root, "map", {"level"});
  const std::string_view level = root["level"].string().value_or("");
  AreaSettings settings{.doors_closed = root["doors"].choice(door_states) == 1U};
  for (const JsonValue folder : one_or_many(root["pagesIn"]))
    settings.search_folders.push_back(fields.path(folder).value_or("."));
  auto ground = fields.load<std::unique_ptr<Ground>>(
      root[root["map"] ? "map" : "area"], [&](const std::filesystem::path& path) {
        return root["map"] ? load_scene_map(path, level, fields.source())
                           : load_area_ground(path, settings, fields.source());
      });
  return ground ? *std::move(ground) : std::make_unique<Ground>();
}

Rope read_rope(JsonValue rope, SceneFields& fields) {
  rope.refuse_unknown_keys({"name", "from", "to", "sag", "width", "color"});
  return {std::string(rope["name"].string().value_or("")),
          fields.one_spot(rope.require("from")).value_or(Spot{}),
          fields.one_spot(rope.require("to")).value_or(Spot{}),
          read_float(rope["sag"], -max_scene_px, max_scene_px, 0),
          read_float(rope["width"], 0, 1000, 2),
          read_color(rope["color"]).value_or(Rgba{200, 160, 104, 255})};
}

Lamp read_lamp(JsonValue object, Layer layer, SceneFields& fields) {
  std::vector<std::string_view> keys{"radius", "color", "softness", "flicker", "rate", "drift"};
  if (layer == Layer::highlight) keys.emplace_back("behind");
  refuse_keys_except(object, keys);
  Lamp lamp{fields.spots(object), fields.timing(object),
            read_extent(object.require("radius")).value_or(Vec2{}), read_colors(object["color"])};
  if (lamp.colors.empty()) lamp.colors = {plain_white};
  lamp.softness = read_float(object["softness"], 0, 1, lamp.softness);
  lamp.flicker = read_float(object["flicker"], 0, 1, 0);
  lamp.flicker_rate = read_float(object["rate"], 0, 100, lamp.flicker_rate);
  lamp.drift_px = read_float(object["drift"], 0, max_scene_px, 0);
  lamp.layer = layer;
  lamp.behind = object["behind"].boolean().value_or(false);
  return lamp;
}

SceneEffect read_effect(JsonValue object, SceneFields& fields) {
  constexpr std::string_view kinds[] = {"shockwave", "glass", "fire"};
  const auto kind = object.require("kind").choice(kinds);
  if (!kind) return {};
  SceneEffect effect{static_cast<EffectKind>(*kind)};
  const bool is_wave = effect.kind == EffectKind::shockwave;
  const bool is_fire = effect.kind == EffectKind::fire;
  const std::string_view size = is_wave ? "radius" : "size";
  const std::string_view width = is_wave ? "width" : "bevel";
  std::vector<std::string_view> keys{"kind", size, "strength", "color"};
  if (!is_fire) keys.push_back(width);
  refuse_keys_except(object, keys);
  effect.spots = fields.spots(object);
  effect.timing = fields.timing(object, is_wave);
  effect.size = read_extent(object.require(size)).value_or(Vec2{});
  effect.width_px = read_float(object[width], 0, max_scene_px, is_wave ? 24 : 8);
  effect.strength = read_float(object["strength"], 0, 1000, is_fire ? 2 : 6);
  effect.color = read_color(object["color"]).value_or(plain_white);
  return effect;
}

Panel read_panel(JsonValue value, SceneFields& fields) {
  if (!value) return {};
  Panel panel{.padding = {6, 4}};
  if (value.kind() != JsonKind::object) {
    panel.color = read_color(value).value_or(Rgba{});
    return panel;
  }
  value.refuse_unknown_keys({"color", "border", "padding", "glass", "atlas", "frame"});
  expect_only_with(value, "atlas", {"frame"});
  panel.color =
      read_color(value["color"]).value_or(value["atlas"] ? plain_white : Rgba{0, 0, 0, 160});
  panel.border = read_color(value["border"]).value_or(Rgba{});
  panel.padding = read_extent(value["padding"]).value_or(panel.padding);
  panel.glass = value["glass"].boolean().value_or(false);
  panel.art = fields.art(value["atlas"]);
  const auto frame = value["atlas"] ? value.require("frame").string() : std::nullopt;
  if (panel.art && frame)
    panel.frame =
        value_at(value["frame"], panel.art->atlas().find_frame(*frame)).value_or(FrameId{});
  return panel;
}

void read_caption_font(JsonValue object, SceneFields& fields, Caption& caption) {
  expect_only_with(object, "atlas", {"font"});
  caption.art = object["atlas"] ? fields.art(object["atlas"]) : fields.label_art(object);
  const auto name = object["font"].string();
  if (!caption.art) return;
  const Atlas& atlas = caption.art->atlas();
  if (atlas.fonts().empty()) {
    object["atlas"].report(codes::scene_unknown_name, "this atlas has no font",
                           "pack a TrueType file into it");
    return;
  }
  if (name && object["atlas"])
    caption.font = value_at(object["font"], atlas.find_font(*name)).value_or(FontId{});
  if (const std::size_t missing = measure_text(atlas.font(caption.font), caption.text).missing) {
    fields.source().warnings.warning(
        codes::scene_glyph_missing, object["text"].place(),
        concat("the font lacks ", count_of(static_cast<std::int64_t>(missing), "character"), " of ",
               in_quotes(caption.text)));
  }
}

Caption read_caption(JsonValue object, SceneFields& fields) {
  constexpr std::string_view places[] = {"topLeft",    "top",    "topRight",
                                         "left",       "center", "right",
                                         "bottomLeft", "bottom", "bottomRight"};
  constexpr std::string_view aligns[] = {"left", "center", "right"};
  refuse_keys_except(
      object, {"text", "place", "atlas", "font", "scale", "color", "align", "wrap", "panel"});
  Caption caption{std::string(object.require("text").string().value_or(""))};
  read_caption_font(object, fields, caption);
  caption.scale = read_float(object["scale"], 1.0 / 64, 64, 1);
  caption.color = read_color(object["color"]).value_or(plain_white);
  caption.panel = read_panel(object["panel"], fields);
  caption.timing = fields.timing(object);

  const bool has_spots =
      object["at"] || object["pixel"] || object["tiles"] || object["scatter"] || object["along"];
  const std::size_t place = object["place"].choice(places).value_or(7);
  const std::size_t column = place % 3;
  const std::size_t row = place / 3;
  caption.place = Vec2{static_cast<float>(column), static_cast<float>(row)} * 0.5F;
  if (has_spots) {
    caption.spots = fields.spots(object);
  } else {
    expect_only_with(object, "scatter", {"count", "seed"});
    caption.offset = read_point(object["offset"]).value_or(Vec2{});
  }
  caption.style = {static_cast<TextAlign>(object["align"].choice(aligns).value_or(column)),
                   read_float(object["wrap"], 0, max_scene_px, 0) / caption.scale};
  return caption;
}

void read_picture(JsonValue root, SceneFields& fields, Scene& scene) {
  if (const auto size = root["size"].tuple<std::int32_t, 2>(1, limits::image_side))
    scene.size = Size{(*size)[0], (*size)[1]};
  scene.zoom = read_float(root["zoom"], 1.0 / 64, 64, 1);
  scene.camera = fields.one_spot(root["camera"]);
  scene.duration_us = read_time(root["duration"], 1);
  scene.frames_per_second = root["fps"].number(0.1, 240).value_or(scene.frames_per_second);
  expect_one_of(root, {"background", "sky"}, false);
  scene.background = read_color(root["background"]);
  scene.sky = read_colors(root["sky"]);
  scene.ambient = read_color(root["ambient"]);
  if (root["lights"] && !scene.ambient) scene.ambient = Rgba{0, 0, 0, 255};
}

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& path, const std::filesystem::path& folder,
                         const StageSource& source) {
  ASSET_TRY(const Bytes bytes, source.options.files->read(path));
  ASSET_TRY(const JsonDocument document, parse_json(bytes, to_utf8(path), JsonSyntax::typed));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  if (!expect_format(root, "scene", scene_version, JsonSyntax::typed)) return Error(faults);
  root.refuse_unknown_keys({"$schema", "format",  "version",    "map",     "level",  "area",
                            "doors",   "pagesIn", "size",       "zoom",    "camera", "duration",
                            "fps",     "sky",     "background", "ambient", "actors", "ropes",
                            "lights",  "glows",   "effects",    "texts"});
  Scene scene;
  SceneFields fields(scene, folder.empty() ? path.parent_path() : folder, source, faults);
  scene.ground = read_ground(root, fields);
  for (const JsonValue actor : root["actors"].members())
    scene.actors.push_back(read_actor(actor, fields));
  read_picture(root, fields, scene);
  for (const JsonValue rope : objects_in(root["ropes"]))
    scene.ropes.push_back(read_rope(rope, fields));
  for (const JsonValue light : objects_in(root["lights"]))
    scene.lamps.push_back(read_lamp(light, Layer::light, fields));
  for (const JsonValue glow : objects_in(root["glows"]))
    scene.lamps.push_back(read_lamp(glow, Layer::highlight, fields));
  for (const JsonValue effect : objects_in(root["effects"]))
    scene.effects.push_back(read_effect(effect, fields));
  for (const JsonValue text : objects_in(root["texts"]))
    scene.captions.push_back(read_caption(text, fields));
  if (faults.has_errors()) return Error(faults);
  return scene;
}

}  // namespace asset::view
