#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/import_map.hpp"
#include "pipeline/maps/import/tiled_data.hpp"
#include "pipeline/maps/import/tiled_objects.hpp"
#include "pipeline/maps/import/tiled_properties.hpp"

namespace asset {
namespace {

// What layers inherit from their group. The colour stays exact until it reaches a layer.
struct Inherited {
  MapLayer layer;
  NamedValues values{};
  std::array<double, 4> color{1, 1, 1, 1};
};

Inherited inherit(XmlValue element, Inherited own, TiledValues& values) {
  MapLayer& layer = own.layer;
  layer.name = element.text("name");
  layer.class_name = tiled_class(element);
  own.values = overridden(own.values, values.with_defaults(element, "layer"));
  layer.properties = values.to_properties(own.values, element);
  layer.visible = element.boolean("visible").value_or(true) && layer.visible;
  layer.offset =
      layer.offset + Vec2{tiled_number(element, "offsetx"), tiled_number(element, "offsety")};
  layer.parallax = {layer.parallax.x * tiled_number(element, "parallaxx", 1),
                    layer.parallax.y * tiled_number(element, "parallaxy", 1)};
  const Rgba tint = tiled_color(element, "tintcolor").value_or(Rgba{255, 255, 255, 255});
  own.color = {own.color[0] * tint.r / 255, own.color[1] * tint.g / 255,
               own.color[2] * tint.b / 255,
               own.color[3] * tint.a / 255 * element.number("opacity", 0, 1).value_or(1)};
  const auto level = [&](int i) {
    return static_cast<std::uint8_t>(std::lround(255 * own.color[i]));
  };
  layer.color = {level(0), level(1), level(2), level(3)};
  return own;
}

std::string path_of(const MapLayer& layer) {
  return concat(layer.group, layer.group.empty() ? "" : "/", layer.name);
}

BlendMode stated_blend_mode(XmlValue layer, LogSink& log) {
  const std::size_t index = layer.choice("mode", blend_mode_names).value_or(0);
  if (static_cast<BlendMode>(index) > BlendMode::exclusion) {
    log.warning(codes::blend_mode_not_drawn, layer.place(),
                concat("the layer ", in_quotes(layer.text("name")), " keeps its blend mode ",
                       blend_mode_names[index], ", but the runtime draws it as normal"));
  }
  return static_cast<BlendMode>(index);
}

class TiledMapReader {
 public:
  TiledMapReader(const TiledGrid& grid, TiledValues& values, Job& job)
      : grid_(grid),
        values_(values),
        job_(job),
        tilesets_(map_, grid.stated_tile(), values, job),
        objects_(grid_, tilesets_, values, job) {}

  Result<SourceMap> read(XmlValue root) {
    MapInfo& info = map_.info;
    info.projection = grid_.projection();
    info.editor_grid = grid_.editor_grid();
    if (info.projection.orientation == Orientation::orthogonal) {
      info.render_order =
          static_cast<RenderOrder>(root.choice("renderorder", render_order_names).value_or(0));
    }
    info.parallax_origin = grid_.picture_origin() + Vec2{tiled_number(root, "parallaxoriginx"),
                                                         tiled_number(root, "parallaxoriginy")};
    info.background = tiled_color(root, "backgroundcolor").value_or(Rgba{});
    info.class_name = tiled_class(root);
    info.properties = values_.to_properties(values_.with_defaults(root, "map"), root);
    for (const XmlValue tileset : root.children("tileset")) tilesets_.add(tileset);
    read_group(root, {});
    info.project_properties = values_.to_properties(values_.of_project(), root);
    ASSET_CHECK(lay_out_cells());
    // Last, so that their ids are not taken for those of a tileset.
    for (auto& [layer, picture] : images_)
      map_.layers[layer].layer.image = add_image_tile(map_, std::move(picture));
    tilesets_.warn_of_unused_failures();
    return std::move(map_);
  }

 private:
  struct PendingCells {
    std::optional<std::size_t> layer;  // None for a layer of heights.
    std::string name;
    std::vector<TiledBlock> blocks;
  };

  void read_group(XmlValue group, const Inherited& inherited) {
    for (const XmlValue element : group.children()) {
      const std::string_view kind = element.name();
      if (kind != "group" && kind != "layer" && kind != "objectgroup" && kind != "imagelayer")
        continue;
      Inherited own = inherit(element, inherited, values_);
      if (kind == "group") {
        own.layer.group = path_of(own.layer);
        keep_data_of(own.layer.group, own.layer);
        read_group(element, own);
      } else {
        offsets_.push_back(own.layer.offset);
        read_layer(element, std::move(own.layer));
      }
    }
  }

  void keep_data_of(const std::string& path, const MapLayer& layer) {
    add_if_it_has_data(map_.info.groups, {path, layer.class_name, layer.properties});
  }

  void read_layer(XmlValue element, MapLayer layer) {
    if (element.name() == "layer") {
      const bool is_heights = equal_in_any_case(trim(layer.name), "height");
      pending_.push_back({is_heights ? std::nullopt : std::optional(map_.layers.size()), layer.name,
                          read_tiled_blocks(element, grid_.size(), cells_left_)});
      if (is_heights) return keep_data_of(path_of(layer), layer);
    } else if (element.name() == "objectgroup") {
      layer.kind = LayerKind::objects;
      layer.objects = objects_.read_layer(element);
    } else {
      read_image_layer(element, layer);
    }
    layer.blend = stated_blend_mode(element, job_.log);
    SourceLayer source{std::move(layer), element.place()};
    const Properties& properties = source.layer.properties;
    source.stated_depth_layer = stated_depth_layer(properties, source.place, job_.log);
    if (source.layer.kind == LayerKind::tiles)
      source.height = stated_height(properties, source.place, job_.log);
    map_.layers.push_back(std::move(source));
  }

  void read_image_layer(XmlValue element, MapLayer& layer) {
    layer.kind = LayerKind::image;
    layer.offset = layer.offset + grid_.picture_origin();
    if (!element.has("offsetx"))  // Before version 0.15.
      layer.offset = layer.offset + Vec2{tiled_number(element, "x"), tiled_number(element, "y")};
    layer.repeat_x = element.boolean("repeatx").value_or(false);
    layer.repeat_y = element.boolean("repeaty").value_or(false);
    const XmlValue image = element.child("image");
    if (image.text("source").empty() && !image.child("data")) return;
    const auto picture = tilesets_.picture_of(image);
    if (picture) images_.emplace_back(map_.layers.size(), *picture);
    if (!picture) picture.error().write_to(job_.log);
  }

  [[nodiscard]] CellLayout choose_layout() const {
    ChunkMap<std::size_t> used;
    for (const PendingCells& pending : pending_) {
      for (const TiledBlock& block : pending.blocks) {
        if (CellLayout::is_dense_enough(map_.grid, block.cells.size().area())) return {};
        for_each_cell(block.cells, [&](Point tiled) {
          used.get_or_add(CellLayout::block_of(map_.grid, grid_.cell(tiled)));
        });
      }
    }
    return {map_.grid, std::move(used)};
  }

  Result<void> lay_out_cells() {
    Rect extent = rect_at({}, grid_.size());
    map_.grid = grid_.cells(extent);
    for (const PendingCells& pending : pending_) {
      for (const TiledBlock& block : pending.blocks) {
        extent = united(extent, block.cells);
        map_.grid = united(map_.grid, grid_.cells(block.cells));
      }
    }
    if (extent.empty()) map_.grid = extent = {0, 0, 1, 1};
    map_.editor_origin = grid_.picture_origin();
    map_.editor_bounds = map_.info.page = grid_.page(extent);
    for (const Vec2 offset : offsets_)
      map_.info.page = united(map_.info.page, moved(grid_.page(extent), offset));
    map_.layout = choose_layout();
    ASSET_CHECK(check_cell_count(map_.layout.stored_size(map_.grid), pending_.size()));

    for (PendingCells& pending : pending_) {
      const auto count = static_cast<std::size_t>(map_.layout.stored_size(map_.grid).area());
      if (pending.layer) map_.layers[*pending.layer].cells.resize(count);
      if (!pending.layer) map_.heights.resize(count);
      for (const TiledBlock& block : std::exchange(pending.blocks, {})) store(pending, block);
    }
    return {};
  }

  void store(const PendingCells& pending, const TiledBlock& block) {
    Point at;
    const std::function<std::string()> user = [&] {
      return concat("cell (", at.x, ", ", at.y, ") of the layer ", in_quotes(pending.name));
    };
    for_each_cell(block.cells, [&](Point tiled) {
      at = tiled;
      const MapCell content = grid_.content(block.tiles[index_in(block.cells, tiled)]);
      if (content.tile == 0) return;
      const std::size_t index = map_.layout.index_of(map_.grid, grid_.cell(tiled)).value_or(0);
      if (!pending.layer) {
        const std::int64_t steps = tilesets_.local_id(content.tile, block.place, user).value_or(0);
        map_.heights[index] = static_cast<std::int16_t>(
            std::min<std::int64_t>(map_.heights[index] + steps, INT16_MAX));
      } else if (tilesets_.use(content.tile, block.place, user) != nullptr) {
        map_.layers[*pending.layer].cells[index] = pack_tile(content.tile, content.flips);
      }
    });
  }

  TiledGrid grid_;
  TiledValues& values_;
  Job& job_;
  SourceMap map_;
  TiledTilesets tilesets_;
  TiledObjects objects_;
  std::vector<PendingCells> pending_;
  std::vector<std::pair<std::size_t, std::shared_ptr<const SourcePicture>>> images_;
  std::vector<Vec2> offsets_;
  std::int64_t cells_left_ = limits::map_cells;
};

}  // namespace

Result<SourceMap> import_tiled_map(const std::filesystem::path& path,
                                   std::span<const std::byte> bytes, Job& job) {
  ASSET_TRY(const TiledFile file, parse_tiled_file(path, bytes, "map"));
  const XmlValue root = file.value(job.log);
  ASSET_TRY(const TiledGrid grid, TiledGrid::of(root));
  TiledValues values(path, job);
  Result<SourceMap> map = TiledMapReader(grid, values, job).read(root);
  if (map && values.has_file_property()) map->source_folder = whole_path(path).parent_path();
  return map;
}

}  // namespace asset
