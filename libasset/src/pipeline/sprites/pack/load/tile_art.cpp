#include "pipeline/sprites/pack/load/tile_art.hpp"

#include <utility>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

// Adds the pages of the frame that `pages` lacks, with straight alpha.
Result<void> read_pages_of(const Frame& frame, const Atlas& atlas,
                           const std::filesystem::path& manifest,
                           std::map<std::uint32_t, Image>& pages) {
  for (const FramePiece& piece : FramePieces(frame)) {
    if (pages.contains(piece.page)) continue;
    ASSET_TRY(pages[piece.page], read_page_file(atlas.pages()[piece.page], manifest, {}));
    if (atlas.files_premultiplied()) unpremultiply(pages[piece.page].pixels());
  }
  return {};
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
  std::map<std::uint32_t, Image> pages;
  const auto page_at = [&](std::uint32_t page) -> const Image& { return pages.at(page); };
  for (const Frame& frame : atlas.frames()) {
    if (!frames.contains(frame.name)) continue;
    if (const Result<Size> size = checked_image_size(frame.size.width, frame.size.height); !size)
      return size.error().in_file(to_utf8(manifest));
    ASSET_CHECK(read_pages_of(frame, atlas, manifest, pages));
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
