#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/overlays/guides.hpp"
#include "preview/scene/decorations.hpp"

namespace asset::view {
namespace {

constexpr Size default_scene_size{640, 360};
constexpr std::size_t max_cue_times = 16;

std::string script_text(const Script& events) {
  std::vector<std::string_view> words;
  for (const ScriptStep& step : events) words.push_back(step.text);
  return join(words, " ");
}

class SceneStage final : public Stage {
 public:
  SceneStage(Scene scene, Backend& backend) : scene_(std::move(scene)), decorations_(backend) {
    for (const Lamp& lamp : scene_.lamps) cues_.try_emplace(lamp.timing.cue);
    for (const SceneEffect& effect : scene_.effects) cues_.try_emplace(effect.timing.cue);
    for (const Caption& caption : scene_.captions) cues_.try_emplace(caption.timing.cue);
    restart();
  }

  Camera camera() const override {
    const RectF ground = scene_.ground->bounds();
    const auto side = [&](float px) {
      return static_cast<std::int32_t>(std::clamp(std::ceil(px * scene_.zoom), 1.0F, 1e9F));
    };
    Camera camera{
        scene_.size.value_or(ground.width > 0 ? Size{side(ground.width), side(ground.height)}
                                              : default_scene_size),
        {ground.x + ground.width / 2, ground.y + ground.height / 2},
        scene_.zoom};
    const RectF picture = camera.screen();
    if (ground.width == 0)
      camera.center = Vec2{picture.width, picture.height} * (0.5F / scene_.zoom);
    if (scene_.camera) camera.center = snapshot().pixel_of(*scene_.camera);
    return camera;
  }
  RectF bounds() const override { return scene_.size ? RectF{} : scene_.ground->bounds(); }

  std::vector<std::string_view> overlays() const override {
    std::vector<std::string_view> names = scene_.ground->overlays();
    if (!scene_.actors.empty()) names.emplace_back("anchors");
    if (scene_.ambient) names.emplace_back("unlit");
    return names;
  }

  std::vector<Landmark> landmarks() const override {
    if (scene_.camera || scene_.ground->bounds().width == 0) return {};
    return {{"origin", {}}};
  }
  std::string summary() const override {
    const std::int64_t actors = std::ssize(scene_.actors);
    return concat(camera().size, " px", actors == 0 ? "" : ", " + count_of(actors, "actor"));
  }

  std::int64_t time_us() const override { return time_us_; }
  // A restart would undo the key presses.
  std::int64_t loop_us() const override { return keys_used_ ? 0 : scene_.duration_us.value_or(0); }

  void advance(std::int64_t elapsed_us, const MessageCallback& on_message) override {
    time_us_ += elapsed_us;
    placements_.clear();
    for (ActorInstance& instance : instances_) {
      instance.advance_to(time_us_, [&](const Cue& cue) { record_cue(cue, on_message); });
      placements_.push_back(instance.placement(*scene_.ground));
    }
  }

  void restart() override {
    time_us_ = 0;
    keys_used_ = false;
    for (auto& [name, times_us] : cues_) times_us.clear();
    instances_ = std::vector<ActorInstance>(scene_.actors.begin(), scene_.actors.end());
    advance(0, {});
  }

  std::string key_help() const override {
    std::string help;
    for (const ActorConfig& config : scene_.actors) {
      for (const auto& [key, binding] : config.keys)
        help += concat(help.empty() ? "" : "  ", key, '=', script_text(binding.press));
    }
    return help;
  }

  bool handle_key(std::string_view key, bool down, const MessageCallback& on_message) override {
    bool taken = false;
    for (ActorInstance& instance : instances_) {
      const ActorConfig& config = instance.config();
      const auto binding = config.keys.find(key);
      if (binding == config.keys.end()) continue;
      taken = keys_used_ = true;
      const Script& events = down ? binding->second.press : binding->second.release;
      if (events.empty()) continue;
      instance.send(events, aim_, [&](const Cue& cue) { record_cue(cue, on_message); });
      on_message(concat(config.name, ": ", script_text(events), " -> ", instance.state()));
    }
    if (taken) advance(0, on_message);
    return taken;
  }
  void aim(Direction direction) override { aim_ = direction; }

  Result<void> draw(DrawContext& context, const Camera& camera, std::string_view overlay,
                    float text_zoom) override {
    const bool is_lit = scene_.ambient && overlay != "unlit";
    context.set_lighting(is_lit ? std::optional(Lighting{*scene_.ambient}) : std::nullopt);
    ASSET_CHECK(decorations_.draw_backdrop(context, scene_, camera.screen()));
    context.push();
    context.multiply(camera.transform());
    if (camera.zoom < 1) context.set_sampling(Sampling::bilinear);
    Result<void> drawn = draw_world(context, camera, overlay);
    context.pop();
    draw_captions(context, snapshot(), camera, text_zoom);
    return drawn;
  }

 private:
  SceneSnapshot snapshot() const { return {scene_, time_us_, placements_, cues_}; }

  void record_cue(const Cue& cue, const MessageCallback& on_message) {
    if (keys_used_ && on_message) on_message(concat(cue.config.name, " emits ", cue.name));
    for (const std::string& name :
         {std::string(cue.name), concat(cue.config.name, '.', cue.name)}) {
      const auto awaited = cues_.find(name);
      if (awaited == cues_.end()) continue;
      std::vector<std::int64_t>& times_us = awaited->second;
      times_us.insert(std::ranges::upper_bound(times_us, cue.time_us), cue.time_us);
      if (times_us.size() > max_cue_times) times_us.erase(times_us.begin());
    }
  }

  Result<void> draw_world(DrawContext& context, const Camera& camera, std::string_view overlay) {
    actors_.clear();
    for (const ActorPlacement& placed : placements_) actors_.push_back(placed.actor);
    ASSET_CHECK(scene_.ground->draw(context, camera, time_us_, overlay, actors_));
    for (std::size_t i = 0; i < instances_.size(); ++i) {
      const ActorConfig& config = scene_.actors[i];
      const Pose pose = instances_[i].pose();
      const std::int64_t z = placements_[i].actor.z = actors_[i].z;
      context.push();
      context.multiply(placements_[i].transform);
      if (overlay == "anchors")
        draw_pose_guides(context, config.art->atlas(), pose, 1 / (camera.zoom * config.scale));
      context.set_layer(config.layer);
      context.set_color(config.color);
      context.draw_transformed(surface_of(config.art->atlas(), config.art->pages(), pose.frame),
                               {{pose.mirrored ? -1.0F : 1.0F, 0}, {0, 1}, pose.place(Vec2{})},
                               config.layer == Layer::color ? z : 0);
      context.pop();
    }
    return decorations_.draw(context, snapshot());
  }

  Scene scene_;
  SceneDecorations decorations_;
  std::vector<ActorInstance> instances_;
  std::vector<ActorPlacement> placements_;
  std::vector<Actor> actors_;
  CueTimes cues_;
  std::int64_t time_us_ = 0;
  std::optional<Direction> aim_;
  bool keys_used_ = false;
};

}  // namespace

std::unique_ptr<Stage> make_scene_stage(Scene scene, Backend& backend) {
  return std::make_unique<SceneStage>(std::move(scene), backend);
}

Result<void> check_overlay(std::string_view name, const Stage& stage) {
  std::vector<std::string_view> names = stage.overlays();
  names.emplace_back("none");
  if (const auto found = parse_choice(name, names); !found)
    return for_flag("--overlay", found.error());
  return {};
}

}  // namespace asset::view
