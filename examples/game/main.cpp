#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <asset/sdl/sdl_backend.hpp>
#include <cmath>
#include <cstdio>
#include <utility>

#include "game.hpp"

using namespace asset;

namespace {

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
    controls.reload = controls.reload || key == SDLK_F5;
  }
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  controls.steering = {static_cast<float>(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]),
                       static_cast<float>(held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP])};
  return controls;
}

int play(SDL_Renderer* renderer, const char* folder) {
  SdlBackend backend = SdlBackend::create(renderer).value();
  Game game(std::filesystem::path(reinterpret_cast<const char8_t*>(folder)) / "data", backend);
  const Vec2 start = game.hero_position();
  SDL_SetRenderDrawColor(renderer, 24, 28, 60, 255);
  DrawContext context;
  Uint32 before_ms = SDL_GetTicks();
  while (const auto controls = read_controls()) {
    const Uint32 now_ms = SDL_GetTicks();
    game.update(*controls, std::chrono::milliseconds(
                               std::min(now_ms - std::exchange(before_ms, now_ms), 50U)));
    game.draw(context, backend.size());
    SDL_RenderClear(renderer);
    context.render(backend).value();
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
                                        960, 540, SDL_WINDOW_RESIZABLE);
  SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
  char* folder = SDL_GetBasePath();
  const int status =
      renderer != nullptr && folder != nullptr ? play(renderer, folder) : fail(SDL_GetError());
  SDL_free(folder);
  SDL_Quit();
  return status;
}
