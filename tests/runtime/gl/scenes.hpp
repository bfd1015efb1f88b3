#pragma once

#include <asset/draw/draw_context.hpp>
#include <span>

namespace asset::test {

/// Neither side is a multiple of a light's divisor.
inline constexpr Size scene_size{481, 271};
inline constexpr Rgba scene_background{24, 28, 40, 255};

struct SceneArt {
  Surface hero;
  Surface bricks;
  Surface glow;
  Surface noise;

  explicit SceneArt(Backend& backend);
};

struct TestScene {
  const char* name;
  void (*draw)(DrawContext&, const SceneArt&);
};

/// Between them, they use every operation. The last has all layers and effects.
[[nodiscard]] std::span<const TestScene> test_scenes();

}  // namespace asset::test
