#include "pipeline/sprites/pack/place/grow_pages.hpp"

#include <algorithm>
#include <bit>

#include "core/limits.hpp"
#include "pipeline/sprites/pack/place/shared_layout.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"

namespace asset {
namespace {

Size room_for_sprite(const PackSettings& settings, std::size_t size) {
  const PackSettings placing = placement_settings(settings);
  if (!settings.more_scales.empty() && settings.layout != PageLayout::pieces) {
    const Result<SharedLayout> shared = SharedLayout::from(placing);
    return shared ? shared->largest_sprite(size) : Size();
  }
  const Result<PageRules> rules = PageRules::from(placing);
  return rules ? rules->largest_sprite() : Size();
}

}  // namespace

void grow_pages_for(const TileArt& tiles, PackSettings& settings, std::size_t size) {
  Size needed;
  for (const auto& [name, tile] : tiles.sprites) {
    needed = {std::max(needed.width, tile.pixels.width()),
              std::max(needed.height, tile.pixels.height())};
  }
  const auto widen = [](std::int32_t& side) {
    side = std::min(limits::image_side,
                    static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(side) + 1)));
  };
  for (Size before; before != settings.max_size;) {
    before = settings.max_size;
    const Size room = room_for_sprite(settings, size);
    const bool is_narrow = needed.width > room.width, is_low = needed.height > room.height;
    if (is_narrow || (is_low && settings.square)) widen(settings.max_size.width);
    if (is_low || (is_narrow && settings.square)) widen(settings.max_size.height);
  }
}

}  // namespace asset
