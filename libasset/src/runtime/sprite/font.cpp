#include <algorithm>
#include <asset/sprite/font.hpp>

namespace asset {

const Glyph* Font::find_glyph(char32_t code_point) const noexcept {
  const auto found = std::partition_point(glyphs.begin(), glyphs.end(), [&](const Glyph& each) {
    return each.code_point < code_point;
  });
  return found != glyphs.end() && found->code_point == code_point ? &*found : nullptr;
}

float Font::kerning_px(char32_t left, char32_t right) const noexcept {
  const auto found = std::partition_point(kerning.begin(), kerning.end(), [&](const auto& pair) {
    return std::pair(pair.left, pair.right) < std::pair(left, right);
  });
  return found != kerning.end() && found->left == left && found->right == right ? found->shift_px
                                                                                : 0;
}

}  // namespace asset
