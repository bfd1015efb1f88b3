#include "preview/viewer/open_stage.hpp"

#include <asset/core/codes.hpp>
#include <asset/sprite/label_font.hpp>

#include "core/file_kind.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/pictures/rendering.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {
namespace {

enum class StageKind : std::uint8_t { atlas, map, area, scene };

Result<StageKind> stage_kind_of(const std::filesystem::path& path, FileReader& files) {
  constexpr std::string_view wanted = "a packed atlas, a baked map, a WED or a scene";
  ASSET_TRY(const Bytes bytes, files.read(path));
  const std::string file = to_utf8(path);
  if (as_text(bytes).starts_with("WED ")) return StageKind::area;
  if (is_known_kind(bytes)) return wrong_kind_error(bytes, wanted).in_file(file);
  ASSET_TRY(const JsonDocument document, parse_json(bytes, file, JsonSyntax::typed));
  DiagnosticList ignored;
  const JsonValue root(document, ignored);
  const std::string_view format = root["format"].string().value_or("");
  if (format == "libasset.atlas") return StageKind::atlas;
  if (format == "libasset.map") return StageKind::map;
  if (format == "libasset.scene" || lower_ascii(file).ends_with(".scene.json") || root["actors"] ||
      root["map"] || root["area"])
    return StageKind::scene;
  return Error(codes::wrong_kind, {file}, concat("this is not ", wanted),
               "build it with atlaspack or isobake first; a scene's name ends in .scene.json");
}

// `KEY=PRESS` or `KEY=PRESS/RELEASE`.
Result<void> bind_key(std::string_view text, const Machine& machine, ActorConfig& config) {
  const std::size_t equals = text.find('=');
  const auto events = split(text.substr(equals + 1), '/');
  if (equals == std::string_view::npos || events.empty() || events.size() > 2)
    return unexpected_value("KEY=EVENTS or KEY=EVENTS/EVENTS, as in d=walk:right/stop", text);
  const std::string key = lower_ascii(text.substr(0, equals));
  ASSET_CHECK(check_bindable(key));
  ASSET_TRY(config.keys[key].press, parse_events(events[0], machine));
  ASSET_TRY(config.keys[key].release, parse_events(events.size() == 2 ? events[1] : "", machine));
  return {};
}

// One actor, whose events are all on keys.
Result<Scene> scene_of_machine(const StageFiles& files, Sprites art, FileReader& reader) {
  ASSET_TRY(const Machine machine, load_machine(files.machine, &reader));
  ActorConfig config{"actor", std::move(art)};
  ASSET_TRY(config.character, Character::create(*config.art, machine, files.clip_prefix));
  for (const std::string& text : files.key_bindings) {
    if (const auto bound = bind_key(text, machine, config); !bound)
      return for_flag("--key", bound.error());
  }
  constexpr std::string_view keys = "abcdefghijklmnopqrstuvwxyz0123456789";
  const std::size_t count =
      !files.key_bindings.empty() ? 0 : std::min(keys.size(), machine.events().size());
  for (std::size_t i = 0; i < count; ++i)
    ASSET_CHECK(bind_key(concat(keys[i], '=', machine.events()[i]), machine, config));

  const Atlas& atlas = config.art->atlas();
  const Pose pose = config.character->player().pose(atlas);
  const Size canvas = atlas.frame(pose.frame).size;
  Scene scene;
  scene.size = Size{800, 560};
  scene.zoom =
      static_cast<float>(std::clamp(280 / std::max({1, canvas.width, canvas.height}), 1, 8));
  scene.camera = Spot{{0, static_cast<float>(canvas.height) / 2 - pose.anchor.y}};
  scene.actors.push_back(std::move(config));
  return scene;
}

Result<void> refuse_flags_of_other_kinds(const StageFiles& files, StageKind kind) {
  if (kind != StageKind::atlas && !files.machine.empty())
    return inapplicable_flag("--machine", "but to an atlas");
  if (kind != StageKind::area && !files.page_folders.empty())
    return inapplicable_flag("--pages-in", "but to a WED");
  if (kind != StageKind::scene && !files.assets.empty())
    return inapplicable_flag("--assets", "but to a scene");
  return {};
}

}  // namespace

Result<std::unique_ptr<Stage>> open_stage(const StageFiles& files, const StageSource& source) {
  const std::filesystem::path& path = files.path;
  ASSET_TRY(const StageKind kind, stage_kind_of(path, *source.options.files));
  ASSET_CHECK(refuse_flags_of_other_kinds(files, kind));
  Scene scene;
  if (kind == StageKind::scene) {
    ASSET_TRY(scene, load_scene(path, files.assets, source));
  } else if (kind == StageKind::map) {
    ASSET_TRY(scene.ground, load_map_ground(path, source));
  } else if (kind == StageKind::area) {
    ASSET_TRY(scene.ground, load_area_ground(path, {files.page_folders}, source));
  } else {
    ASSET_TRY(Sprites art, load_sprites(source.backend, path, source.options));
    if (files.machine.empty()) {
      ASSET_TRY(Sprites labels, Sprites::create(source.backend, label_font()));
      return make_atlas_stage(std::move(art), std::move(labels));
    }
    ASSET_TRY(scene, scene_of_machine(files, std::move(art), *source.options.files));
  }
  return make_scene_stage(std::move(scene), source.backend);
}

}  // namespace asset::view
