// TrueType and OpenType fonts, baked to a frame for each glyph.

#include <fmt/format.h>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/sprites/font/bake_font.hpp"
#include "pipeline/sprites/font/font_file.hpp"
#include "pipeline/sprites/import/formats.hpp"

namespace asset::sprite_import {

// A text may start with "true", as an old Macintosh font does.
bool is_font(const Import& import) { return is_font_file(import.bytes) && !is_libgdx(import); }

Result<void> import_font(Import& import) {
  const ImportOptions& options = import.options;
  CharacterSet characters;
  for (const std::string& list : options.characters) {
    // A bad list was reported where it was stated.
    (void)characters.add_list(list);
  }
  for (const std::filesystem::path& path : options.character_files) {
    ASSET_TRY(const Bytes bytes, import.files.read(path));
    const std::string text = decode_lines(bytes);
    if (const auto valid = check_utf8(text); !valid) return valid.error().in_file(to_utf8(path));
    characters.add_text(text);
  }
  ASSET_TRY(BakedFont baked,
            bake_font(import.bytes, options.font_size_px * options.scale, std::move(characters),
                      options.verify_checksums, import.log));
  for (GlyphPicture& picture : baked.pictures) {
    ImportedFrame glyph =
        ImportedFrame::whole(fmt::format("{:04X}", static_cast<std::uint32_t>(picture.code_point)),
                             std::move(picture.pixels));
    glyph.frame.anchor = picture.pen;
    glyph.is_glyph = true;
    ASSET_CHECK(import.add_frame(std::move(glyph)));
  }
  import.add_font(std::move(baked.font));
  return {};
}

}  // namespace asset::sprite_import
