#include "pipeline/sprites/pack/recipe/page_rules.hpp"

#include <bit>

#include "core/text.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {

Result<PageRules> PageRules::from(const PackSettings& settings) {
  if (settings.power_of_two && !std::has_single_bit(static_cast<unsigned>(settings.align))) {
    return Error(codes::settings_conflict, {},
                 concat("no power of two is a multiple of the alignment ", settings.align));
  }
  const auto largest_side = [&](std::int32_t limit) {
    if (settings.square) limit = std::min(settings.max_size.width, settings.max_size.height);
    if (settings.power_of_two)
      limit = static_cast<std::int32_t>(std::bit_floor(static_cast<unsigned>(limit)));
    return limit / settings.align * settings.align;
  };
  PageRules rules;
  rules.padding_ = settings.padding;
  rules.border_ = settings.border;
  rules.extrude_ = settings.extrude;
  rules.align_ = settings.align;
  rules.origin_ = rules.aligned(settings.border);
  rules.power_of_two_ = settings.power_of_two;
  rules.square_ = settings.square;
  rules.largest_page_ = {largest_side(settings.max_size.width),
                         largest_side(settings.max_size.height)};
  if (!rules.fits({1, 1})) {
    return Error(codes::settings_conflict, {},
                 concat("a page of at most ", settings.max_size,
                        " px has no room with a border of ", settings.border, ", an extrusion of ",
                        settings.extrude, " and an alignment of ", settings.align));
  }
  return rules;
}

Size PageRules::largest_sprite() const {
  const Size bin = largest_bin();
  const std::int32_t around = 2 * extrude_ + padding_;
  return {bin.width - around, bin.height - around};
}

bool PageRules::fits(Size sprite) const {
  const Size largest = largest_sprite();
  return sprite.width <= largest.width && sprite.height <= largest.height;
}

Size PageRules::cell_of(Size sprite) const {
  return {sprite.width + 2 * extrude_ + padding_, sprite.height + 2 * extrude_ + padding_};
}

Size PageRules::bin_of(Size page) const {
  const std::int32_t change = padding_ - origin_ - border_;
  return {page.width + change, page.height + change};
}

std::int32_t PageRules::usable_bin_width(std::int32_t least) const {
  const std::int32_t change = bin_of({}).width;
  return allowed_side(std::max(1, least - change)) + change;
}

Rect PageRules::texels_at(Point cell, Size sprite) const {
  return rect_at({cell.x + origin_ + extrude_, cell.y + origin_ + extrude_}, sprite);
}

std::int32_t PageRules::allowed_side(std::int32_t least) const {
  const std::int32_t side = aligned(least);
  return power_of_two_ ? static_cast<std::int32_t>(std::bit_ceil(static_cast<unsigned>(side)))
                       : side;
}

Size PageRules::page_around(Size extent) const {
  const std::int32_t width = allowed_side(extent.width + extrude_ + border_);
  const std::int32_t height = allowed_side(extent.height + extrude_ + border_);
  return square_ ? Size{std::max(width, height), std::max(width, height)} : Size{width, height};
}

Size PageRules::page_like(Size size) const {
  const std::int32_t around = extrude_ + border_;
  return page_around({std::min(size.width, largest_page_.width) - around,
                      std::min(size.height, largest_page_.height) - around});
}

}  // namespace asset
