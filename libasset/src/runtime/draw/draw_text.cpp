#include <asset/draw/draw_text.hpp>

namespace asset {

TextExtent draw_text(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
                     FontId font, std::string_view text, const TextPlacement& placement) {
  return lay_out_text(atlas.font(font), text, placement.style, [&](const PlacedGlyph& placed) {
    const std::optional<FrameId> frame = placed.glyph->frame;
    if (!frame) return;
    context.draw(surface_of(atlas, pages, *frame),
                 placement.position + placed.pen - anchor_of(atlas.frame(*frame)), placement.z);
  });
}

}  // namespace asset
