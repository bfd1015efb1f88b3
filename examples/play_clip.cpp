// A game loop without a window: plays a clip for one second while the sprite crosses the screen,
// prints its markers, and saves the last frame.

#include <asset/anim/clip_player.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/draw_clip.hpp>
#include <asset/sprite/atlas.hpp>
#include <fstream>
#include <iostream>

namespace {

int fail(const asset::Error& error) {
  std::cerr << to_string(error) << '\n';
  return 1;
}

bool save_ppm(const asset::Image& image, const char* path) {
  std::ofstream file(path, std::ios::binary);
  file << "P6 " << image.width() << ' ' << image.height() << " 255\n";
  for (const asset::Rgba pixel : image.pixels()) file << pixel.r << pixel.g << pixel.b;
  return file.flush().good();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: play_clip ATLAS CLIP OUTPUT.ppm\n";
    return 2;
  }
  auto loaded = asset::load_atlas(argv[1]);
  if (!loaded) return fail(loaded.error());
  const asset::Atlas& atlas = loaded->atlas;
  const auto clip = atlas.find_clip(argv[2]);
  if (!clip) return fail(clip.error());

  asset::SoftwareBackend backend({320, 180});
  const auto pages = asset::create_textures(backend, std::move(loaded->pages));
  if (!pages) return fail(pages.error());

  asset::DrawContext context;
  asset::ClipPlayer player(atlas, *clip);
  asset::Vec2 feet{40, 150};
  constexpr std::int64_t tick_us = 20'000;
  for (std::int64_t now_us = tick_us; now_us <= 1'000'000; now_us += tick_us) {
    feet.x += 2;
    player.advance(atlas, tick_us, [&](const asset::Marker& marker) {
      std::cout << now_us / 1000 << " ms: " << marker.name << '\n';
    });

    asset::draw_clip(context, atlas, *pages, player, {.position = feet, .z = 1, .scale = {2, 2}});
    context.set_color({70, 110, 60, 255});
    context.fill_rect({0, 140, 320, 40}, 0);  // Asked for later, but drawn behind: its z is lower.

    backend.clear({32, 36, 46, 255});
    if (const auto drawn = context.render(backend); !drawn) return fail(drawn.error());
  }

  if (!save_ppm(backend.target(), argv[3])) {
    std::cerr << "cannot write " << argv[3] << '\n';
    return 1;
  }
  std::cout << "wrote " << argv[3] << '\n';
}
