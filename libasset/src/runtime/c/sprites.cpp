#include <asset/sprite/label_font.hpp>

#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/atlas_storage.hpp"

using namespace asset;
using namespace asset::c;

namespace {

std::span<const PackedMachine> packed_machines(const Atlas& atlas) noexcept {
  return AtlasStorage::of(atlas).manifest.machines;
}

std::int32_t size_of_list(const Atlas& atlas, std::int32_t list) noexcept {
  switch (list) {
    case ASSET_FRAMES: return size_of(atlas.frames());
    case ASSET_CLIPS: return size_of(atlas.clips());
    case ASSET_FONTS: return size_of(atlas.fonts());
    default: return size_of(packed_machines(atlas));
  }
}

template <class Id>
Result<std::int32_t> number_of(const Result<Id>& id) {
  if (!id) return id.error();
  return static_cast<std::int32_t>(*id);
}

}  // namespace

asset_sprites* asset_sprites_load(asset_loader* loader, const char* path) {
  ASSET_NOT_NULL(loader, path);
  return guarded([&]() -> Result<asset_sprites*> {
    ASSET_TRY(Sprites sprites,
              SpritesAccess::load(loader->backend, path_from_utf8(path),
                                  {.files = loader->host.get()}, loader->load_page));
    return new asset_sprites{loader->host, std::move(sprites)};
  });
}

asset_sprites* asset_sprites_label_font(asset_loader* loader) {
  ASSET_NOT_NULL(loader);
  return guarded([&]() -> Result<asset_sprites*> {
    ASSET_TRY(Sprites sprites, Sprites::create(loader->backend, label_font()));
    return new asset_sprites{loader->host, std::move(sprites)};
  });
}

void asset_sprites_free(asset_sprites* sprites) { delete sprites; }

bool asset_sprites_reload(asset_sprites* sprites) {
  ASSET_NOT_NULL(sprites);
  return guarded([&] { return sprites->sprites.reload(); });
}

int32_t asset_sprites_count(const asset_sprites* sprites, int32_t list) {
  ASSET_NOT_NULL(sprites);
  ASSET_INDEX(list, ASSET_MACHINES + 1);
  return size_of_list(sprites->sprites.atlas(), list);
}

const char* asset_sprites_name(const asset_sprites* sprites, int32_t list, int32_t id) {
  ASSET_NOT_NULL(sprites);
  ASSET_INDEX(list, ASSET_MACHINES + 1);
  const Atlas& atlas = sprites->sprites.atlas();
  ASSET_INDEX(id, size_of_list(atlas, list));
  if (list == ASSET_FRAMES) return atlas.frames()[id].name.c_str();
  if (list == ASSET_CLIPS) return atlas.clips()[id].name.c_str();
  if (list == ASSET_FONTS) return atlas.fonts()[id].name.c_str();
  return guarded([&]() -> Result<const char*> {
    const PackedMachine& machine = packed_machines(atlas)[id];
    return sprites->machine_names.insert(machine.clip_prefix + machine.name).first->c_str();
  });
}

int32_t asset_sprites_find(const asset_sprites* sprites, int32_t list, const char* name) {
  ASSET_NOT_NULL(sprites, name);
  ASSET_INDEX(list, ASSET_FONTS + 1);
  const Atlas& atlas = sprites->sprites.atlas();
  return guarded([&] {
    if (list == ASSET_FRAMES) return number_of(atlas.find_frame(name));
    if (list == ASSET_CLIPS) return number_of(atlas.find_clip(name));
    return number_of(atlas.find_font(name));
  });
}

bool asset_sprites_sprite(const asset_sprites* sprites, int32_t frame_id, asset_sprite* out) {
  ASSET_NOT_NULL(sprites, out);
  const auto frames = sprites->sprites.atlas().frames();
  ASSET_INDEX(frame_id, frames.size());
  const Frame& frame = frames[frame_id];
  *out = {frame.size.width,       frame.size.height,
          to_c(anchor_of(frame)), size_of(FramePieces(frame)),
          size_of(frame.boxes),   size_of(frame.points)};
  return true;
}

bool asset_sprites_piece(const asset_sprites* sprites, int32_t frame_id, int32_t index,
                         asset_piece* out) {
  ASSET_NOT_NULL(sprites, out);
  const auto frames = sprites->sprites.atlas().frames();
  ASSET_INDEX(frame_id, frames.size());
  const Frame& frame = frames[frame_id];
  const FramePieces pieces(frame);
  ASSET_INDEX(index, pieces.size());
  const FramePiece& piece = pieces.begin()[index];
  const auto pages = sprites->sprites.pages();
  *out = {static_cast<std::int32_t>(piece.page),
          piece.page < pages.size() ? static_cast<std::uint32_t>(pages[piece.page].id) : 0,
          to_c(piece.rect),
          piece.offset.x,
          piece.offset.y,
          frame.rotated,
          frame.flip_x,
          frame.flip_y};
  return true;
}
