#include <algorithm>
#include <asset/infinity/area_drawer.hpp>
#include <utility>

#include "core/try.hpp"
#include "image/image_ops.hpp"

namespace asset::infinity {
namespace {

/// A tile with a border for bilinear filtering, from its page or else from its own edge.
Image tile_with_rim(const Tileset& tileset, std::uint32_t tile) {
  const std::int32_t side = tileset.tile_px();
  const Tis& tis = tileset.tis();
  if (tis.kind == TisKind::palette || tis.records[tile].page == TileRecord::black)
    return crop_clamped(tileset.tile(tile), {-1, -1, side + 2, side + 2});
  const TileRecord& at = tis.records[tile];
  const Pvrz& page = tileset.pages()[at.page];
  const Rect wanted{at.u - 1, at.v - 1, side + 2, side + 2};
  const Rect present = intersection(wanted, rect_at({}, page.size));
  Image texels = decode_blocks(page, present);
  if (present == wanted) return texels;
  return crop_clamped(texels, rect_at({wanted.x - present.x, wanted.y - present.y}, wanted.size()));
}

/// How runs of consecutive tiles share textures. Whole pages would take hundreds of megabytes for
/// one row of an upscaled area.
class SheetGrid {
 public:
  explicit SheetGrid(const Tileset& tileset)
      : tileset_(tileset),
        step_(tileset.tile_px() + 2),
        columns_(std::min(8, 1024 / tileset.tile_px())) {}

  [[nodiscard]] std::uint32_t sheet_count() const {
    return sheet_of(tileset_.tile_count() - 1) + 1;
  }
  [[nodiscard]] std::uint32_t sheet_of(std::uint32_t tile) const {
    return tile / tiles_per_sheet();
  }
  [[nodiscard]] Point place_of(std::uint32_t tile) const {
    const auto slot = static_cast<std::int32_t>(tile % tiles_per_sheet());
    return {slot % columns_ * step_ + 1, slot / columns_ * step_ + 1};
  }

  /// Premultiplied.
  [[nodiscard]] Image decode(std::uint32_t sheet) const {
    const std::uint32_t first = sheet * tiles_per_sheet();
    const std::uint32_t end = std::min(first + tiles_per_sheet(), tileset_.tile_count());
    Image image({columns_ * step_, place_of(end - 1).y - 1 + step_});
    for (std::uint32_t tile = first; tile < end; ++tile) {
      const Image texels = tile_with_rim(tileset_, tile);
      const Point at = place_of(tile);
      copy_pixels(texels, texels.bounds(), image, {at.x - 1, at.y - 1});
    }
    premultiply(image.pixels());
    return image;
  }

 private:
  [[nodiscard]] std::uint32_t tiles_per_sheet() const { return columns_ * columns_; }

  const Tileset& tileset_;
  std::int32_t step_;
  std::int32_t columns_;
};

}  // namespace

/// One call of `draw`.
class AreaDrawer::Pass {
 public:
  Pass(AreaDrawer& drawer, DrawContext& context, const AreaView& view)
      : drawer_(drawer), area_(drawer.area_), context_(context), view_(view) {
    for (std::size_t k = 1; k < std::min(area_.tilesets.size(), mask_bits); ++k) {
      if (area_.tilesets[k] && !area_.wed.overlays[k].cells.empty()) liquids_ |= 1U << k;
    }
  }

  Result<void> draw_cells() {
    const Size size = area_.wed.base().size;
    const Rect map{0, 0, size.width * cell_px, size.height * cell_px};
    const Rect shown = intersection(map, view_.visible.value_or(map));
    if (shown.empty()) return {};
    for (cell_.y = shown.y / cell_px; cell_.y * cell_px < shown.bottom(); ++cell_.y) {
      for (cell_.x = shown.x / cell_px; cell_.x * cell_px < shown.right(); ++cell_.x)
        ASSET_CHECK(draw_cell(static_cast<std::size_t>(cell_.y) * size.width + cell_.x));
    }
    return {};
  }

 private:
  using Tile = std::optional<std::uint16_t>;
  static constexpr std::size_t mask_bits = 8;
  static constexpr std::uint8_t whole = 255;
  static constexpr std::uint8_t half = 128;

  [[nodiscard]] Tile primary_of(const WedCell& cell) const {
    if (cell.frames.empty()) return std::nullopt;
    return cell.tile_at(view_.time_us);
  }

  Result<void> draw_cell(std::size_t index) {
    const WedCell& cell = area_.wed.base().cells[index];
    const auto door = drawer_.door_of_cell_[index];
    const bool closed = door && drawer_.door_closed_[*door] && cell.secondary;
    const Tile ground = closed ? cell.secondary : primary_of(cell);
    if (!cell.has_liquid()) return draw_tile(0, ground, 1, whole);

    // In a door's cell, the secondary tile is the closed door.
    const Tile mask = door ? Tile() : cell.secondary;
    const LiquidStyle style = area_.liquid_style;
    if (style == LiquidStyle::bg2 && mask) {
      ASSET_CHECK(draw_tile(0, ground, 0, whole));
      ASSET_CHECK(draw_liquids(cell, 1, half));
      return draw_tile(0, mask, 2, whole);
    }
    if (style == LiquidStyle::ee && mask && !shows_liquid(cell)) return draw_dry(ground, mask);
    ASSET_CHECK(draw_liquids(cell, 0, whole));
    ASSET_CHECK(draw_tile(0, ground, 1, whole));
    if (style == LiquidStyle::ee) return draw_tile(0, mask, 2, half);
    // A cell without a secondary tile is open water.
    if (style == LiquidStyle::bg2 && !door) return draw_liquids(cell, 2, half);
    return {};
  }

  // Filtered, two tiles that fill each other's holes let the background through along the shore.
  Result<void> draw_dry(const Tile& land, const Tile& painted_liquid) {
    ASSET_CHECK(draw_tile(0, land, 0, whole, Sampling::nearest));
    ASSET_CHECK(draw_tile(0, painted_liquid, 0, whole, Sampling::nearest));
    ASSET_CHECK(draw_tile(0, land, 1, whole));
    return draw_tile(0, painted_liquid, 2, whole);
  }

  [[nodiscard]] bool shows_liquid(const WedCell& cell) const {
    return (cell.overlay_mask & liquids_) != 0;
  }

  Result<void> draw_liquids(const WedCell& cell, int level, std::uint8_t alpha) {
    for (std::size_t k = 1; k < mask_bits; ++k) {
      if (((cell.overlay_mask & liquids_) >> k & 1) == 0) continue;
      const WedOverlay& liquid = area_.wed.overlays[k];
      const auto [columns, rows] = liquid.size;
      const WedCell& repeated = liquid.cells[cell_.y % rows * columns + cell_.x % columns];
      ASSET_CHECK(draw_tile(k, primary_of(repeated), level, alpha));
    }
    return {};
  }

  Result<void> draw_tile(std::size_t overlay, const Tile& tile, int level, std::uint8_t alpha,
                         std::optional<Sampling> sampling = {}) {
    const Tileset& tileset = *area_.tilesets[overlay];
    if (!tile) return {};
    const Vec2 corner{static_cast<float>(cell_.x * cell_px), static_cast<float>(cell_.y * cell_px)};
    if (*tile >= tileset.tile_count()) {
      context_.set_color({0, 0, 0, alpha});
      context_.fill_rect({corner.x, corner.y, cell_px, cell_px}, view_.z + level);
      return {};
    }
    const SheetGrid grid(tileset);
    Layer& layer = drawer_.layers_[overlay];
    const std::uint32_t number = grid.sheet_of(*tile);
    Sheet& sheet = layer.sheets[number];
    if (sheet.texture.id == TextureId::none) {
      ASSET_TRY(sheet.texture, drawer_.backend_.create_texture(grid.decode(number)));
    }
    sheet.seen = true;

    const std::int32_t span = std::clamp(layer.look.scale * cell_px, cell_px, tileset.tile_px());
    const float shrink = float{cell_px} / static_cast<float>(span);
    context_.set_color({255, 255, 255, alpha});
    context_.set_sampling(sampling.value_or(layer.look.sampling));
    context_.draw_transformed({sheet.texture, rect_at(grid.place_of(*tile), {span, span})},
                              {{shrink, 0}, {0, shrink}, corner}, view_.z + level);
    return {};
  }

  AreaDrawer& drawer_;
  const Area& area_;
  DrawContext& context_;
  const AreaView& view_;
  unsigned liquids_ = 0;  // Bit k is set when overlay k can be drawn.
  Point cell_;
};

AreaDrawer::~AreaDrawer() {
  for (const Layer& layer : layers_) {
    for (const Sheet& sheet : layer.sheets) backend_.destroy_texture(sheet.texture.id);
  }
}

void AreaDrawer::load(Area area, LogSink* log) {
  release_unseen();  // The first call marks all as unseen, and the second destroys them.
  release_unseen();
  cache_.clear();
  area_ = std::move(area);
  layers_.assign(area_.tilesets.size(), {});
  for (std::size_t k = 0; k < layers_.size(); ++k) {
    const std::optional<Tileset>& tileset = area_.tilesets[k];
    if (!tileset) continue;
    const bool paged = tileset->tis().kind == TisKind::pvrz;
    layers_[k].sheets.resize(SheetGrid(*tileset).sheet_count());
    cache_.set(tileset->name(),
               {tileset->tis().tile_size.scale(), paged ? Sampling::bilinear : Sampling::nearest},
               log);
  }
  if (!layers_.empty()) door_of_cell_ = area_.wed.door_of_cells();
  door_closed_.assign(area_.wed.doors.size(), false);
}

Result<void> AreaDrawer::draw(DrawContext& context, const AreaView& view) {
  if (layers_.empty()) return {};
  for (std::size_t k = 0; k < layers_.size(); ++k) {
    if (area_.tilesets[k]) layers_[k].look = cache_.look_of(area_.tilesets[k]->name());
  }
  context.push();
  Result<void> drawn = Pass(*this, context, view).draw_cells();
  context.pop();
  return drawn;
}

void AreaDrawer::release_unseen() noexcept {
  for (Layer& layer : layers_) {
    for (Sheet& sheet : layer.sheets) {
      if (!std::exchange(sheet.seen, false))
        backend_.destroy_texture(std::exchange(sheet.texture, {}).id);
    }
  }
}

}  // namespace asset::infinity
