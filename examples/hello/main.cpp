#include <SDL.h>

#include <asset/asset.hpp>
#include <asset/sdl/sdl_backend.hpp>

int main(int, char**) {
  SDL_Window* window = SDL_CreateWindow("Hello", 100, 100, 960, 540, SDL_WINDOW_RESIZABLE);
  SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
  auto gpu = asset::SdlBackend::create(renderer).value();
  auto level = asset::load_level(gpu, "land.map.json").value();
  auto sprites = asset::load_sprites(gpu, "hero.atlas.json").value();
  auto hero = asset::Character::create(sprites).value();  // With the machine of its recipe.
  hero.position = {9.5, 7.5};

  asset::DrawContext frame;
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  for (Uint64 last_ms = SDL_GetTicks64(); !SDL_QuitRequested();) {
    SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
    const std::chrono::milliseconds elapsed(SDL_GetTicks64() - last_ms);
    last_ms += elapsed.count();
    const asset::Vec2 way{float(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                          float(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
    hero.send(way == asset::Vec2{} ? "walkStop" : "walk", asset::direction_of(way)).value();
    hero.position = hero.position + level.to_cells(way * 0.06F * float(elapsed.count()));
    hero.advance(elapsed);
    level.advance(elapsed);

    const asset::Camera camera{gpu.size(), level.pixel_of(hero.position), 2};
    level.draw(frame, camera, hero);
    SDL_RenderClear(renderer);
    frame.render(gpu).value();
    SDL_RenderPresent(renderer);
  }
  return 0;
}
