#pragma once

// A `*.scene.json`, with files loaded and names resolved. docs/scenes.md describes each field.

#include <asset/sprite/text_layout.hpp>

#include "core/limits.hpp"
#include "preview/scene/actor_config.hpp"
#include "preview/scene/ground.hpp"

namespace asset::view {

inline constexpr std::int64_t max_scene_time_us = limits::frame_duration_us;
inline constexpr std::size_t max_scene_spots = 10'000;  ///< Of one light, glow, effect or text.

/// A point that may move. `pixel` is relative to the actor or the rope's point, if there is one.
struct Spot {
  Vec2 pixel{};
  std::optional<std::size_t> actor{};
  std::optional<std::size_t> rope{};
  float along_rope = 0;    ///< From 0 to 1.
  std::uint32_t seed = 0;  ///< Ignores the offset, so a light and its glow move together.
};

/// When an element is visible.
struct Timing {
  std::vector<std::int64_t> starts_us{0};
  std::string cue{};  ///< If not empty, replaces `starts_us`.
  std::int64_t duration_us = INT64_MAX;
  std::int64_t fade_in_us = 0;
  std::int64_t fade_out_us = 0;
};

/// A light or a glow.
struct Lamp {
  std::vector<Spot> spots;
  Timing timing;
  Vec2 radius;
  std::vector<Rgba> colors;  ///< Repeated over the spots.
  float softness = 1;
  float flicker = 0;
  float flicker_rate = 8;
  float drift_px = 0;
  Layer layer = Layer::light;
  bool behind = false;
};

struct Rope {
  std::string name;
  Spot from;
  Spot to;
  float sag_px = 0;
  float width_px = 2;
  Rgba color{};
};

enum class EffectKind : std::uint8_t { shockwave, glass, fire };

struct SceneEffect {
  EffectKind kind = EffectKind::shockwave;
  std::vector<Spot> spots{};
  Timing timing{};
  Vec2 size{};         ///< A shockwave's two radii.
  float width_px = 0;  ///< Of a shockwave's ring, or of the bevel of glass.
  float strength = 0;
  Rgba color{255, 255, 255, 255};
};

struct Panel {
  Rgba color{};
  Rgba border{};
  Vec2 padding{};
  bool glass = false;
  std::optional<Sprites> art{};  ///< With it, the panel is a nine-slice.
  FrameId frame{};
};

struct Caption {
  std::string text;
  std::optional<Sprites> art;
  FontId font{};
  TextStyle style{};
  float scale = 1;
  Rgba color{};
  Panel panel{};
  Timing timing{};
  std::vector<Spot> spots{};  ///< If empty, `place` and `offset` apply.
  Vec2 place{};               ///< As fractions of the picture.
  Vec2 offset{};
};

struct Scene {
  std::unique_ptr<Ground> ground = std::make_unique<Ground>();
  std::optional<Size> size;
  float zoom = 1;
  std::optional<Spot> camera;
  std::optional<std::int64_t> duration_us;
  double frames_per_second = 25;
  std::optional<Rgba> background;
  std::vector<Rgba> sky;
  std::optional<Rgba> ambient;

  std::vector<ActorConfig> actors;
  std::vector<Rope> ropes;
  std::vector<Lamp> lamps;
  std::vector<SceneEffect> effects;
  std::vector<Caption> captions;

  /// The length of an animation. Flickering repeats with this period.
  [[nodiscard]] std::int64_t period_us() const { return duration_us.value_or(Fire::period_us); }
};

/// Reports every fault, with its line. Paths in the file are relative to `folder`, or to the
/// file if that is empty.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& path,
                                       const std::filesystem::path& folder,
                                       const StageSource& source);

[[nodiscard]] std::unique_ptr<Stage> make_scene_stage(Scene scene, Backend& backend);
/// Fails unless `name` is an overlay of the stage, or `none`.
[[nodiscard]] Result<void> check_overlay(std::string_view name, const Stage& stage);

}  // namespace asset::view
