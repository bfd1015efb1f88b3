#pragma once

#include <asset/asset.h>

#include <asset/raster/software_backend.hpp>
#include <cstring>
#include <memory>
#include <set>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Fails the test with the error's text if there is no handle.
template <class Handle>
Owned<Handle> own(Handle* handle, void (*release)(Handle*)) {
  if (handle == nullptr) FAIL(asset_error());
  return {handle, release};
}

/// A game's renderer, which knows only the C interface's textures and batches.
struct Painter {
  SoftwareBackend software{{320, 200}};
  std::map<std::uint32_t, Texture> textures;

  asset_callbacks callbacks() {
    return {this, nullptr,
            [](void* user, const std::uint8_t* pixels, std::int32_t width, std::int32_t height) {
              auto& self = *static_cast<Painter*>(user);
              Image image({width, height});
              std::memcpy(image.pixels().data(), pixels, image.pixels().size_bytes());
              const Texture texture = self.software.create_texture(std::move(image)).value();
              self.textures[static_cast<std::uint32_t>(texture.id)] = texture;
              return static_cast<std::uint32_t>(texture.id);
            },
            [](void* user, std::uint32_t texture) {
              CHECK(static_cast<Painter*>(user)->textures.erase(texture) == 1);
            }};
  }
};

/// One handle of each kind.
struct Session {
  explicit Session(const char* hero_atlas = "hero.atlas.json") : atlas_path(hero_atlas) {
    asset_character_set_position(hero.get(), 9.5F, 7.5F, 0);
  }

  const char* atlas_path;
  Painter painter;
  asset_callbacks callbacks = painter.callbacks();
  Owned<asset_loader> loader = own(asset_loader_create(&callbacks), asset_loader_free);
  Owned<asset_sprites> art = own(asset_sprites_load(loader.get(), atlas_path), asset_sprites_free);
  Owned<asset_sprites> font = own(asset_sprites_label_font(loader.get()), asset_sprites_free);
  Owned<asset_level> level =
      own(asset_level_load(loader.get(), "land.map.json", nullptr), asset_level_free);
  Owned<asset_character> hero =
      own(asset_character_create(art.get(), nullptr, ASSET_EAST), asset_character_free);
  Owned<asset_crowd> crowd = own(asset_crowd_create(art.get()), asset_crowd_free);
  Owned<asset_light> light = own(asset_light_create(loader.get(), 1), asset_light_free);
  Owned<asset_frame> frame = own(asset_frame_create(), asset_frame_free);

  [[nodiscard]] std::int32_t clip(const char* name) const {
    return asset_sprites_find(art.get(), ASSET_CLIPS, name);
  }
};

inline asset_pose pose_of(const Owned<asset_character>& character) {
  asset_pose pose;
  REQUIRE(asset_character_pose(character.get(), &pose));
  return pose;
}

}  // namespace asset::test
