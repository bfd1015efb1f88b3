// Starling's and Sparrow's XML, which Adobe Animate and Kenney's packs have too.

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/xml.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/page_regions.hpp"

namespace asset::sprite_import {
namespace {

double starling_number(XmlValue item, std::string_view key) {
  return item.number(key, -limits::image_side, limits::image_side).value_or(0);
}

Region read_sub_texture(XmlValue item) {
  const bool is_sparrow_v1 = item.has("w") && !item.has("width");
  const std::string_view width = is_sparrow_v1 ? "w" : "width";
  const std::string_view height = is_sparrow_v1 ? "h" : "height";
  item.require({"name", width, height});
  const auto pixels = [&](std::string_view key) {
    return static_cast<std::int32_t>(starling_number(item, key));
  };
  Region region{{item.text("name")}, {pixels("x"), pixels("y"), pixels(width), pixels(height)}};
  region.place = item.place();
  if (item.boolean("rotated").value_or(false)) {
    region.turns_clockwise = 1;
    std::swap(region.box.width, region.box.height);
  }
  Frame& frame = region.frame;
  if (const Size canvas{pixels("frameWidth"), pixels("frameHeight")};
      !rect_at({}, canvas).empty()) {
    frame.size = canvas;
    frame.offset = {-pixels("frameX"), -pixels("frameY")};
  }
  frame.flip_x = item.boolean("flipX").value_or(false);
  frame.flip_y = item.boolean("flipY").value_or(false);
  const Vec2 pivot{static_cast<float>(starling_number(item, "pivotX")),
                   static_cast<float>(starling_number(item, "pivotY"))};
  if (pivot != Vec2{}) frame.anchor = pivot;
  return region;
}

// Adobe Animate writes the pivot only on the first of a symbol's numbered frames.
void spread_pivots(std::span<Region> regions) {
  const auto symbol_of = [](const Region& region) {
    const std::string_view name = without_image_extension(region.frame.name);
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    return digits < name.size() ? std::optional(name.substr(0, digits)) : std::nullopt;
  };
  std::map<std::string_view, Vec2> pivots;
  for (const Region& region : regions) {
    const auto symbol = symbol_of(region);
    if (symbol && region.frame.anchor) pivots.try_emplace(*symbol, *region.frame.anchor);
  }
  for (Region& region : regions) {
    const auto symbol = symbol_of(region);
    if (symbol && !region.frame.anchor && pivots.contains(*symbol))
      region.frame.anchor = pivots[*symbol];
  }
}

}  // namespace

bool is_starling(const Import& import) {
  return trim(import.text).starts_with('<') &&
         import.text.find("<TextureAtlas") != std::string::npos;
}

Result<void> import_starling(Import& import) {
  ASSET_TRY(const XmlElement element, parse_xml(import.bytes));
  const std::string file = to_utf8(import.path);
  const XmlValue root(element, file, import.log);
  RegionPage page{import.path, root.text("imagePath"), root.place()};
  for (const XmlValue item : root.children()) {
    if (item.name() == "SubTexture") {
      page.regions.push_back(read_sub_texture(item));
    } else {
      import.left_out(item.place(), concat("the element <", item.name(), "> is left out"));
    }
  }
  spread_pivots(page.regions);
  ASSET_CHECK(add_regions({&page, 1}, import));
  return {};
}

}  // namespace asset::sprite_import
