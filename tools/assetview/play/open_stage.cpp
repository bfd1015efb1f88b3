#include "assetview/play/open_stage.hpp"

#include <asset/core/codes.hpp>
#include <asset/sprite/label_font.hpp>

#include "assetview/options.hpp"
#include "assetview/stage_flags.hpp"
#include "core/file_kind.hpp"
#include "core/json.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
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
Result<void> bind_key(std::string_view text, const Machine& machine, Role& role) {
  const std::size_t equals = text.find('=');
  const auto events = split(text.substr(equals + 1), '/');
  if (equals == std::string_view::npos || events.empty() || events.size() > 2)
    return unexpected_value("KEY=EVENTS or KEY=EVENTS/EVENTS, as in d=walk:right/stop", text);
  const std::string key = lower_ascii(text.substr(0, equals));
  ASSET_CHECK(check_bindable(key));
  ASSET_TRY(role.keys[key].press, parse_events(events[0], machine));
  ASSET_TRY(role.keys[key].release, parse_events(events.size() == 2 ? events[1] : "", machine));
  return {};
}

// One actor, whose events are all on keys.
Result<Scene> scene_of_machine(const cli::Arguments& arguments, SharedArt art, FileReader& files) {
  ASSET_TRY(const Machine machine, load_machine(arguments.path("--machine"), &files));
  Role role{"actor", std::move(art)};
  ASSET_TRY(role.machine,
            BoundMachine::bind(machine, role.art->atlas, arguments.text("--clip-prefix")));
  for (const std::string& text : arguments.all("--key")) {
    if (const auto bound = bind_key(text, machine, role); !bound)
      return for_flag("--key", bound.error());
  }
  constexpr std::string_view keys = "abcdefghijklmnopqrstuvwxyz0123456789";
  const std::size_t count =
      arguments.has("--key") ? 0 : std::min(keys.size(), machine.events().size());
  for (std::size_t i = 0; i < count; ++i)
    ASSET_CHECK(bind_key(concat(keys[i], '=', machine.events()[i]), machine, role));

  const Atlas& atlas = role.art->atlas;
  const Pose pose = Animator(*role.machine).player().pose(atlas);
  const Size canvas = atlas.frame(pose.frame).size;
  Scene scene;
  scene.size = Size{800, 560};
  scene.zoom =
      static_cast<float>(std::clamp(280 / std::max({1, canvas.width, canvas.height}), 1, 8));
  scene.camera = Spot{{0, static_cast<float>(canvas.height) / 2 - pose.anchor.y}};
  scene.roles.push_back(std::move(role));
  return scene;
}

Result<void> refuse_flags_of_other_kinds(const cli::Arguments& arguments, StageKind kind) {
  if (kind != StageKind::atlas) ASSET_CHECK(refuse_flag(arguments, "--machine", "but to an atlas"));
  if (kind != StageKind::area) ASSET_CHECK(refuse_flag(arguments, "--pages-in", "but to a WED"));
  if (kind != StageKind::scene) ASSET_CHECK(refuse_flag(arguments, "--assets", "but to a scene"));
  return {};
}

}  // namespace

Result<std::unique_ptr<Stage>> open_stage(const cli::Arguments& arguments,
                                          const StageSource& source) {
  const std::filesystem::path path = arguments.path("FILE");
  ASSET_TRY(const StageKind kind, stage_kind_of(path, *source.options.files));
  ASSET_CHECK(refuse_flags_of_other_kinds(arguments, kind));
  Scene scene;
  if (kind == StageKind::scene) {
    ASSET_TRY(scene, load_scene(path, scene_folder(arguments, path), source));
  } else if (kind == StageKind::map) {
    ASSET_TRY(scene.ground, load_map_ground(path, source));
  } else if (kind == StageKind::area) {
    AreaSettings settings;
    for (const std::string& folder : arguments.all("--pages-in"))
      settings.search_folders.push_back(path_from_utf8(folder));
    ASSET_TRY(scene.ground, load_area_ground(path, settings, source));
  } else {
    ASSET_TRY(LoadedAtlas loaded, load_atlas(path, source.options));
    ASSET_TRY(SharedArt art, Art::create(std::move(loaded), source.backend));
    if (!arguments.has("--machine")) {
      ASSET_TRY(SharedArt labels, Art::create(label_font(), source.backend));
      return stage_atlas(std::move(art), std::move(labels));
    }
    ASSET_TRY(scene, scene_of_machine(arguments, std::move(art), *source.options.files));
  }
  return stage_scene(std::move(scene), source.backend);
}

}  // namespace asset::view
