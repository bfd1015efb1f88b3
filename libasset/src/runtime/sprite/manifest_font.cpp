#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "sprite/manifest_fields.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

constexpr std::uint32_t last_code_point = 0x10FFFF;

float read_length(JsonValue value) {
  return static_cast<float>(value.number(-limits::image_side, limits::image_side).value_or(0));
}

char32_t read_code_point(JsonValue value) {
  return value.integer<std::uint32_t>(0, last_code_point).value_or(0);
}

}  // namespace

Font read_font(JsonValue object, const std::vector<Frame>& frames) {
  Font font{std::string(object.key())};
  if (!object.expect_object()) return font;
  font.size_px = read_length(object.require("size"));
  font.ascent_px = read_length(object.require("ascent"));
  font.descent_px = read_length(object.require("descent"));
  font.line_height_px = read_length(object.require("lineHeight"));
  for (const JsonValue item : object.require("glyphs").items()) {
    if (!item.expect_object()) continue;
    const Glyph glyph{read_code_point(item.require("code")), read_length(item.require("advance")),
                      read_frame_name(item["frame"], frames)};
    if (!font.glyphs.empty() && glyph.code_point <= font.glyphs.back().code_point)
      item.report(codes::json_bad_value, "the glyphs' codes must rise");
    font.glyphs.push_back(glyph);
  }
  for (const JsonValue item : object["kerning"].items()) {
    if (!item.expect_object()) continue;
    const char32_t left = read_code_point(item.require("left"));
    const auto shifts = item.require("shifts").items();
    auto shift = shifts.begin();
    const auto rights = item.require("right").items();
    if (rights.size() != shifts.size()) {
      item.report(codes::json_bad_value, "right and shifts differ in length");
      continue;
    }
    for (const JsonValue right : rights) {
      font.kerning.push_back({left, read_code_point(right), read_length(*shift)});
      ++shift;
    }
  }
  sort_by_key(font.kerning, [](const auto& pair) { return std::pair(pair.left, pair.right); });
  return font;
}

}  // namespace asset
