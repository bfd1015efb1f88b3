#include "pipeline/sprites/font/kerning.hpp"

#include <hb-ot.h>
#include <hb.h>

#include <memory>
#include <new>

namespace asset {
namespace {

template <class T>
auto hb_owned(T* object, void (*destroy)(T*)) {
  return std::unique_ptr<T, void (*)(T*)>(object, destroy);
}

// The distance from the first glyph to the second, in font units. Returns 0 if shaping does not
// keep them as two glyphs.
hb_position_t shaped_distance(hb_font_t* font, hb_buffer_t* buffer, char32_t left, char32_t right,
                              bool kerned) {
  const hb_codepoint_t text[] = {left, right};
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, text, 2, 0, 2);
  hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
  // Without a language, HarfBuzz would take that of the locale.
  hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
  hb_buffer_guess_segment_properties(buffer);
  // The runtime draws one glyph for each character, so ligatures and alternates are off.
  const auto feature = [](const char* tag, bool on) {
    return hb_feature_t{HB_TAG(tag[0], tag[1], tag[2], tag[3]), on ? 1U : 0U,
                        HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  };
  const hb_feature_t features[] = {feature("kern", kerned), feature("liga", false),
                                   feature("clig", false), feature("rlig", false),
                                   feature("calt", false)};
  hb_shape(font, buffer, features, std::size(features));
  if (hb_buffer_allocation_successful(buffer) == 0) throw std::bad_alloc();
  unsigned count = 0;
  const hb_glyph_position_t* at = hb_buffer_get_glyph_positions(buffer, &count);
  return count == 2 ? at[0].x_advance + at[1].x_offset - at[0].x_offset : 0;
}

}  // namespace

void add_kerning(std::span<const std::byte> file, std::span<const MappedGlyph> glyphs,
                 double px_per_unit,
                 const std::function<bool(std::uint32_t, std::uint32_t)>& is_in_kern_table,
                 Font& font) {
  const auto blob = hb_owned(
      hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                     HB_MEMORY_MODE_READONLY, nullptr, nullptr),
      hb_blob_destroy);
  const auto face = hb_owned(hb_face_create(blob.get(), 0), hb_face_destroy);
  const auto shaper = hb_owned(hb_font_create(face.get()), hb_font_destroy);
  const auto buffer = hb_owned(hb_buffer_create(), hb_buffer_destroy);
  if (shaper.get() == hb_font_get_empty()) throw std::bad_alloc();

  // Shaping every pair would be slow, so only those that the font's kerning mentions are shaped.
  const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
  const auto lookups = hb_owned(hb_set_create(), hb_set_destroy);
  const auto in_gpos = hb_owned(hb_set_create(), hb_set_destroy);
  hb_ot_layout_collect_lookups(face.get(), HB_OT_TAG_GPOS, nullptr, nullptr, features,
                               lookups.get());
  for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup) != 0;) {
    hb_ot_layout_lookup_collect_glyphs(face.get(), HB_OT_TAG_GPOS, lookup, in_gpos.get(),
                                       in_gpos.get(), in_gpos.get(), nullptr);
  }
  // Ideographs are not kerned, and they have too many pairs to try.
  constexpr char32_t first_ideograph = 0x2E80;
  while (!glyphs.empty() && glyphs.back().code_point >= first_ideograph)
    glyphs = glyphs.first(glyphs.size() - 1);

  for (const auto& [left, left_index] : glyphs) {
    // The second glyph need not be mentioned: class 0 of a lookup holds all that are not.
    const bool may_kern = hb_set_has(in_gpos.get(), left_index) != 0;
    const hb_position_t advance = hb_font_get_glyph_h_advance(shaper.get(), left_index);
    for (const auto& [right, right_index] : glyphs) {
      if (!may_kern && !is_in_kern_table(left_index, right_index)) continue;
      const hb_position_t kerned = shaped_distance(shaper.get(), buffer.get(), left, right, true);
      if (kerned == advance) continue;
      // Marks move without kerning too.
      const hb_position_t plain = shaped_distance(shaper.get(), buffer.get(), left, right, false);
      if (const float shift = round_to_64ths((kerned - plain) * px_per_unit); shift != 0)
        font.kerning.push_back({left, right, shift});
    }
  }
}

}  // namespace asset
