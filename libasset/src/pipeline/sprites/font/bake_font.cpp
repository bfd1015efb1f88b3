#include "pipeline/sprites/font/bake_font.hpp"

#include <fmt/format.h>

#include <asset/core/codes.hpp>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/sprites/font/codes.hpp"
#include "pipeline/sprites/font/font_file.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
// Its assertions also fire on sound fonts, from rounding.
#define STBTT_assert(condition) ((void)0)
// Given a null pointer it would leave the glyph out in silence, or crash.
#define STBTT_malloc(bytes, user) ((void)(user), ::operator new(bytes))
#define STBTT_free(memory, user) ((void)(user), ::operator delete(memory))
#include <stb_truetype.h>
#include "core/limits.hpp"

namespace asset {
namespace {

// Ideographs are not kerned, and there are too many pairs of them to ask.
constexpr char32_t first_unkerned = 0x2E80;

// A 64th of a pixel is exact in a float, and short in a manifest.
float in_64ths(double length_px) { return static_cast<float>(std::round(length_px * 64) / 64); }

// From the pen. Empty for a glyph that draws nothing.
Result<Rect> glyph_box(const stbtt_fontinfo& face, int glyph, float scale) {
  int left = 0, top = 0, right = 0, bottom = 0;
  stbtt_GetGlyphBitmapBox(&face, glyph, scale, scale, &left, &top, &right, &bottom);
  if (right <= left || bottom <= top) return Rect{};
  ASSET_TRY(const Size size,
            checked_image_size(std::int64_t{right} - left, std::int64_t{bottom} - top));
  return rect_at({left, top}, size);
}

struct VisibleGlyph {
  char32_t code_point;
  int glyph;
  Rect box;
};

GlyphPicture draw_glyph(const stbtt_fontinfo& face, const VisibleGlyph& visible, float scale) {
  const auto& [code_point, glyph, box] = visible;
  const auto [left, top] = box.origin();
  const Size size = box.size();
  std::vector<unsigned char> coverage(size.area());
  stbtt_vertex* outline = nullptr;
  const int vertices = stbtt_GetGlyphShape(&face, glyph, &outline);
  stbtt__bitmap target{size.width, size.height, size.width, coverage.data()};
  // At the usual third of a pixel, small round letters come out visibly thin.
  constexpr float flatness_px = 0.02F;
  stbtt_Rasterize(&target, flatness_px, outline, vertices, scale, scale, 0, 0, left, top, 1,
                  nullptr);
  stbtt_FreeShape(&face, outline);
  GlyphPicture picture{
      code_point, Image(size), {static_cast<float>(-left), static_cast<float>(-top)}};
  for (std::size_t i = 0; i < coverage.size(); ++i)
    picture.pixels.pixels()[i] = {255, 255, 255, coverage[i]};
  return picture;
}

void add_kerning(const stbtt_fontinfo& face, float scale, Font& font) {
  std::vector<std::pair<char32_t, int>> kerned;
  for (const Glyph& glyph : font.glyphs) {
    if (glyph.code_point >= first_unkerned) break;
    kerned.emplace_back(glyph.code_point,
                        stbtt_FindGlyphIndex(&face, static_cast<int>(glyph.code_point)));
  }
  // Given both tables, stb_truetype asks only the newer, of which it does not read every form.
  stbtt_fontinfo older = face;
  older.gpos = 0;
  for (const auto& [left, left_glyph] : kerned) {
    for (const auto& [right, right_glyph] : kerned) {
      int units = stbtt_GetGlyphKernAdvance(&face, left_glyph, right_glyph);
      if (units == 0) units = stbtt_GetGlyphKernAdvance(&older, left_glyph, right_glyph);
      if (const float shift = in_64ths(units * double{scale}); shift != 0)
        font.kerning.push_back({left, right, shift});
    }
  }
}

void report_missing(std::span<const char32_t> missing, LogSink& log) {
  constexpr std::size_t most_listed = 8;
  std::string list;
  for (const char32_t character : missing.first(std::min(most_listed, missing.size()))) {
    list += list.empty() ? "" : ", ";
    append_code_point(list, character);
    list += fmt::format(" (U+{:04X})", static_cast<std::uint32_t>(character));
  }
  log.warning(codes::glyphs_missing, {},
              concat("the font lacks ", count_of(std::ssize(missing), "character"), ": ", list,
                     missing.size() > most_listed ? " ..." : ""));
}

}  // namespace

Result<BakedFont> bake_font(std::span<const std::byte> file, double size_px,
                            CharacterSet characters, bool verify_checksums, LogSink& log) {
  ASSET_TRY(const FontFace tables, checked_first_face(file, verify_checksums));
  stbtt_fontinfo face{};
  if (stbtt_InitFont(&face, reinterpret_cast<const unsigned char*>(file.data()),
                     static_cast<int>(tables.offset)) == 0 ||
      !std::isfinite(stbtt_ScaleForMappingEmToPixels(&face, 1))) {
    return Error(codes::font_damaged, {}, "the font has no outlines, or no map of Unicode",
                 "use a TrueType or OpenType font with plain outlines");
  }
  const float scale = stbtt_ScaleForMappingEmToPixels(&face, static_cast<float>(size_px));
  int ascent = 0, descent = 0, gap = 0;
  stbtt_GetFontVMetrics(&face, &ascent, &descent, &gap);
  const auto whole_px = [&](int units) { return std::ceil(in_64ths(units * double{scale})); };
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
  std::vector<VisibleGlyph> visible;
  std::int64_t pixels = 0;
  for (const char32_t character : wanted) {
    const int glyph = stbtt_FindGlyphIndex(&face, static_cast<int>(character));
    if (glyph <= 0 || glyph >= face.numGlyphs) {
      if (characters.named.contains(character)) missing.push_back(character);
      continue;
    }
    int advance = 0;
    stbtt_GetGlyphHMetrics(&face, glyph, &advance, nullptr);
    baked.font.glyphs.push_back({character, in_64ths(advance * double{scale})});
    ASSET_CHECK(check_glyph_parts(tables, static_cast<std::uint16_t>(glyph)));
    ASSET_TRY(const Rect box, glyph_box(face, glyph, scale));
    if (box.empty()) continue;
    baked.font.glyphs.back().frame = static_cast<FrameId>(visible.size());
    visible.push_back({character, glyph, box});
    pixels += box.size().area();
  }
  if (pixels > limits::image_pixels) {
    return Error(
        codes::over_limit, {},
        concat("glyphs of ", pixels, " pixels in all exceed the limit of ", limits::image_pixels),
        "take a smaller size, or fewer characters");
  }
  for (const VisibleGlyph& each : visible) baked.pictures.push_back(draw_glyph(face, each, scale));
  if (!missing.empty()) report_missing(missing, log);
  add_kerning(face, scale, baked.font);
  return baked;
}

}  // namespace asset
