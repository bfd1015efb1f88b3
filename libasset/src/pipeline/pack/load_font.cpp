#include "pipeline/pack/load_font.hpp"

#include <fmt/core.h>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "pipeline/font/bake_font.hpp"
#include "pipeline/pack/make_sprite.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

std::string glyph_frame_name(const Font& font, char32_t code_point) {
  return fmt::format("{}/{:04X}", font.name, static_cast<std::uint32_t>(code_point));
}

}  // namespace

Result<LoadedFont> load_font(std::span<const std::byte> bytes, const SourceFile& source,
                             const PackRecipe& recipe, Job& job, LogSink& log) {
  const PackInput& input = recipe.inputs[source.input];
  CharacterSet characters;
  for (const std::string& list : input.settings.characters) {
    // A bad list was reported where it was stated.
    (void)characters.add_list(list);
  }
  for (const std::filesystem::path& path : input.character_files) {
    ASSET_TRY(const Bytes text, job.inputs.read(path));
    characters.add_text(decode_text(text));
  }
  // Outlines are drawn at the final size, and not resampled.
  PackSettings unscaled = recipe.settings;
  const double size_px = input.settings.font_size_px * std::exchange(unscaled.scale, 1);
  FileLog named(&log, to_utf8(source.path));
  ASSET_TRY(BakedFont baked, bake_font(bytes, size_px, std::move(characters), !job.force, named));
  LoadedFont loaded{std::move(baked.font)};
  loaded.font.name = source.stem + source.extension;
  for (GlyphPicture& picture : baked.pictures) {
    ASSET_TRY(SourceSprite sprite, make_sprite(std::move(picture.pixels), unscaled));
    sprite.frame.name = glyph_frame_name(loaded.font, picture.code_point);
    sprite.frame.anchor = picture.pen;
    loaded.sprites.push_back(std::move(sprite));
  }
  return loaded;
}

void find_glyph_frames(SpriteSet& set) {
  sort_by_name(set.fonts);
  for (Font& font : set.fonts) {
    for (Glyph& glyph : font.glyphs) {
      if (glyph.frame)
        glyph.frame = FrameId{set.find(glyph_frame_name(font, glyph.code_point)).value_or(0)};
    }
  }
}

}  // namespace asset
