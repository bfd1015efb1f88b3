#pragma once

// The parts of a baked map. docs/map-format.md describes each field.

#include <asset/core/color.hpp>
#include <asset/iso/projection.hpp>
#include <asset/iso/properties.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace asset {

/// The picture is transposed first, and then mirrored. On a hexagonal map it is mirrored first, and
/// then turned clockwise: by 60 degrees for `transposed`, and by 120 for `turned_120`.
struct TileFlips {
  bool x : 1 = false;
  bool y : 1 = false;
  bool transposed : 1 = false;
  bool turned_120 : 1 = false;
  friend constexpr bool operator==(TileFlips, TileFlips) = default;
};

struct MapCell {
  std::uint32_t tile = 0;  ///< The tile's id in the map editor; 0 means empty.
  TileFlips flips{};
  std::int16_t height_offset = 0;  ///< Added to the height in the layer's depth table.
  friend constexpr bool operator==(MapCell, MapCell) = default;
};

enum class ObjectShape : std::uint8_t {
  rectangle,
  ellipse,
  capsule,
  point,
  polygon,
  polyline,
  text,
  tile
};

/// An object of a layer, in world units; or a tile's collision shape, in pixels of the tile's
/// image.
struct MapObject {
  std::uint32_t id = 0;
  std::string name;
  std::string class_name;
  ObjectShape shape = ObjectShape::rectangle;
  Vec2 position;
  Vec2 size;                   ///< In pixels for a tile object.
  float rotation_degrees = 0;  ///< Clockwise on the screen, about the position.
  /// The vertices of a polygon or polyline, or the corners of another shape's box. Relative to the
  /// position and already rotated. Empty for points and tiles.
  std::vector<Vec2> points;
  std::string text;
  Properties properties;

  // For tile objects, which are the only ones drawn.
  std::uint32_t tile = 0;
  TileFlips flips;
  Vec2 anchor;     ///< The point of the image that is at the position, in fractions of `size`.
  Size footprint;  ///< In cells. If empty, the object is sorted like an actor.
  float opacity = 1;
  bool visible = true;

  /// For a text object: its font, colour and alignment, where they are not the editor's defaults.
  Properties text_style{};
};

struct MapTile {
  std::uint32_t id = 0;
  std::string tileset;
  std::string class_name;
  Properties properties;
  std::vector<MapObject> shapes;  ///< For collisions.

  std::string art;  ///< The name of a frame in the atlas, or of a clip when it is `animated`.
  bool animated = false;
  Vec2 size;       ///< The size in pixels at which the frame's canvas is drawn.
  Vec2 offset;     ///< From the bottom left of the cell's bounding box to the image's bottom left.
  RectF visible;   ///< The bounds of the visible pixels of all frames.
  Vec2 base;       ///< The bottom centre of the solid part, which places the footprint.
  Size footprint;  ///< In cells. If empty, the tile is sorted in one piece.
  float probability = 1;  ///< Its weight when the editor picks a tile at random.
};

/// How a layer is combined with what is below it, as in CSS. The modes after `exclusion` are beyond
/// blend factors, and `MapDrawer` draws them as `normal`.
enum class BlendMode : std::uint8_t {
  normal,
  add,
  multiply,
  screen,
  exclusion,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference
};

enum class LayerKind : std::uint8_t {
  tiles,
  objects,
  image,
  data,  ///< Its cells hold numbers instead of tiles, and are not drawn.
};

struct MapLayer {
  std::string name;
  std::string group;  ///< Its parent groups, as `outer/inner`.
  std::string class_name;
  LayerKind kind = LayerKind::tiles;
  std::int32_t depth_layer = 0;
  Properties properties;
  std::vector<MapObject> objects;  ///< Back to front.

  bool visible = true;
  Rgba color{255, 255, 255, 255};  ///< Tint and opacity; straight alpha.
  Vec2 offset;                     ///< In pixels.
  Vec2 parallax{1, 1};             ///< Its scroll speed relative to the map.

  std::uint32_t image = 0;  ///< The tile that an image layer shows, with its top left at `offset`.
  bool repeat_x = false;
  bool repeat_y = false;
  Vec2 drift;  ///< Pixels per second.
  /// Marks weather or sky, which is drawn only in a view with parallax.
  bool backdrop = false;

  BlendMode blend = BlendMode::normal;
  /// Where its objects overlap, they keep their order, although they are sorted with actors.
  bool keeps_order = false;

  /// In a view with parallax, the layer is scaled by this about the pixel `parallax_pivot`.
  float parallax_scale = 1;
  Vec2 parallax_pivot{};
};

/// Something of the editor's that is not drawn, but has custom data.
struct EditorItem {
  std::string name;
  std::string class_name;
  Properties properties;
  std::vector<EditorItem> children{};
};

/// The order in which the map editor draws the cells of an orthogonal layer.
enum class RenderOrder : std::uint8_t { right_down, left_down, right_up, left_up };

struct MapInfo {
  Projection projection;
  std::int32_t chunk_tiles = 16;
  RenderOrder render_order = RenderOrder::right_down;
  RectF page;            ///< The map's bounds in pixels, as in the editor.
  Vec2 parallax_origin;  ///< No layer is shifted when this pixel is the view's centre.
  Rgba background{};     ///< The colour that the game should clear the screen to.
  std::string class_name;
  Properties properties;

  EditorGrid editor_grid{};
  // These list only what has a class or properties.
  std::vector<EditorItem> tilesets{};  ///< Their children are terrain sets, and theirs terrains.
  std::vector<EditorItem> groups{};    ///< Groups and layers of heights, named `outer/inner`.
  Properties project_properties{};
};

}  // namespace asset
