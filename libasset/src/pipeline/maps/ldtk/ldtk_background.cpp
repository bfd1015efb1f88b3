#include <cmath>

#include "core/text.hpp"
#include "iso/grid.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/ldtk/ldtk_project.hpp"

namespace asset::ldtk {
namespace {

// An image layer would repeat over the neighbouring levels too. So the copies are objects, each of
// several repeats if the image is small.
std::vector<MapObject> repeat_background(Level& level, JsonValue entry, const SourceFrame& frame) {
  constexpr std::int32_t min_block_px = 256;
  constexpr std::int64_t max_blocks = 1 << 16;
  const Size image = frame.rect.size();
  const Size whole = level.size_px;
  // One copy lies at the pivot.
  const auto phase_of = [&](const char* key, std::int32_t side, std::int32_t level_side) {
    const auto start =
        std::lround(fraction_of(entry[key], 0.5F) * static_cast<float>(level_side - side));
    return static_cast<std::int32_t>((side - start % side) % side);
  };
  const Point phase{phase_of("bgPivotX", image.width, whole.width),
                    phase_of("bgPivotY", image.height, whole.height)};
  const Size block{(min_block_px + image.width - 1) / image.width * image.width,
                   (min_block_px + image.height - 1) / image.height * image.height};
  const Rect blocks{0, 0, (whole.width + block.width - 1) / block.width,
                    (whole.height + block.height - 1) / block.height};
  if (blocks.size().area() > max_blocks) {
    entry.report(codes::over_limit,
                 concat("a level of ", whole, " px is too large to repeat its background"));
    return {};
  }
  const SharedPicture picture = repeat_frame(frame, block, {}, phase);
  const std::string sheet = concat(frame.name, '@', phase.x, ',', phase.y);
  std::vector<MapObject> copies;
  for_each_cell(blocks, [&](Point index) {
    const Rect covered = intersection(
        rect_at({index.x * block.width, index.y * block.height}, block), rect_at({}, whole));
    const Rect part = rect_at({}, covered.size());
    MapObject& object = copies.emplace_back();
    object.shape = ObjectShape::tile;
    object.position = level.to_cells(to_vec2({covered.x, covered.y}));
    object.size = to_vec2(part.size());
    object.tile = level.tiles.use_frame({frame_name(sheet, part), picture, part});
  });
  return copies;
}

// The pixel of a frame's row or column that goes at `at`.
std::int32_t repeated_index(std::int32_t at, std::int32_t length, std::int32_t source_length,
                            std::int32_t lead, std::int32_t trail, std::int32_t phase) {
  lead = std::clamp(lead, 0, source_length - 1);
  trail = std::clamp(trail, 0, source_length - 1 - lead);
  if (at >= length - trail) return source_length - (length - at);
  if (at < lead) return at;
  return lead + (at - lead + phase) % (source_length - lead - trail);
}

}  // namespace

SharedPicture repeat_frame(const SourceFrame& frame, Size size, const Insets& borders,
                           Point phase) {
  const Image& sheet = frame.picture->pixels;
  const Rect& rect = frame.rect;
  Image pixels(size);
  Rgba* next = pixels.pixels().data();
  for_each_cell(pixels.bounds(), [&](Point at) {
    const Point from{
        rect.x + repeated_index(at.x, size.width, rect.width, borders.left, borders.right, phase.x),
        rect.y +
            repeated_index(at.y, size.height, rect.height, borders.top, borders.bottom, phase.y)};
    *next++ = holds(sheet.bounds(), from) ? sheet.pixels()[index_in(sheet.bounds(), from)] : Rgba{};
  });
  return std::make_shared<SourcePicture>(SourcePicture{std::move(pixels), frame.picture->file});
}

void add_background(Level& level, JsonValue entry) {
  const std::string file = text_of(entry["bgRelPath"]);
  if (file.empty()) return;
  const SharedPicture picture =
      level.project.tilesets.image(file, entry["bgRelPath"].place(), Severity::error);
  if (!picture) return;
  const Rect all = picture->pixels.bounds();
  const JsonValue placement = unless_null(entry["__bgPos"]);
  const Vec2 page = to_vec2(level.size_px);
  const auto [x, y, width, height] = placement["cropRect"].tuple<float, 4>(0, max_px).value_or(
      std::array{0.0F, 0.0F, page.x, page.y});
  const auto [scale_x, scale_y] =
      placement["scale"].tuple<float, 2>(1.0F / max_px, max_px).value_or(std::array{1.0F, 1.0F});
  const auto whole = [](float value) { return static_cast<std::int32_t>(std::lround(value)); };
  const Rect crop =
      intersection({std::min(whole(x), all.width - 1), std::min(whole(y), all.height - 1),
                    std::max(1, whole(width)), std::max(1, whole(height))},
                   all);
  const std::string name = "images/" + to_utf8(path_from_utf8(picture->file).stem());
  SourceFrame frame{crop == all ? name : frame_name(name, crop), picture, crop};

  MapLayer layer{.name = "__background"};
  if (text_of(entry["bgPos"]) == "Repeat") {
    layer.kind = LayerKind::objects;
    layer.objects = repeat_background(level, entry, frame);
  } else {
    const Point corner = point_of(placement["topLeftPx"]).value_or(Point{});
    layer.kind = LayerKind::image;
    layer.offset = to_vec2({corner.x, corner.y});
    layer.image = level.tiles.use_frame(std::move(frame));
    if (placement) {
      level.tiles.at(layer.image).size = {std::max(1.0F, std::round(width * scale_x)),
                                          std::max(1.0F, std::round(height * scale_y))};
    }
  }
  level.add_layer(std::move(layer), entry);
}

}  // namespace asset::ldtk
