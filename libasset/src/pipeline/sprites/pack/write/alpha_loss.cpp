#include "pipeline/sprites/pack/write/alpha_loss.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/sprites/export/codes.hpp"

namespace asset {
namespace {

struct AffectedSprites {
  const SourceSprite* first = nullptr;
  std::int64_t count = 0;
};

// Those with an alpha from `least` to 254.
AffectedSprites sprites_with_alpha(std::span<const SourceSprite> sprites, std::uint8_t least) {
  const auto is_affected = [least](Rgba pixel) { return pixel.a >= least && pixel.a < 255; };
  AffectedSprites found;
  for (const SourceSprite& sprite : sprites) {
    if (std::ranges::any_of(sprite.pixels.pixels(), is_affected) && found.count++ == 0)
      found.first = &sprite;
  }
  return found;
}

}  // namespace

void report_alpha_loss(std::span<const SourceSprite> sprites, const PackSettings& settings,
                       LogSink& log) {
  if (settings.has_format(PageFormat::bc1)) {
    if (const auto [first, count] = sprites_with_alpha(sprites, 1); first != nullptr) {
      log.warning(
          codes::alpha_dropped, {first->file},
          concat("BC1 makes each texel opaque or transparent, which changes ",
                 count_of(count, "sprite"), "; the first is ", in_quotes(first->frame.name)),
          "use --format bc7 or bc3");
    }
  }
  if (!settings.has_format(PageFormat::jpg)) return;
  const auto [first, count] = sprites_with_alpha(sprites, 0);
  if (first == nullptr) return;
  const std::string cause = concat("JPEG has no alpha, and shows ", count_of(count, "sprite"),
                                   " over white; the first is ", in_quotes(first->frame.name));
  if (settings.formats.size() == 1) {
    log.warning(codes::alpha_dropped, {first->file}, cause);
  } else {
    log.error(codes::alpha_dropped, {first->file}, cause,
              "use webp in its place, so that every format shows the same");
  }
}

}  // namespace asset
