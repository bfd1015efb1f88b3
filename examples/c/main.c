// A hero on a map at night, in C99. The arrow keys walk, and X swings the sword.

#include <SDL.h>
#include <asset/asset.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { screen_width = 960, screen_height = 540 };
static const float pixels_per_second = 60;
static const float wave_seconds = 0.6F;

typedef struct Game {
  asset_level* level;
  asset_character* hero;
  asset_light* lamp;
  asset_vec2 position;  // In cells.
  float wave_age;       // Seconds since the sword last hit.
} Game;

static void require(bool succeeded) {
  if (succeeded) return;
  fprintf(stderr, "%s\n", asset_error());
  exit(EXIT_FAILURE);
}

static void update(Game* game, float seconds) {
  const Uint8* keys = SDL_GetKeyboardState(NULL);
  const float x = (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
  const float y = (float)(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
  const int32_t way = asset_direction_of(x, y);
  const char* event = way == ASSET_NO_DIRECTION ? "walkStop" : "walk";
  require(asset_character_send(game->hero, event, way) >= 0);

  asset_vec2 step;
  require(asset_level_to_cells(game->level, x, y, &step));
  game->position.x += step.x * pixels_per_second * seconds;
  game->position.y += step.y * pixels_per_second * seconds;
  require(asset_character_set_position(game->hero, game->position.x, game->position.y, 0));

  game->wave_age += seconds;
  require(asset_level_advance(game->level, seconds));
  const int32_t signals = asset_character_advance(game->hero, seconds);
  require(signals >= 0);
  for (int32_t i = 0; i < signals; ++i) {
    if (strcmp(asset_character_signal(game->hero, i), "meleeHit") == 0) game->wave_age = 0;
  }
}

static void draw(const Game* game, asset_frame* frame) {
  asset_camera camera = {.width = screen_width, .height = screen_height, .zoom = 2};
  require(asset_level_pixel_of(game->level, game->position.x, game->position.y, &camera.center));
  const asset_vec2 chest = {camera.center.x, camera.center.y - 16};

  require(asset_frame_set_color(frame, 0x181C3CFF));
  require(asset_draw_rect(frame, 0, 0, screen_width, screen_height, INT64_MIN));
  require(asset_draw_level(frame, game->level, &camera, &game->hero, 1));
  require(asset_frame_use_camera(frame, &camera));
  require(asset_draw_light(frame, game->lamp, chest.x, chest.y, 140, 100, 0xFFC080FF));

  const float grown = game->wave_age / wave_seconds;
  if (grown >= 1) return;
  require(asset_frame_set_color(frame, 0xFFFFFFFF));
  require(
      asset_draw_shockwave(frame, chest.x, chest.y, 90 * grown, 32, 4 * (1 - grown), INT64_MAX));
}

static void play(SDL_Window* window) {
  asset_loader* loader = asset_loader_create_gl(NULL, SDL_GL_GetProcAddress);
  require(loader != NULL);
  asset_sprites* art = asset_sprites_load(loader, "hero.atlas.json");
  require(art != NULL);
  Game game = {.level = asset_level_load(loader, "land.map.json", NULL),
               .hero = asset_character_create(art, NULL, ASSET_EAST),
               .lamp = asset_light_create(loader, 1),
               .position = {9.5F, 7.5F},
               .wave_age = wave_seconds};
  asset_frame* frame = asset_frame_create();
  require(game.level != NULL && game.hero != NULL && game.lamp != NULL && frame != NULL);
  require(asset_frame_set_lighting(frame, 0x404878FF, 4));

  Uint32 last_ms = SDL_GetTicks();
  for (bool running = true; running;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) running = false;
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_x && !event.key.repeat)
        require(asset_character_send(game.hero, "meleeSwing", ASSET_NO_DIRECTION) >= 0);
    }
    const Uint32 elapsed_ms = SDL_GetTicks() - last_ms;
    last_ms += elapsed_ms;
    update(&game, (float)SDL_min(elapsed_ms, 100) / 1000);
    draw(&game, frame);
    require(asset_frame_render_gl(frame, loader));
    SDL_GL_SwapWindow(window);
  }

  asset_frame_free(frame);
  asset_light_free(game.lamp);
  asset_character_free(game.hero);
  asset_level_free(game.level);
  asset_sprites_free(art);
  asset_loader_free(loader);
}

int main(int argc, char** argv) {
  (void)argc, (void)argv;
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_Window* window =
      SDL_CreateWindow("Hello, C", 100, 100, screen_width, screen_height, SDL_WINDOW_OPENGL);
  if (window == NULL || SDL_GL_CreateContext(window) == NULL) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return EXIT_FAILURE;
  }
  SDL_GL_SetSwapInterval(1);
  play(window);
  SDL_Quit();
  return EXIT_SUCCESS;
}
