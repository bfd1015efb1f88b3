#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/overlays/guides.hpp"
#include "preview/scene/dressing.hpp"

namespace asset::view {
namespace {

constexpr Size groundless_size{640, 360};
constexpr std::size_t remembered_cues = 16;

std::string spelt(const Script& events) {
  std::vector<std::string_view> words;
  for (const ScriptStep& step : events) words.push_back(step.text);
  return join(words, " ");
}

class SceneStage final : public Stage {
 public:
  SceneStage(Scene scene, Backend& backend) : scene_(std::move(scene)), dressing_(backend) {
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
                                              : groundless_size),
        {ground.x + ground.width / 2, ground.y + ground.height / 2},
        scene_.zoom};
    const RectF picture = camera.screen();
    if (ground.width == 0)
      camera.center = Vec2{picture.width, picture.height} * (0.5F / scene_.zoom);
    if (scene_.camera) camera.center = moment().pixel_of(*scene_.camera);
    return camera;
  }
  RectF bounds() const override { return scene_.size ? RectF{} : scene_.ground->bounds(); }

  std::vector<std::string_view> overlays() const override {
    std::vector<std::string_view> names = scene_.ground->overlays();
    if (!scene_.roles.empty()) names.emplace_back("anchors");
    if (scene_.ambient) names.emplace_back("unlit");
    return names;
  }

  std::int64_t time_us() const override { return time_us_; }
  // Starting again would undo what the keys have done.
  std::int64_t loop_us() const override { return steered_ ? 0 : scene_.duration_us.value_or(0); }

  void advance(std::int64_t elapsed_us, Narrator narrate) override {
    time_us_ += elapsed_us;
    stances_.clear();
    for (Performer& performer : performers_) {
      performer.advance_to(time_us_, [&](const Cue& cue) { hear(cue, narrate); });
      stances_.push_back(performer.stance(*scene_.ground));
    }
  }

  void restart() override {
    time_us_ = 0;
    steered_ = false;
    for (auto& [name, times_us] : cues_) times_us.clear();
    performers_ = std::vector<Performer>(scene_.roles.begin(), scene_.roles.end());
    advance(0, {});
  }

  std::string key_help() const override {
    std::string help;
    for (const Role& role : scene_.roles) {
      for (const auto& [key, binding] : role.keys)
        help += concat(help.empty() ? "" : "  ", key, '=', spelt(binding.press));
    }
    return help;
  }

  bool take_key(std::string_view key, bool down, Narrator narrate) override {
    bool taken = false;
    for (Performer& performer : performers_) {
      const Role& role = performer.role();
      const auto binding = role.keys.find(key);
      if (binding == role.keys.end()) continue;
      taken = steered_ = true;
      const Script& events = down ? binding->second.press : binding->second.release;
      if (events.empty()) continue;
      performer.send(events, aim_, [&](const Cue& cue) { hear(cue, narrate); });
      narrate(concat(role.name, ": ", spelt(events), " -> ", performer.state()));
    }
    if (taken) advance(0, narrate);
    return taken;
  }
  void aim(Direction direction) override { aim_ = direction; }

  Result<void> draw(DrawContext& context, const Camera& camera, std::string_view overlay,
                    float text_zoom) override {
    const bool is_lit = scene_.ambient && overlay != "unlit";
    context.set_lighting(is_lit ? std::optional(Lighting{*scene_.ambient}) : std::nullopt);
    ASSET_CHECK(dressing_.draw_backdrop(context, scene_, camera.screen()));
    context.push();
    context.multiply(camera.transform());
    if (camera.zoom < 1) context.set_sampling(Sampling::bilinear);
    Result<void> drawn = draw_world(context, camera, overlay);
    context.pop();
    draw_captions(context, moment(), camera, text_zoom);
    return drawn;
  }

 private:
  Moment moment() const { return {scene_, time_us_, stances_, cues_}; }

  void hear(const Cue& cue, Narrator narrate) {
    if (steered_ && narrate) narrate(concat(cue.role.name, " emits ", cue.name));
    for (const std::string& name : {std::string(cue.name), concat(cue.role.name, '.', cue.name)}) {
      const auto awaited = cues_.find(name);
      if (awaited == cues_.end()) continue;
      std::vector<std::int64_t>& times_us = awaited->second;
      times_us.insert(std::ranges::upper_bound(times_us, cue.time_us), cue.time_us);
      if (times_us.size() > remembered_cues) times_us.erase(times_us.begin());
    }
  }

  Result<void> draw_world(DrawContext& context, const Camera& camera, std::string_view overlay) {
    actors_.clear();
    for (const Stance& stance : stances_) actors_.push_back(stance.actor);
    ASSET_CHECK(scene_.ground->draw(context, camera, time_us_, overlay, actors_));
    for (std::size_t i = 0; i < performers_.size(); ++i) {
      const Role& role = scene_.roles[i];
      const Pose pose = performers_[i].pose();
      const std::int64_t z = stances_[i].actor.z = actors_[i].z;
      context.push();
      context.multiply(stances_[i].placement);
      if (overlay == "anchors")
        draw_pose_guides(context, role.art->atlas(), pose, 1 / (camera.zoom * role.scale));
      context.set_layer(role.layer);
      context.set_color(role.color);
      context.draw_transformed(surface_of(role.art->atlas(), role.art->pages(), pose.frame),
                               {{pose.mirrored ? -1.0F : 1.0F, 0}, {0, 1}, pose.place(Vec2{})},
                               role.layer == Layer::color ? z : 0);
      context.pop();
    }
    return dressing_.draw(context, moment());
  }

  Scene scene_;
  Dressing dressing_;
  std::vector<Performer> performers_;
  std::vector<Stance> stances_;
  std::vector<Actor> actors_;
  CueTimes cues_;
  std::int64_t time_us_ = 0;
  std::optional<Direction> aim_;
  bool steered_ = false;
};

}  // namespace

std::unique_ptr<Stage> stage_scene(Scene scene, Backend& backend) {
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
