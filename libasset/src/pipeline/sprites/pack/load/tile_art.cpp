#include "pipeline/sprites/pack/load/tile_art.hpp"

#include <bit>
#include <utility>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

Result<std::vector<Image>> read_straight_pages(const Atlas& atlas,
                                               const std::filesystem::path& manifest) {
  std::vector<Image> pages;
  for (const Page& page : atlas.pages()) {
    ASSET_TRY(pages.emplace_back(), read_page_file(page, manifest, {}));
    if (atlas.files_premultiplied()) unpremultiply(pages.back().pixels());
  }
  return pages;
}

Image as_drawn(const SourceSprite& sprite) {
  Image canvas = on_canvas(sprite.pixels, sprite.frame.offset, sprite.frame.size);
  premultiply(canvas.pixels());
  return canvas;
}

}  // namespace

Result<TileArt> read_tile_art(const Atlas& atlas, const std::filesystem::path& manifest,
                              const MapTiles& wanted, const PackSettings& settings) {
  TileArt art;
  std::set<std::string> frames = wanted.frames;
  for (const Clip& clip : atlas.clips()) {
    if (!wanted.clips.contains(clip.name)) continue;
    auto steps = steps_of_loop(clip, [&](FrameId id) { return atlas.frame(id).name; });
    if (!steps) {
      return Error(codes::wrong_kind, {to_utf8(manifest)},
                   concat("this is no atlas of tiles: the clip ", in_quotes(clip.name),
                          " is more than a loop"),
                   "name another atlas after --atlas");
    }
    for (const TileArt::Step& step : *steps) frames.insert(step.frame);
    art.clips[clip.name] = *std::move(steps);
  }
  ASSET_TRY(const std::vector<Image> pages, read_straight_pages(atlas, manifest));
  const auto page_at = [&](std::uint32_t page) -> const Image& { return pages[page]; };
  for (const Frame& frame : atlas.frames()) {
    if (!frames.contains(frame.name)) continue;
    if (const Result<Size> size = checked_image_size(frame.size.width, frame.size.height); !size)
      return size.error().in_file(to_utf8(manifest));
    SourceSprite& sprite = art.sprites[frame.name];
    sprite = {frame, restore_texels(frame, page_at), frame.size};
    sprite.frame.pieces.clear();
    sprite.frame.cell.reset();
    sprite.frame.rotated = sprite.frame.flip_x = sprite.frame.flip_y = false;
    sprite.file = to_utf8(manifest);
    if (settings.alpha != AlphaMode::keep) clear_hidden_color(sprite.pixels.pixels());
    if (settings.layout != PageLayout::grid) continue;
    sprite.pixels =
        on_canvas(std::move(sprite.pixels), std::exchange(sprite.frame.offset, {}), frame.size);
  }
  return art;
}

bool look_the_same(const SourceSprite& a, const SourceSprite& b) {
  if (a.frame.size != b.frame.size) return false;
  return (a.frame.offset == b.frame.offset && a.pixels == b.pixels) || as_drawn(a) == as_drawn(b);
}

std::optional<std::vector<TileArt::Step>> steps_of_loop(
    const Clip& clip, const std::function<std::string(FrameId)>& frame_name) {
  if (clip.mode != ClipMode::loop || clip.reverse || clip.repeat != 0 || clip.anchor ||
      !clip.markers.empty() || clip.tracks.front().direction)
    return std::nullopt;
  std::vector<TileArt::Step> steps;
  steps.reserve(clip.tracks.front().frames.size());
  for (const ClipFrame& entry : clip.tracks.front().frames)
    steps.push_back({frame_name(entry.frame), entry.duration_us});
  return steps;
}

void grow_pages_for(const TileArt& tiles, PackSettings& settings) {
  const PackSettings placing = placement_settings(settings);
  const std::int32_t margins =
      2 * (placing.extrude + placing.border) + placing.padding + placing.align;
  const auto widen = [&](std::int32_t& page, std::int32_t sprite) {
    if (sprite + margins > page)
      page = static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(sprite + margins)));
  };
  for (const auto& [name, sprite] : tiles.sprites) {
    widen(settings.max_size.width, sprite.pixels.width());
    widen(settings.max_size.height, sprite.pixels.height());
  }
}

void add_tile_art(TileArt&& tiles, LoadedArt& art) {
  std::vector<std::string> own_names;
  own_names.reserve(art.sprites.size());
  for (const SourceSprite& sprite : art.sprites) {
    own_names.push_back(sprite.frame.name);
    tiles.sprites.erase(sprite.frame.name);
  }
  for (auto& [name, sprite] : tiles.sprites) art.sprites.push_back(std::move(sprite));
  sort_by_name(art.sprites);
  std::vector<std::optional<std::uint32_t>> ids;
  ids.reserve(own_names.size());
  for (const std::string& name : own_names) ids.push_back(find_by_name(art.sprites, name));
  renumber_frames(art, ids);

  for (const Clip& clip : art.clips) tiles.clips.erase(clip.name);
  for (const auto& [name, steps] : tiles.clips) {
    ClipTrack& track = art.clips.emplace_back(Clip{.name = name}).tracks.emplace_back();
    for (const TileArt::Step& step : steps)
      track.frames.push_back(
          {FrameId{find_by_name(art.sprites, step.frame).value_or(0)}, step.duration_us});
  }
  sort_by_name(art.clips);
}

}  // namespace asset
