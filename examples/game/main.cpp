#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <asset/raster/software_backend.hpp>
#include <cmath>
#include <cstdio>
#include <utility>

#include "game.hpp"

using namespace asset;

namespace {

constexpr Size screen{480, 270};

int fail(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  return 1;
}

// Nothing once the player has quit.
std::optional<Controls> read_controls() {
  Controls controls;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const bool pressed = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    const SDL_Keycode key = pressed ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return std::nullopt;
    controls.jump = controls.jump || key == SDLK_SPACE;
    controls.swing = controls.swing || key == SDLK_x;
  }
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  controls.steering = {static_cast<float>(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]),
                       static_cast<float>(held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP])};
  return controls;
}

int play(SDL_Renderer* renderer, const char* folder) {
  SoftwareBackend backend(screen);
  const auto loaded =
      Game::load(std::filesystem::path(reinterpret_cast<const char8_t*>(folder)) / "data", backend);
  if (!loaded) return fail(to_string(loaded.error()));
  Game& game = **loaded;
  const Vec2 start = game.hero_position();
  SDL_RenderSetLogicalSize(renderer, screen.width, screen.height);
  SDL_Texture* texture = SDL_CreateTexture(
      renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, screen.width, screen.height);
  DrawContext context;
  Uint32 before_ms = SDL_GetTicks();
  while (const auto controls = read_controls()) {
    const Uint32 now_ms = SDL_GetTicks();
    game.update(*controls,
                1000 * std::min<std::int64_t>(now_ms - std::exchange(before_ms, now_ms), 50));
    game.draw(context, screen);
    backend.clear({24, 28, 60, 255});
    if (const auto drawn = context.render(backend); !drawn) return fail(to_string(drawn.error()));
    SDL_UpdateTexture(texture, nullptr, backend.target().pixels().data(), 4 * screen.width);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, nullptr, nullptr);
    SDL_RenderPresent(renderer);
    SDL_Delay(4);
  }
  const Vec2 walked = game.hero_position() - start;
  std::printf("You ended %.1f cells from the start, with %zu bushes left.\n",
              std::hypot(walked.x, walked.y), game.bushes_left());
  return 0;
}

}  // namespace

int main() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
  SDL_Window* window = SDL_CreateWindow("Lanterns", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        2 * screen.width, 2 * screen.height, SDL_WINDOW_RESIZABLE);
  SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
  char* folder = SDL_GetBasePath();
  const int status =
      renderer != nullptr && folder != nullptr ? play(renderer, folder) : fail(SDL_GetError());
  SDL_free(folder);
  SDL_Quit();
  return status;
}
