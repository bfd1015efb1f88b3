#include "preview/viewer/open_stage.hpp"

#include <asset/sprite/label_font.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/pictures/rendering.hpp"
#include "preview/scene/scene.hpp"
#include "preview/sources/codes.hpp"
#include "preview/sources/file_content.hpp"

namespace asset::view {
namespace {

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

std::string_view flag_of_worlds(const WorldChoice& choice) {
  if (choice.depth) return "--depth";
  return choice.name.empty() ? "" : "--world";
}

Result<void> refuse_flags_of_others(const StageFiles& files, Subject subject) {
  const std::pair<std::string_view, Subject> given[] = {
      {files.machine.empty() ? "" : "--machine", Subject::sprites},
      {files.packing.any_flag(), Subject::sprites},
      {files.baking.any_flag(), Subject::map},
      {flag_of_worlds(files.world), Subject::map},
      {files.page_folders.empty() ? "" : "--pages-in", Subject::area},
      {files.assets.empty() ? "" : "--assets", Subject::scene}};
  for (const auto& [flag, owner] : given) {
    if (!flag.empty() && owner != subject)
      return inapplicable_flag(flag, concat("to ", to_string(subject)));
  }
  return {};
}

Result<std::unique_ptr<Stage>> open_sprites_stage(const StageFiles& files,
                                                  const StageSource& source) {
  ASSET_TRY(const BuiltFile atlas,
            built_atlas_of(files.path, files.packing, source.options, *source.builder));
  ASSET_TRY(Sprites art, load_sprites(source.backend, atlas.path, atlas.options));
  if (files.machine.empty()) {
    ASSET_TRY(Sprites labels, Sprites::create(source.backend, label_font()));
    return make_atlas_stage({std::move(art), std::move(labels)});
  }
  ASSET_TRY(Scene scene, scene_of_machine(files, std::move(art), *source.options.files));
  return make_scene_stage(std::move(scene), source.backend);
}

Result<std::unique_ptr<Stage>> open_map_stage(const StageFiles& files, const StageSource& source) {
  ASSET_TRY(const BuiltFile file,
            built_map_of(files.path, files.baking, source.options, *source.builder));
  ASSET_TRY(const bool has_levels, is_world(file));
  if (!has_levels) {
    if (const std::string_view flag = flag_of_worlds(files.world); !flag.empty())
      return inapplicable_flag(flag, "to one map");
    Scene scene;
    ASSET_TRY(scene.ground, load_map_ground(file, source.backend));
    return make_scene_stage(std::move(scene), source.backend);
  }
  ASSET_TRY(PlacedWorld world, load_placed_world(file, files.world, source.backend));
  if (files.world.name.empty() && !world.other_worlds.empty()) {
    const std::vector<std::string_view> others(world.other_worlds.begin(),
                                               world.other_worlds.end());
    source.warnings.warning(
        codes::shown_in_part, {to_utf8(files.path)},
        concat("this is ", in_quotes(world.name), ", the first of ", others.size() + 1, " worlds"),
        "choose another with --world: " + join(others, ", "));
  }
  return make_world_stage(std::move(world));
}

}  // namespace

Result<std::unique_ptr<Stage>> open_stage(const StageFiles& files, const StageSource& source) {
  ASSET_TRY(const FileContent content, content_of(files.path, *source.options.files));
  ASSET_CHECK(refuse_flags_of_others(files, content.subject));
  if (content.subject == Subject::sprites) return open_sprites_stage(files, source);
  if (content.subject == Subject::map) return open_map_stage(files, source);
  Scene scene;
  if (content.subject == Subject::scene) {
    ASSET_TRY(scene, load_scene(files.path, files.assets, source));
  } else {
    ASSET_TRY(scene.ground, load_area_ground(files.path, {files.page_folders}, source));
  }
  return make_scene_stage(std::move(scene), source.backend);
}

}  // namespace asset::view
