#pragma once

#include <asset/game/character.hpp>
#include <map>

#include "pipeline/sprites/machine/script.hpp"

namespace asset::view {

using Script = std::vector<ScriptStep>;

/// A straight segment of an actor's path.
struct PathSegment {
  Vec2 from;
  Vec2 to;
  std::int64_t start_us = 0;
  std::int64_t end_us = 0;
  float jump_px = 0;
  std::optional<Direction> heading{};  ///< None for a wait.
};

/// A pendulum, which hangs from the actor's place.
struct Swing {
  float length_px = 0;
  float degrees = 0;
  std::int64_t period_us = 1;
};

struct KeyBinding {
  Script press;
  Script release{};
};

/// One actor of a scene file. It shows `character` if there is one, and otherwise `frame`.
struct ActorConfig {
  std::string name;
  std::optional<Sprites> art{};
  std::optional<Character> character{};  ///< At time 0.
  FrameId frame{};

  Script script{};
  Script on_walk{};
  Script on_stop{};
  std::map<std::string, KeyBinding, std::less<>> keys{};

  Vec2 position{};
  Vec2 offset_px{};
  std::vector<PathSegment> path{};
  Swing swing{};
  Direction facing = Direction::e;
  float rotation_degrees = 0;
  float spin_degrees_per_second = 0;
  float scale = 1;
  float shadow_px = 0;
  Rgba color{255, 255, 255, 255};
  Layer layer = Layer::color;
};

/// Fails unless `key` is the name of one that can be bound.
[[nodiscard]] Result<void> check_bindable(std::string_view key);
/// Parses a script that may hold events only.
[[nodiscard]] Result<Script> parse_events(std::string_view text, const Machine& machine);

}  // namespace asset::view
