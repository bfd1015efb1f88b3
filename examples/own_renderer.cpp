// A game with its own renderer: draws the sorted batches of a lit scene with SDL_RenderGeometry,
// and saves the last frame. It shows how to read a DrawList; for SDL itself, asset::sdl is ready.

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <asset/draw/draw_context.hpp>
#include <asset/scene/draw_clip.hpp>
#include <iostream>
#include <vector>

namespace {

constexpr asset::Size screen{320, 180};

int fail(std::string_view message) {
  std::cerr << message << '\n';
  return 1;
}

// Not all of SDL's renderers blend premultiplied colours, so this one gives them straight alpha.
struct SdlRenderer {
  SDL_Renderer* renderer;
  SDL_Texture* light = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                         screen.width, screen.height);
  std::vector<SDL_Texture*> textures{nullptr};  // By id. Id 0 means no texture.
  std::vector<SDL_Vertex> corners;

  asset::Texture add_texture(const asset::Image& image) {
    textures.push_back(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                         image.width(), image.height()));
    SDL_UpdateTexture(textures.back(), nullptr, image.pixels().data(), 4 * image.width());
    return {static_cast<asset::TextureId>(textures.size() - 1), image.size()};
  }

  void draw_layer(std::span<const asset::Batch> batches, std::span<const asset::Vertex> vertices) {
    for (const asset::Batch& batch : batches) {
      // SDL checks every vertex that a call is given, so each batch gets only its own.
      corners.clear();
      for (const std::uint32_t index : batch.indices) {
        auto [position, uv, color] = vertices[index];
        asset::unpremultiply({&color, 1});
        corners.push_back(
            {{position.x, position.y}, {color.r, color.g, color.b, color.a}, {uv.x, uv.y}});
      }
      if (corners.empty()) continue;  // An effect, which this renderer lacks.
      SDL_Texture* texture = textures[static_cast<std::size_t>(batch.texture.id)];
      const bool adds = batch.state->blend == asset::Blend::additive();
      const SDL_BlendMode mode = adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
      texture != nullptr ? SDL_SetTextureBlendMode(texture, mode)
                         : SDL_SetRenderDrawBlendMode(renderer, mode);
      SDL_RenderGeometry(renderer, texture, corners.data(), static_cast<int>(corners.size()),
                         nullptr, 0);
    }
  }

  void draw(const asset::DrawList& list) {
    draw_layer(list.color, list.vertices);
    if (list.lighting) {
      const asset::Rgba ambient = list.lighting->ambient;
      SDL_SetRenderTarget(renderer, light);
      SDL_SetRenderDrawColor(renderer, ambient.r, ambient.g, ambient.b, 255);
      SDL_RenderClear(renderer);
      draw_layer(list.light, list.vertices);
      SDL_SetRenderTarget(renderer, nullptr);
      SDL_SetTextureBlendMode(light, SDL_BLENDMODE_MOD);
      SDL_RenderCopy(renderer, light, nullptr, nullptr);
    }
    draw_layer(list.highlight, list.vertices);
    draw_layer(list.overlay, list.vertices);
  }
};

// A disc of radius 1, bright in its middle.
asset::Result<asset::VertexArray> make_lamp() {
  std::vector<asset::Vec2> positions{{0, 0}};
  std::vector<asset::Rgba> colors{{255, 230, 170, 255}};
  for (int degrees = 0; degrees <= 360; degrees += 10) {
    positions.push_back(asset::Transform::rotation(static_cast<float>(degrees)).x_axis);
    colors.push_back({0, 0, 0, 255});
  }
  return asset::VertexArray::create(
      {.primitive = asset::Primitive::triangle_fan, .positions = positions, .colors = colors});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return fail("usage: own_renderer ATLAS CLIP OUTPUT.bmp");
  auto loaded = asset::load_atlas(argv[1], {.straight_alpha = true});
  if (!loaded) return fail(to_string(loaded.error()));
  const asset::Atlas& atlas = loaded->atlas;
  const auto clip = atlas.find_clip(argv[2]);
  if (!clip) return fail(to_string(clip.error()));
  const auto lamp = make_lamp();
  if (!lamp) return fail(to_string(lamp.error()));

  // A game would call SDL_CreateRenderer on its window; a surface needs no display.
  SDL_Surface* picture =
      SDL_CreateRGBSurfaceWithFormat(0, screen.width, screen.height, 32, SDL_PIXELFORMAT_RGB888);
  SdlRenderer sdl{SDL_CreateSoftwareRenderer(picture)};
  if (sdl.light == nullptr) return fail(SDL_GetError());
  std::vector<asset::Texture> pages;
  for (const asset::Image& page : loaded->pages) pages.push_back(sdl.add_texture(page));

  asset::DrawContext context;
  context.set_lighting(asset::Lighting{.ambient = {40, 45, 80, 255}});
  asset::ClipPlayer player(atlas, *clip);
  for (int tick = 0; tick < 30; ++tick) {
    const asset::Vec2 feet{100 + 2 * static_cast<float>(tick), 150};
    player.advance(atlas, 20'000);
    asset::draw_clip(context, atlas, pages, player, {.position = feet, .z = 1, .scale = {2, 2}});
    context.set_color({150, 150, 170, 255});
    context.fill_rect({0, 0, 320, 140});
    context.set_color({90, 150, 80, 255});
    context.fill_rect({0, 140, 320, 40});

    context.set_layer(asset::Layer::light);
    context.set_color({255, 255, 255, 255});
    context.translate(feet - asset::Vec2{0, 40});
    context.scale({130, 130});
    context.draw_vertices(*lamp);

    if (const auto finished = context.finish(); !finished) return fail(to_string(finished.error()));
    sdl.draw(context.list());
    SDL_RenderPresent(sdl.renderer);
  }

  if (SDL_SaveBMP(picture, argv[3]) != 0) return fail(SDL_GetError());
  std::cout << "wrote " << argv[3] << '\n';
  SDL_DestroyRenderer(sdl.renderer);
  SDL_FreeSurface(picture);
  SDL_Quit();
}
