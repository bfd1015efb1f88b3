#include "pipeline/picture/aseprite/aseprite_painter.hpp"

#include <algorithm>
#include <tuple>

#include "core/byte_reader.hpp"
#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/aseprite/codes.hpp"
#include "pipeline/picture/pixels/changed_area.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"

namespace asset {
namespace {

Error grid_fault(const StoredGrid& grid) {
  return {codes::import_damaged,
          {.byte_offset = grid.offset},
          concat("the ", grid.data.size(), " bytes of a cel or tileset do not give its ", grid.size,
                 " values")};
}

std::size_t length_of(const StoredGrid& grid) {
  return static_cast<std::size_t>(grid.size.area() * grid.bytes_per_value);
}

Result<void> check_grid(const StoredGrid& grid) {
  if (grid.size.area() == 0) return {};
  const bool may_hold = grid.compressed ? can_inflate_to(grid.data.size(), length_of(grid))
                                        : grid.data.size() >= length_of(grid);
  if (!may_hold) return grid_fault(grid);
  ASSET_CHECK(checked_image_size(grid.size.width, grid.size.height));
  return {};
}

Result<Bytes> unpack_grid(const StoredGrid& grid) {
  ASSET_CHECK(check_grid(grid));
  Bytes values(length_of(grid));
  if (!grid.compressed || values.empty()) {
    std::copy_n(grid.data.begin(), values.size(), values.begin());
  } else if (!inflate_zlib(grid.data, values)) {
    return grid_fault(grid);
  }
  return values;
}

// Stored pixels of any colour mode as RGBA.
struct StoredPixels {
  std::span<const std::byte> bytes;
  int bytes_per_value;
  const AsepritePalette& palette;
  int transparent_index;  ///< Negative if there is none.

  Rgba operator[](std::int64_t position) const {
    const std::byte* stored = bytes.data() + position * bytes_per_value;
    const auto at = [&](int i) { return std::to_integer<std::uint8_t>(stored[i]); };
    if (bytes_per_value == 4) return {at(0), at(1), at(2), at(3)};
    if (bytes_per_value == 2) return {at(0), at(0), at(0), at(1)};
    return at(0) == transparent_index ? Rgba{} : palette[at(0)];
  }
};

// `at` is in pixels from the corner of the tilemap.
Rgba tilemap_pixel(const AsepriteCel& cel, std::span<const std::byte> values,
                   const AsepriteTileset& tileset, const StoredPixels& tiles, Point at) {
  const auto [width, height] = tileset.tile_size;
  const std::int64_t cell = std::int64_t{at.y / height} * cel.grid.size.width + at.x / width;
  ByteReader stored(values, cell * cel.grid.bytes_per_value);
  const std::uint32_t value = cel.grid.bytes_per_value == 4   ? stored.little<std::uint32_t>()
                              : cel.grid.bytes_per_value == 2 ? stored.little<std::uint16_t>()
                                                              : stored.little<std::uint8_t>();
  const TileBits& bits = *cel.tile_bits;
  const std::int64_t id = value & bits.id;
  if (id >= tileset.count || (id == 0 && tileset.first_is_empty)) return {};
  std::int32_t u = (value & bits.flip_x) != 0 ? width - 1 - at.x % width : at.x % width;
  std::int32_t v = (value & bits.flip_y) != 0 ? height - 1 - at.y % height : at.y % height;
  if ((value & bits.flip_diagonal) != 0) std::swap(u, v);
  return u < width && v < height ? tiles[(id * height + v) * width + u] : Rgba{};
}

// Aseprite has no hue in a grey document, and there draws addition as exclusion.
AsepriteBlend blend_in_grey(AsepriteBlend mode) {
  if (mode >= AsepriteBlend::hue && mode <= AsepriteBlend::luminosity) return AsepriteBlend::normal;
  return mode == AsepriteBlend::addition ? AsepriteBlend::exclusion : mode;
}

}  // namespace

// A cel, or a group that is drawn by itself first.
struct AsepritePainter::Node {
  std::size_t layer = 0;
  int z = 0;
  int opacity = 255;
  Rect area{};
  std::vector<Node> children{};

  /// The pixels that are decoded or blended for all its children.
  [[nodiscard]] std::int64_t work(const AsepriteFrame& frame) const {
    std::int64_t pixels = 0;
    for (const Node& each : children) {
      const Size stored = each.children.empty() ? frame.cels.at(each.layer).grid.size : Size{};
      pixels += std::max(stored.area(), each.area.size().area()) + each.work(frame);
    }
    return pixels;
  }
};

Result<AsepritePainter::Node> AsepritePainter::plan(const AsepriteFrame& frame,
                                                    std::span<const std::size_t> layers) const {
  Node all;
  for (const auto& [index, cel] : frame.cels) {
    if (!std::binary_search(layers.begin(), layers.end(), index)) continue;
    ASSET_TRY(const Rect area, area_of(cel, document_.layers[index]));
    if (area.empty()) continue;
    std::vector<std::size_t> groups;
    for (auto group = document_.layers[index].parent; group && document_.groups_are_composed;
         group = document_.layers[*group].parent)
      groups.push_back(*group);
    Node* parent = &all;
    for (all.area = bounding_rect(all.area, area); !groups.empty(); groups.pop_back()) {
      if (parent->children.empty() || parent->children.back().layer != groups.back())
        parent->children.push_back({groups.back()});
      parent = &parent->children.back();
      parent->area = bounding_rect(parent->area, area);
    }
    parent->children.push_back({index, cel.z, cel.opacity, area});
  }
  return all;
}

Result<std::int64_t> AsepritePainter::measure(const AsepriteFrame& frame,
                                              std::span<const std::size_t> layers) {
  constexpr std::int64_t max_cel_pixels = std::int64_t{1} << 34;
  ASSET_TRY(const Node all, plan(frame, layers));
  decoded_pixels_ += all.work(frame);
  if (decoded_pixels_ <= max_cel_pixels) return all.area.size().area();
  return Error(codes::over_limit, {},
               concat("the cels exceed the limit of ", max_cel_pixels, " pixels in all"));
}

Result<PaintedCels> AsepritePainter::paint(const AsepriteFrame& frame,
                                           std::span<const std::size_t> layers) {
  ASSET_TRY(Node all, plan(frame, layers));
  PaintedCels painted{all.area.origin(), Image(all.area.size())};
  ASSET_CHECK(paint_nodes(all.children, frame, all.area, painted.pixels));
  return painted;
}

Result<Rect> AsepritePainter::area_of(const AsepriteCel& cel, const AsepriteLayer& layer) const {
  ASSET_CHECK(check_grid(cel.grid));
  Size unit{1, 1};
  if (cel.tile_bits) {
    const auto tileset = document_.tilesets.find(layer.tileset);
    if (tileset == document_.tilesets.end() || !tileset->second.grid) {
      return Error(
          codes::import_damaged, {.byte_offset = cel.grid.offset},
          concat("the tiles of the layer ", in_quotes(layer.path), " are not in this file"),
          "embed its tileset, or exclude the layer");
    }
    ASSET_CHECK(check_grid(*tileset->second.grid));
    unit = tileset->second.tile_size;
  }
  const auto length = [](std::int64_t count, std::int64_t each) {
    return static_cast<std::int32_t>(std::min<std::int64_t>(count * each, limits::image_side));
  };
  return intersection(rect_at(cel.position, {length(cel.grid.size.width, unit.width),
                                             length(cel.grid.size.height, unit.height)}),
                      rect_at({}, document_.size));
}

Result<void> AsepritePainter::paint_nodes(std::vector<Node>& nodes, const AsepriteFrame& frame,
                                          const Rect& area, Image& target) {
  // A z-index moves a cel by that many layers: its siblings if groups are composed, else all
  // layers and groups. Nothing moves the Background or goes behind it.
  std::ranges::sort(nodes, {}, [&](const Node& node) {
    const AsepriteLayer& layer = document_.layers[node.layer];
    const std::size_t order = document_.groups_are_composed ? layer.sibling_index : node.layer;
    return std::tuple(!layer.background, static_cast<std::int64_t>(order) + node.z, node.z);
  });
  for (Node& node : nodes) {
    const AsepriteLayer& layer = document_.layers[node.layer];
    Image pixels;
    if (node.children.empty()) {
      ASSET_TRY(pixels, cel_pixels(frame, node.layer, node.area));
    } else {
      pixels = Image(node.area.size());
      ASSET_CHECK(paint_nodes(node.children, frame, node.area, pixels));
    }
    const AsepriteBlend mode =
        document_.bytes_per_pixel == 2 ? blend_in_grey(layer.blend) : layer.blend;
    for (std::int32_t y = 0; y < pixels.height(); ++y) {
      blend_row(target.row(node.area.y - area.y + y).subspan(node.area.x - area.x, pixels.width()),
                pixels.row(y), mode, times_fraction(node.opacity, layer.opacity));
    }
  }
  return {};
}

Result<Image> AsepritePainter::cel_pixels(const AsepriteFrame& frame, std::size_t layer,
                                          const Rect& area) {
  const AsepriteCel& cel = frame.cels.at(layer);
  ASSET_TRY(const Bytes values, unpack_grid(cel.grid));
  StoredPixels stored{values, document_.bytes_per_pixel, *frame.palette,
                      document_.layers[layer].background ? -1 : document_.transparent_index};
  const AsepriteTileset* tileset = nullptr;
  if (cel.tile_bits) {
    const std::uint32_t id = document_.layers[layer].tileset;
    tileset = &document_.tilesets.at(id);
    if (!tiles_.contains(id)) {
      ASSET_TRY(tiles_[id], unpack_grid(*tileset->grid));
    }
    stored.bytes = tiles_[id];
  }
  Image pixels(area.size());
  for (std::int32_t y = 0; y < area.height; ++y) {
    Point at{area.x - cel.position.x, area.y - cel.position.y + y};
    for (Rgba& pixel : pixels.row(y)) {
      pixel = tileset != nullptr ? tilemap_pixel(cel, values, *tileset, stored, at)
                                 : stored[std::int64_t{at.y} * cel.grid.size.width + at.x];
      ++at.x;
    }
  }
  return pixels;
}

Result<Image> decode_aseprite(std::span<const std::byte> bytes) {
  ASSET_TRY(const AsepriteDocument document, parse_aseprite(bytes));
  ASSET_CHECK(check_canvas(document.size, bytes.size()));
  std::vector<bool> visible;
  std::vector<std::size_t> drawn;
  for (const AsepriteLayer& layer : document.layers) {
    visible.push_back(layer.visible && !layer.reference &&
                      (!layer.parent || visible[*layer.parent]));
    if (visible.back() && layer.kind != AsepriteLayer::Kind::group)
      drawn.push_back(visible.size() - 1);
  }
  AsepritePainter painter(document);
  ASSET_CHECK(painter.measure(document.frames.front(), drawn));
  ASSET_TRY(const PaintedCels cels, painter.paint(document.frames.front(), drawn));
  Image canvas(document.size);
  copy_pixels(cels.pixels, cels.pixels.bounds(), canvas, cels.offset);
  return canvas;
}

}  // namespace asset
