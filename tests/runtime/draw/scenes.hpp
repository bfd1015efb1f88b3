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

[[nodiscard]] Image drawn_in_software(const TestScene& scene);
/// The share of pixels whose channels all differ by at most `levels`.
[[nodiscard]] double agreement(const Image& a, const Image& b, int levels = 2);
/// Writes into the folder that ASSET_TEST_PICTURES names, if any, for people to look at.
void show(const Image& image, const std::string& name);

}  // namespace asset::test
