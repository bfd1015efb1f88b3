// Our own `*.atlas.json`, to merge or repack atlases.

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/normal_map.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "sprite/manifest.hpp"

namespace asset::sprite_import {
namespace {

ImportedFrame imported(const Frame& frame, Image texels) {
  return {{.name = frame.name,
           .offset = frame.offset,
           .size = frame.size,
           .anchor = frame.anchor,
           .nine_slice = frame.nine_slice,
           .boxes = frame.boxes,
           .points = frame.points},
          std::move(texels)};
}

// Reads the pages in order, and keeps each only until its last frame is added.
Result<std::vector<FrameId>> add_frames(const Atlas& atlas, Import& import) {
  const std::span<const Frame> frames = atlas.frames();
  std::vector<std::vector<std::size_t>> complete_with(atlas.pages().size());
  std::vector<std::size_t> needed_until(atlas.pages().size());
  std::int64_t pixels = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const FramePieces pieces(frames[i]);
    const std::size_t last = std::ranges::max(pieces, {}, &FramePiece::page).page;
    complete_with[last].push_back(i);
    for (const FramePiece& piece : pieces)
      needed_until[piece.page] = std::max(needed_until[piece.page], last);
    pixels += frames[i].rect.size().area();
  }
  ASSET_CHECK(import.check_room(std::ssize(frames), pixels));

  const std::string& companion = import.options.companion;
  std::vector<FrameId> ids(frames.size());
  std::map<std::uint32_t, Image> pages;
  const auto page_at = [&](std::uint32_t number) -> const Image& { return pages.at(number); };
  const auto is_read = [&](const FramePiece& piece) { return pages.contains(piece.page); };
  for (std::uint32_t number = 0; number < complete_with.size(); ++number) {
    std::erase_if(pages, [&](const auto& page) { return needed_until[page.first] < number; });
    Result<Image> page =
        read_page_file(atlas.pages()[number], import.path,
                       {&import.files, import.options.verify_checksums}, companion);
    if (!page) {
      page.error().write_to(import.log);
      continue;
    }
    if (atlas.files_premultiplied() && companion.empty()) unpremultiply(page->pixels());
    pages.emplace(number, *std::move(page));
    for (const std::size_t i : complete_with[number]) {
      const Frame& frame = frames[i];
      if (!std::ranges::all_of(frame.pieces, is_read)) continue;
      Image texels = restore_texels(frame, page_at);
      if (companion == normal_map_name) negate_normals(texels, frame.flip_x, frame.flip_y);
      ASSET_TRY(ids[i], import.add_frame(imported(frame, std::move(texels))));
    }
  }
  return ids;
}

void scale_metrics(Font& font, double scale) {
  const auto resize = [&](float& length) { length = static_cast<float>(length * scale); };
  for (float* length : {&font.size_px, &font.ascent_px, &font.descent_px, &font.line_height_px})
    resize(*length);
  for (Glyph& glyph : font.glyphs) resize(glyph.advance_px);
  for (KerningPair& pair : font.kerning) resize(pair.shift_px);
}

}  // namespace

bool is_own_atlas(const Import& import) {
  if (!import.json) return false;
  const JsonValue format = (*import.json)["format"];
  return format.kind() == JsonKind::string && format.string() == "libasset.atlas";
}

Result<void> import_own_atlas(Import& import) {
  ASSET_TRY(const Atlas atlas, parse_atlas(import.bytes, to_utf8(import.path)));
  ASSET_TRY(const std::vector<FrameId> ids, add_frames(atlas, import));
  const auto renumber = [&](FrameId& id) { id = ids[static_cast<std::size_t>(id)]; };
  for (Clip clip : atlas.clips()) {
    for (ClipTrack& track : clip.tracks) {
      for (ClipFrame& entry : track.frames) renumber(entry.frame);
    }
    import.add_clip(std::move(clip));
  }
  for (Font font : atlas.fonts()) {
    for (Glyph& glyph : font.glyphs) {
      if (glyph.frame) renumber(*glyph.frame);
    }
    scale_metrics(font, import.options.scale);
    import.add_font(std::move(font));
  }
  return {};
}

}  // namespace asset::sprite_import
