#include <asset/draw/draw_text.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/sprite/label_font.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using Lines = std::vector<std::string>;

/// Every character is 10 px wide, but for an accent; A and V are kerned.
Font plain_font() {
  Font font{"plain", 10, 8, 2, 12};
  for (char32_t character = ' '; character <= '~'; ++character)
    font.glyphs.push_back({character, 10});
  font.glyphs.push_back({0x301, 0});
  for (const char32_t character : {U'。', U'日', U'本'}) font.glyphs.push_back({character, 10});
  font.kerning = {{'A', 'V', -3}};
  return font;
}

Lines lines_of(std::string_view text, float wrap_width_px = 0) {
  Lines lines;
  const TextExtent extent = lay_out_text(
      plain_font(), text, {.wrap_width_px = wrap_width_px}, [&](const PlacedGlyph& at) {
        lines.resize(static_cast<std::size_t>(at.pen.y) / 12 + 1);
        append_code_point(lines.back(), at.glyph->code_point);
      });
  lines.resize(extent.lines);
  return lines;
}

std::vector<float> pens_of(std::string_view text, TextAlign align = TextAlign::left) {
  std::vector<float> xs;
  lay_out_text(plain_font(), text, {align}, [&](const PlacedGlyph& at) { xs.push_back(at.pen.x); });
  return xs;
}

TEST_CASE("the pen advances, kerns, and starts each line by its alignment") {
  CHECK(pens_of("AVA\tV") == std::vector<float>{0, 7, 17, 67});
  CHECK(pens_of("ab\nc", TextAlign::center) == std::vector<float>{-10, 0, -5});
  CHECK(pens_of("ab\nc", TextAlign::right) == std::vector<float>{-20, -10, -10});
  const TextExtent extent = measure_text(plain_font(), "AV\nabc\n", {.line_spacing = 2});
  CHECK(extent.size == Vec2{30, 2 * 24 + 10});
  CHECK(extent.lines == 3);
  CHECK(measure_text(plain_font(), "").lines == 0);
}

TEST_CASE("lines break at spaces, after hyphens, between ideographs, and else within a word") {
  CHECK(lines_of("one two   three", 70) == Lines{"one two", "three"});
  CHECK(lines_of("one two", 69) == Lines{"one", "two"});
  CHECK(lines_of("far-away", 60) == Lines{"far-", "away"});
  CHECK(lines_of("a abcdefg", 30) == Lines{"a", "abc", "def", "g"});
  CHECK(lines_of("ab", 1) == Lines{"a", "b"});
  CHECK(lines_of("e\u0301e", 1) == Lines{"e\u0301", "e"});
  CHECK(lines_of("日本日。本", 30) == Lines{"日本", "日。本"});
  CHECK(lines_of("a b\u00A0c", 40) == Lines{"a", "b c"});
  CHECK(lines_of("a\r\n\r\n  b", 50) == Lines{"a", "", "  b"});
}

TEST_CASE("a missing character and a byte that is not UTF-8 show as a question mark") {
  CHECK(lines_of("a\u20ACz\xFF\xE6\x97") == Lines{"a?z???"});
  CHECK(measure_text(plain_font(), "a\u20ACz\xFF\x01").missing == 2);
  CHECK(measure_text(Font(), "abc").missing == 3);
}

TEST_CASE("wrapping loses no letter, keeps within its width and allocates nothing") {
  Random random(6);
  const Font font = plain_font();
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (int count = random.between(0, 60); count > 0; --count)
      text += "AVab-   \n\xC3"[random.between(0, 9)];
    const auto width = static_cast<float>(random.between(10, 120));
    std::string wanted, shown;
    shown.reserve(64);
    for (const char c : text) wanted += c == ' ' || c == '\n' ? "" : std::string(1, c);
    REQUIRE(allocations_in([&] {
              lay_out_text(font, text, {.wrap_width_px = width}, [&](const PlacedGlyph& at) {
                if (at.glyph->code_point != ' ') shown += text[at.byte_offset];
              });
            }) == 0);
    REQUIRE(shown == wanted);
    for (const std::string& line : lines_of(text, width)) {
      // Only an indent can push a line's first letter past the width.
      if (trim(line).size() > 1)
        REQUIRE(measure_text(font, line.substr(0, line.find_last_not_of(' ') + 1)).size.x <= width);
    }
  }
}

TEST_CASE("the label font draws in the current colour, from the top left of its line") {
  LoadedAtlas label = label_font();
  SoftwareBackend backend({12, 10});
  const std::vector<Texture> pages = *create_textures(backend, std::move(label.pages));
  DrawContext context;
  context.set_color({255, 0, 0, 255});
  draw_text(context, label.atlas, pages, FontId{0}, "Tp", {.position = {1, 1}});
  backend.clear({});
  REQUIRE(context.render(backend).ok());
  std::string picture;
  for (const Rgba pixel : backend.target().pixels())
    picture += pixel == Rgba{255, 0, 0, 255} ? '#' : pixel == Rgba{} ? '.' : '?';
  CHECK(picture ==
        "............"
        ".#####......"
        "...#........"
        "...#...####."
        "...#...#...#"
        "...#...#...#"
        "...#...#...#"
        "...#...####."
        ".......#...."
        ".......#....");
}

}  // namespace
}  // namespace asset::test
