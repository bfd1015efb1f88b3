// Our own `*.atlas.json`, to merge or repack atlases.

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/pixels/normal_map.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/page_regions.hpp"
#include "sprite/manifest.hpp"

namespace asset::sprite_import {
namespace {

Region region_of_frame(const Frame& frame) {
  Region region{frame, rect_at(frame.rect.origin(), frame.trimmed_rect().size())};
  region.turns_clockwise = frame.rotated ? 1 : 0;
  return region;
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
  std::vector<std::vector<std::size_t>> on_page(atlas.pages().size());
  std::int64_t pixels = 0;
  for (std::size_t i = 0; i < atlas.frames().size(); ++i) {
    on_page[atlas.frames()[i].page].push_back(i);
    pixels += atlas.frames()[i].rect.size().area();
  }
  ASSET_CHECK(import.check_room(std::ssize(atlas.frames()), pixels));

  const std::string& companion = import.options.companion;
  std::vector<FrameId> ids(atlas.frames().size());
  for (std::size_t number = 0; number < on_page.size(); ++number) {
    Result<Image> page =
        read_page_file(atlas.pages()[number], import.path,
                       {&import.files, import.options.verify_checksums}, companion);
    if (!page) {
      page.error().write_to(import.log);
      continue;
    }
    if (atlas.files_premultiplied() && companion.empty()) unpremultiply(page->pixels());
    for (const std::size_t i : on_page[number]) {
      const Frame& frame = atlas.frames()[i];
      ImportedFrame cut = cut_region(region_of_frame(frame), *page, import);
      if (companion == normal_map_name) negate_normals(cut.pixels, frame.flip_x, frame.flip_y);
      ASSET_TRY(ids[i], import.add_frame(std::move(cut)));
    }
  }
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
