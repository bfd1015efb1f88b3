#include <pixman.h>

#include <algorithm>
#include <asset/draw/draw_context.hpp>
#include <asset/raster/software_backend.hpp>
#include <cmath>
#include <memory>

#include "bench/generated_art.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/folder_search.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset::bench {
namespace {

constexpr Size screen{1920, 1080};
constexpr int sprite_side = 72;
constexpr std::uint32_t blits = 2000;
constexpr std::size_t max_pictures = 64;

// Each has a transparent rim, because pixman fades a filtered picture's edge where we cut it.
Result<std::vector<Image>> load_pictures(const cli::Arguments& arguments, Job& job) {
  constexpr Size size{sprite_side, sprite_side};
  std::vector<Image> pictures;
  if (arguments.has("INPUT")) {
    for (const FoundFile& file : search_folder(arguments.path("INPUT"), {}, job)) {
      job.inputs.excuse(file.path);  // A row takes only some of the pictures.
      if (pictures.size() == max_pictures || !has_art_extension(file.relative)) continue;
      ASSET_TRY(const Bytes bytes, DiskFileReader().read(file.path));
      if (auto image = decode_image(bytes); image && image->size() == size)
        pictures.push_back(*image);
    }
    if (pictures.empty()) return wrong_result(concat("the folder has no picture of ", size, " px"));
  } else {
    for (std::uint32_t i = 0; i < max_pictures; ++i) pictures.push_back(painted_sprite(size, i));
  }
  for (Image& picture : pictures) {
    premultiply(picture.pixels());
    for (int i = 0; i < sprite_side; ++i) {
      picture.at(i, 0) = picture.at(0, i) = {};
      picture.at(i, sprite_side - 1) = picture.at(sprite_side - 1, i) = {};
    }
  }
  return pictures;
}

std::vector<Transform> place_sprites(bool turned) {
  std::vector<Transform> places;
  for (std::uint32_t i = 0; i < blits; ++i) {
    Transform place{.origin = {static_cast<float>(mixed(i, 1) % (screen.width - sprite_side)),
                               static_cast<float>(mixed(i, 2) % (screen.height - sprite_side))}};
    if (turned) {
      constexpr float half = sprite_side / 2.0F;
      const float scale = 0.75F + static_cast<float>(mixed(i, 3) % 750) / 1000;
      place = place * Transform{{scale, 0}, {0, scale}, {half, half}} *
              Transform::rotation(static_cast<float>(mixed(i, 4) % 3600) / 10) *
              Transform{.origin = {-half, -half}};
    }
    places.push_back(place);
  }
  return places;
}

using PixmanImage = std::unique_ptr<pixman_image_t, pixman_bool_t (*)(pixman_image_t*)>;

// As ARGB, for which pixman has the most fast paths. Blending treats red and blue alike.
PixmanImage as_pixman(Image& image) {
  return {pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width(), image.height(),
                                   reinterpret_cast<std::uint32_t*>(image.pixels().data()),
                                   image.width() * 4),
          pixman_image_unref};
}

// Over the box around the sprite, which is how pixman is given a turned one.
void blend_turned_with_pixman(pixman_image_t* sprite, const Transform& place,
                              pixman_image_t* target) {
  const Vec2 centre = place.apply(Vec2{sprite_side, sprite_side} * 0.5F);
  const float half = (std::abs(place.x_axis.x) + std::abs(place.y_axis.x)) * sprite_side / 2;
  const Point corner{static_cast<int>(std::floor(centre.x - half)),
                     static_cast<int>(std::floor(centre.y - half))};
  const int side = static_cast<int>(2 * half) + 2;
  const pixman_f_transform_t forward{
      {{place.x_axis.x, place.y_axis.x, double{place.origin.x} - corner.x},
       {place.x_axis.y, place.y_axis.y, double{place.origin.y} - corner.y},
       {0, 0, 1}}};
  pixman_f_transform_t backward;
  pixman_f_transform_invert(&backward, &forward);
  pixman_transform_t fixed;
  pixman_transform_from_pixman_f_transform(&fixed, &backward);
  fixed.matrix[2][2] = pixman_fixed_1;
  pixman_image_set_transform(sprite, &fixed);
  pixman_image_composite32(PIXMAN_OP_OVER, sprite, nullptr, target, 0, 0, 0, 0, corner.x, corner.y,
                           side, side);
}

int worst_difference(const Image& ours, const Image& peer) {
  int worst = 0;
  const Rgba* other = peer.pixels().data();
  for (const Rgba one : ours.pixels()) {
    worst = std::max({worst, std::abs(one.r - other->r), std::abs(one.g - other->g),
                      std::abs(one.b - other->b), std::abs(one.a - other->a)});
    ++other;
  }
  return worst;
}

template <bool Turned>
Result<cli::Outcome> run_blit(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(std::vector<Image> pictures, load_pictures(arguments, job));
  const std::vector<Transform> places = place_sprites(Turned);
  Image peer_picture = painted_ground(screen, 7);

  SoftwareBackend backend;
  backend.target() = peer_picture;
  ASSET_TRY(const std::vector<Texture> textures, create_textures(backend, pictures));
  DrawContext context;
  const auto ours = [&] {
    context.set_sampling(Turned ? Sampling::bilinear : Sampling::nearest);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Texture& texture = textures[i % textures.size()];
      context.draw_transformed({texture, rect_at({}, texture.size)}, places[i]);
    }
    return context.render(backend);
  };

  const PixmanImage target = as_pixman(peer_picture);
  std::vector<PixmanImage> sprites;
  for (Image& picture : pictures) {
    sprites.push_back(as_pixman(picture));
    if (Turned) pixman_image_set_filter(sprites.back().get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
  }
  const auto peer = [&]() -> Result<void> {
    for (std::size_t i = 0; i < places.size(); ++i) {
      pixman_image_t* sprite = sprites[i % sprites.size()].get();
      if constexpr (Turned) {
        blend_turned_with_pixman(sprite, places[i], target.get());
      } else {
        pixman_image_composite32(PIXMAN_OP_OVER, sprite, nullptr, target.get(), 0, 0, 0, 0,
                                 static_cast<int>(places[i].origin.x),
                                 static_cast<int>(places[i].origin.y), sprite_side, sprite_side);
      }
    }
    return {};
  };

  // Checked after one frame: over many, the roundings of filtered sprites would add up.
  ASSET_CHECK(ours());
  ASSET_CHECK(peer());
  // pixman cuts its two weights to 7 bits and its result down, and a few soft edges overlap.
  const int worst = worst_difference(backend.target(), peer_picture);
  if (worst > (Turned ? 8 : 0))
    return wrong_result(concat("a pixel is ", worst, " levels from pixman's"));
  ASSET_TRY(const Times times, race(arguments, ours, peer));
  cli::Outcome outcome = outcome_of(times, "pixman");
  outcome.json.add("worstLevels", worst);
  return outcome;
}

constexpr const char* blit_input = "A folder with PNGs of 72 x 72";

}  // namespace

cli::Command blit_row() {
  return row("blit", "2,000 sprites of 72 x 72 into 1920 x 1080, against pixman, bit for bit",
             blit_input, run_blit<false>);
}

cli::Command blit_turned_row() {
  return row("blit-turned", "The same turned and scaled, bilinear, against pixman", blit_input,
             run_blit<true>);
}

}  // namespace asset::bench
