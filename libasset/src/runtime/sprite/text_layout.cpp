#include <algorithm>
#include <asset/sprite/text_layout.hpp>
#include <cmath>

#include "core/text.hpp"

namespace asset {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t zero_width_space = 0x200B;

bool is_breaking_space(char32_t c) {
  return c == ' ' || c == '\t' || c == zero_width_space || c == 0x3000;
}

bool is_invisible(char32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0xAD ||
         (c >= zero_width_space && c <= 0x200F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

bool is_ideographic(char32_t c) {
  return (c >= 0x2E80 && c < 0xA000) || (c >= 0xF900 && c < 0xFB00) ||
         (c >= 0xFF00 && c < 0xFFF0) || (c >= 0x20000 && c < 0x40000);
}

bool may_break_between(char32_t before, char32_t after) {
  // Chinese and Japanese start no line with a closing mark, and end none with an opening one.
  constexpr std::u32string_view closing = U"、。，．：；！？）」』】〉》ー…,.!?:;)";
  constexpr std::u32string_view opening = U"（「『【〈《(";
  if (is_breaking_space(before) || before == '-') return true;
  return (is_ideographic(before) || is_ideographic(after)) && closing.find(after) == closing.npos &&
         opening.find(before) == opening.npos;
}

/// Moves along one line.
class Pen {
 public:
  explicit Pen(const Font& font) : font_(font) {}

  struct Stroke {
    char32_t character = 0;
    const Glyph* glyph = nullptr;
    float x = 0;
    bool missing = false;
  };

  /// Consumes the first character of `text`.
  Stroke write(std::string_view& text) {
    const auto decoded = take_code_point(text);
    Stroke stroke{decoded.value_or(replacement_character)};
    if (stroke.character == '\t') {
      if (const Glyph* space = font_.find_glyph(' ')) x_ += 4 * space->advance_px;
      previous_ = 0;
    }
    if (is_invisible(stroke.character)) return stroke;
    stroke.glyph = font_.find_glyph(stroke.character);
    if (stroke.glyph == nullptr && (stroke.character == 0xA0 || stroke.character == 0x3000))
      stroke.glyph = font_.find_glyph(' ');
    stroke.missing = stroke.glyph == nullptr || !decoded;
    if (stroke.glyph == nullptr) stroke.glyph = font_.find_glyph(replacement_character);
    if (stroke.glyph == nullptr) stroke.glyph = font_.find_glyph('?');
    if (stroke.glyph == nullptr) return stroke;
    stroke.x = x_ + font_.kerning_px(previous_, stroke.glyph->code_point);
    x_ = stroke.x + stroke.glyph->advance_px;
    previous_ = stroke.glyph->code_point;
    return stroke;
  }

  [[nodiscard]] float x() const { return x_; }

 private:
  const Font& font_;
  float x_ = 0;
  char32_t previous_ = 0;
};

struct Line {
  std::size_t length = 0;
  std::size_t next = 0;  ///< Where the following line starts.
  float width_px = 0;
};

// The first line of a paragraph. It holds a visible character if the paragraph does.
Line first_line(const Font& font, std::string_view paragraph, float wrap_width_px) {
  Pen pen(font);
  Line inked;  // Up to the last character that is not a space.
  Line broken;
  char32_t before = 0;
  for (std::string_view rest = paragraph; !rest.empty();) {
    const std::size_t start = paragraph.size() - rest.size();
    const Pen::Stroke stroke = pen.write(rest);
    const bool takes_room = stroke.glyph != nullptr && stroke.glyph->advance_px > 0;
    if (takes_room && !is_breaking_space(stroke.character) && inked.length > 0) {
      inked.next = start;
      if (may_break_between(before, stroke.character)) broken = inked;
      if (wrap_width_px > 0 && pen.x() > wrap_width_px) return broken.length > 0 ? broken : inked;
    }
    if (!is_breaking_space(stroke.character) && stroke.glyph != nullptr)
      inked = {paragraph.size() - rest.size(), 0, pen.x()};
    before = stroke.character;
  }
  return {paragraph.size(), paragraph.size(), wrap_width_px > 0 ? inked.width_px : pen.x()};
}

}  // namespace

TextExtent lay_out_text(const Font& font, std::string_view text, const TextStyle& style,
                        const Callback<const PlacedGlyph&>& on_glyph) {
  TextExtent extent;
  if (text.empty()) return extent;
  const float share_left_of_origin = static_cast<float>(style.align) / 2;
  for (std::size_t start = 0, paragraph_end = text.find('\n'); start <= text.size();) {
    paragraph_end =
        std::min(start > paragraph_end ? text.find('\n', start) : paragraph_end, text.size());
    const Line line =
        first_line(font, text.substr(start, paragraph_end - start), style.wrap_width_px);
    const float top = static_cast<float>(extent.lines++) * font.line_height_px * style.line_spacing;
    Pen pen(font);
    for (std::string_view rest = text.substr(start, line.length); !rest.empty();) {
      const auto offset = static_cast<std::size_t>(rest.data() - text.data());
      const Pen::Stroke stroke = pen.write(rest);
      extent.missing += stroke.missing ? 1 : 0;
      if (stroke.glyph == nullptr || !on_glyph) continue;
      on_glyph({stroke.glyph,
                {std::round(stroke.x) - std::round(line.width_px * share_left_of_origin),
                 std::round(top + font.ascent_px)},
                offset});
    }
    extent.size = {std::max(extent.size.x, line.width_px), top + font.ascent_px + font.descent_px};
    start += line.next;
    if (start == paragraph_end) ++start;
  }
  return extent;
}

}  // namespace asset
