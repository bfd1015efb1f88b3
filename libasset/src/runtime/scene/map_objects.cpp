#include "scene/map_objects.hpp"

#include <cmath>
#include <map>

#include "core/merge_sort.hpp"
#include "iso/grid.hpp"
#include "scene/map_geometry.hpp"

namespace asset {
namespace {

// Keeps a strip's footprint inside its own cell.
constexpr float strip_radius = 0.5F - 1.0F / 64;
// Art seldom fills its footprint to the pixel.
constexpr float footprint_snap = 0.125F;

struct PlacedObject {
  Transform level;  // At height 0, and without the layer's offset.
  std::optional<Footprint> footprint;
  std::int32_t height = 0;
  Transform placement{};
};

PlacedObject stand_object(const LayerPass& pass, const MapObject& object, const MapTile& tile) {
  const Projection& projection = pass.map.info.projection;
  const Transform level =
      place_object(object, tile, projection.to_screen(object.position), projection);
  PlacedObject placed{level,
                      Footprint::under(tile, object.footprint, level, projection, footprint_snap)};
  if (const DepthTable* ground = pass.ground(); ground != nullptr && placed.footprint) {
    placed.height = -max_height;
    for_each_cell(rect_at({}, placed.footprint->cells), [&](Point cell) {
      const Vec2 center = placed.footprint->back_corner + cell_center(cell);
      placed.height = std::max(placed.height, ground->height_under(center, 0));
    });
  } else if (ground != nullptr) {
    placed.height = projection.height_under(*ground, object.position, Actor::default_radius);
  }
  const Vec2 feet = projection.to_screen(object.position, static_cast<float>(placed.height));
  placed.placement = place_object(object, tile, feet + pass.layer().offset, projection);
  return placed;
}

}  // namespace

ObjectLayerDrawer::ObjectLayerDrawer(const MapData& map, const MapLayer& layer) {
  std::map<std::pair<std::int32_t, std::int32_t>, Chunk> by_place;
  for (std::uint32_t i = 0; i < layer.objects.size(); ++i) {
    const MapObject& object = layer.objects[i];
    const MapTile* tile = tile_by_id(map.tiles, object.tile);
    if (tile == nullptr) continue;
    const Point at = chunk_of(cell_of(object.position), map.info.chunk_tiles);
    const Vec2 feet = map.info.projection.to_screen(object.position) + layer.offset;
    Chunk& chunk = by_place[{at.y, at.x}];
    chunk.covers =
        united(chunk.covers,
               bounds_under(place_object(object, *tile, feet, map.info.projection), tile->visible));
    chunk.objects.push_back(i);
  }
  for (auto& [place, chunk] : by_place) chunks_.push_back(std::move(chunk));
}

void ObjectLayerDrawer::gather(const LayerPass& pass, std::vector<Actor>& actors) {
  // With a margin, since an object just out of view can still move another in the order.
  const Vec2 tile = to_vec2(pass.map.info.projection.tile);
  const DepthTable* ground = pass.ground();
  const auto lowest = static_cast<float>(ground != nullptr ? ground->lowest_bound() : 0);
  const auto highest = static_cast<float>(ground != nullptr ? ground->highest_bound() : 0);
  const RectF view{pass.visible.x - 2 * tile.x, pass.visible.y + (lowest / 2 - 4) * tile.y,
                   pass.visible.width + 4 * tile.x,
                   pass.visible.height + ((highest - lowest) / 2 + 8) * tile.y};
  shown_.clear();
  for (const Chunk& chunk : chunks_) {
    if (overlap(chunk.covers, view))
      shown_.insert(shown_.end(), chunk.objects.begin(), chunk.objects.end());
  }
  merge_sort(shown_, std::less());
  pieces_.clear();
  first_actor_ = actors.size();
  for (const std::uint32_t index : shown_) {
    const MapObject& object = pass.layer().objects[index];
    if (object.visible) add_pieces(pass, object, actors);
  }
  actor_count_ = actors.size() - first_actor_;
}

void ObjectLayerDrawer::restore_order(std::span<Actor> actors) {
  const std::span own = actors.subspan(first_actor_, actor_count_);
  max_z_so_far_.clear();
  for (std::size_t i = 0; i < own.size(); ++i) {
    for (std::size_t j = i; j-- > 0 && max_z_so_far_[j] > own[i].z;) {
      if (own[j].z > own[i].z && overlap(own[j].covers, own[i].covers)) own[i].z = own[j].z;
    }
    max_z_so_far_.push_back(i == 0 ? own[i].z : std::max(own[i].z, max_z_so_far_.back()));
  }
}

void ObjectLayerDrawer::add_pieces(const LayerPass& pass, const MapObject& object,
                                   std::vector<Actor>& actors) {
  const MapArt::Entry& art = pass.art.of(object.tile);
  const MapTile& tile = pass.map.tiles[art.tile];
  const PlacedObject placed = stand_object(pass, object, tile);
  const TileFrame& frame = art.frame_at(pass.time_us);
  const RectF covers = bounds_under(placed.placement, tile.visible);
  const auto add = [&](const TileFrame& part, const RectF& part_covers, Vec2 at, float radius) {
    if (overlap(part_covers, pass.visible)) {
      pieces_.push_back({part, placed.placement, object.opacity,
                         pass.alone ? std::nullopt : std::optional(actors.size())});
    }
    if (!pass.alone)
      actors.push_back({at, radius, placed.height, pass.layer().depth_layer, {}, part_covers});
  };
  if (pass.alone || !placed.footprint)
    return add(frame, covers, object.position, Actor::default_radius);
  const float shift = placed.placement.origin.x - placed.level.origin.x;
  placed.footprint->for_each_strip(pass.map.info.projection, [&](Vec2 at, float left, float right) {
    const float from = std::max(covers.x, std::round(left + shift));
    const float to = std::min(covers.x + covers.width, std::round(right + shift));
    if (from < to) {
      add(between_columns(frame, placed.level, left, right),
          {from, covers.y, to - from, covers.height}, at, strip_radius);
    }
  });
}

void ObjectLayerDrawer::draw(DrawContext& context, const LayerPass& pass,
                             std::span<const Actor> actors, Rgba color) const {
  for (const Piece& piece : pieces_) {
    const auto alpha = std::lround(piece.opacity * static_cast<float>(color.a));
    context.set_color({color.r, color.g, color.b, static_cast<std::uint8_t>(alpha)});
    draw_frame(context, piece.frame, piece.placement,
               piece.actor ? actors[*piece.actor].z : depth_layer_z(pass.layer().depth_layer));
  }
}

RectF ObjectLayerDrawer::bounds(const LayerPass& pass) {
  RectF bounds;
  for (const MapObject& object : pass.layer().objects) {
    const MapTile* tile = tile_by_id(pass.map.tiles, object.tile);
    if (tile == nullptr || !object.visible) continue;
    bounds =
        united(bounds, bounds_under(stand_object(pass, object, *tile).placement, tile->visible));
  }
  return bounds;
}

}  // namespace asset
