#include "pipeline/sprites/font/bake_font.hpp"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <asset/core/codes.hpp>
#include <cmath>
#include <memory>
#include <new>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/font/codes.hpp"
#include "pipeline/sprites/font/font_file.hpp"
#include "pipeline/sprites/font/kerning.hpp"

namespace asset {
namespace {

Result<void> check_freetype(FT_Error error, std::string_view cause) {
  if (error == FT_Err_Out_Of_Memory) throw std::bad_alloc();
  if (error == FT_Err_Ok) return {};
  return Error(codes::font_damaged, {}, fmt::format("{} (FreeType's error {:#04x})", cause, error));
}

Result<void> prepare_face(FT_Face face, double size_px) {
  if (face->charmap == nullptr) FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL);
  if (!FT_IS_SCALABLE(face) || face->charmap == nullptr) {
    return Error(codes::font_damaged, {}, "the font has no outlines, or no map of Unicode",
                 "use a TrueType or OpenType font with plain outlines");
  }
  return check_freetype(FT_Set_Char_Size(face, 0, std::lround(size_px * 64), 72, 72),
                        concat("the font cannot be drawn at ", size_px, " px"));
}

// 0 if the font lacks it. A symbol font keeps what is typed as "A" at U+F041.
FT_UInt glyph_index(FT_Face face, char32_t character) {
  const FT_UInt index = FT_Get_Char_Index(face, character);
  const bool is_symbol = face->charmap->encoding == FT_ENCODING_MS_SYMBOL && character <= 0xFF;
  return index == 0 && is_symbol ? FT_Get_Char_Index(face, 0xF000 + character) : index;
}

// Returns the size of the glyph's picture, which is known also without `FT_LOAD_RENDER`.
Result<Size> load_glyph(FT_Face face, const MappedGlyph& glyph, FT_Int32 flags) {
  ASSET_CHECK(check_freetype(
      FT_Load_Glyph(face, glyph.index, flags | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP),
      fmt::format("the glyph of U+{:04X} cannot be drawn", std::uint32_t{glyph.code_point})));
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  return Size{static_cast<std::int32_t>(bitmap.width), static_cast<std::int32_t>(bitmap.rows)};
}

Result<GlyphPicture> draw_glyph(FT_Face face, const MappedGlyph& glyph) {
  ASSET_TRY(const Size size, load_glyph(face, glyph, FT_LOAD_RENDER));
  const FT_GlyphSlotRec& slot = *face->glyph;
  GlyphPicture picture{
      glyph.code_point,
      Image(size),
      {static_cast<float>(-slot.bitmap_left), static_cast<float>(slot.bitmap_top)}};
  for (std::int32_t y = 0; y < size.height; ++y) {
    const unsigned char* coverage = slot.bitmap.buffer + std::ptrdiff_t{y} * slot.bitmap.pitch;
    for (Rgba& pixel : picture.pixels.row(y)) pixel = {255, 255, 255, *coverage++};
  }
  return picture;
}

void report_missing(std::span<const char32_t> missing, LogSink& log) {
  constexpr std::size_t max_listed = 8;
  std::string list;
  for (const char32_t character : missing.first(std::min(max_listed, missing.size()))) {
    list += list.empty() ? "" : ", ";
    append_code_point(list, character);
    list += fmt::format(" (U+{:04X})", static_cast<std::uint32_t>(character));
  }
  log.warning(codes::glyphs_missing, {},
              concat("the font lacks ", count_of(std::ssize(missing), "character"), ": ", list,
                     missing.size() > max_listed ? " ..." : ""));
}

}  // namespace

Result<BakedFont> bake_font(std::span<const std::byte> file, double size_px,
                            CharacterSet characters, bool verify_checksums, LogSink& log) {
  ASSET_CHECK(check_font_tables(file, verify_checksums));
  FT_Library library = nullptr;
  ASSET_CHECK(check_freetype(FT_Init_FreeType(&library), "FreeType cannot start"));
  // This also frees the face.
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library,
                                                                           FT_Done_FreeType);
  FT_Face face = nullptr;
  ASSET_CHECK(
      check_freetype(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                                        static_cast<FT_Long>(file.size()), 0, &face),
                     "the font cannot be read"));
  ASSET_CHECK(prepare_face(face, size_px));
  const double px_per_unit = size_px / face->units_per_EM;
  const int ascent = face->ascender, descent = face->descender,
            gap = face->height - ascent + descent;
  const auto whole_px = [&](int units) { return std::ceil(round_to_64ths(units * px_per_unit)); };
  BakedFont baked{{.size_px = static_cast<float>(size_px),
                   .ascent_px = whole_px(ascent),
                   .descent_px = whole_px(-descent),
                   .line_height_px = whole_px(ascent) + whole_px(-descent) + whole_px(gap)}};

  if (characters.named.empty() && characters.ranged.empty())
    ASSET_CHECK(characters.add_list("U+0020..U+00FF U+2013..U+2014 U+2018..U+2026"));
  std::set<char32_t> wanted = characters.named;
  wanted.merge(characters.ranged);
  wanted.insert({' ', '?'});
  std::vector<char32_t> missing;
  std::vector<MappedGlyph> glyphs, visible;
  std::int64_t pixels = 0;
  for (const char32_t character : wanted) {
    const MappedGlyph glyph{character, glyph_index(face, character)};
    if (glyph.index == 0) {
      if (characters.named.contains(character)) missing.push_back(character);
      continue;
    }
    glyphs.push_back(glyph);
    ASSET_TRY(const Size size, load_glyph(face, glyph, FT_LOAD_LINEAR_DESIGN));
    const auto advance = static_cast<double>(face->glyph->linearHoriAdvance);
    baked.font.glyphs.push_back({character, round_to_64ths(advance * px_per_unit)});
    if (size.area() == 0) continue;
    baked.font.glyphs.back().frame = static_cast<FrameId>(visible.size());
    visible.push_back(glyph);
    pixels += size.area();
  }
  if (pixels > limits::image_pixels) {
    return Error(
        codes::over_limit, {},
        concat("glyphs of ", pixels, " pixels in all exceed the limit of ", limits::image_pixels),
        "take a smaller size, or fewer characters");
  }
  for (const MappedGlyph& glyph : visible) {
    ASSET_TRY(baked.pictures.emplace_back(), draw_glyph(face, glyph));
  }
  if (!missing.empty()) report_missing(missing, log);
  const auto is_in_kern_table = [&](std::uint32_t left, std::uint32_t right) {
    FT_Vector shift{};
    return FT_Get_Kerning(face, left, right, FT_KERNING_UNSCALED, &shift) == 0 && shift.x != 0;
  };
  add_kerning(file, glyphs, px_per_unit, is_in_kern_table, baked.font);
  return baked;
}

}  // namespace asset
