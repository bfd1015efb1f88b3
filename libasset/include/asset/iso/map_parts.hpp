#pragma once

// What a baked map is made of. docs/map-format.md describes each field.

#include <asset/core/color.hpp>
#include <asset/iso/projection.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace asset {

struct Property {
  std::string name;  ///< The members of a class are `outer.inner`.
  std::variant<bool, double, std::string> value;
};

struct Properties {
  std::vector<Property> items;  ///< The values of a list are several items of one name.

  /// The first of that name, or null.
  [[nodiscard]] const Property* find(std::string_view name) const noexcept;
  // Each of these gives nothing for a value of another type.
  [[nodiscard]] std::optional<bool> boolean(std::string_view name) const noexcept;
  [[nodiscard]] std::optional<double> number(std::string_view name) const noexcept;
  [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const noexcept;
};

/// The picture is transposed first, and then mirrored.
struct TileFlips {
  bool x : 1 = false;
  bool y : 1 = false;
  bool transposed : 1 = false;
  friend constexpr bool operator==(TileFlips, TileFlips) = default;
};

struct MapCell {
  std::uint32_t tile = 0;  ///< The id that the map's editor gave it; 0 is none.
  TileFlips flips{};
  std::int16_t height_offset = 0;  ///< Above the height in its layer's table.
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

/// In world units on a layer; as a tile's collision shape, in the pixels of that tile's picture.
struct MapObject {
  std::uint32_t id = 0;
  std::string name;
  std::string class_name;
  ObjectShape shape = ObjectShape::rectangle;
  Vec2 position;
  Vec2 size;                   ///< A tile's is in pixels.
  float rotation_degrees = 0;  ///< Clockwise on the screen, about the position.
  /// From the position, with the rotation applied: the corners of a polygon, a polyline, or the box
  /// of another shape. A point and a tile have none.
  std::vector<Vec2> points;
  std::string text;
  Properties properties;

  // Only tiles are drawn.
  std::uint32_t tile = 0;
  TileFlips flips;
  Vec2 anchor;     ///< The point of the picture that lies at the position, as shares of `size`.
  Size footprint;  ///< In cells. Without one it sorts as an actor.
  float opacity = 1;
  bool visible = true;
};

struct MapTile {
  std::uint32_t id = 0;
  std::string tileset;
  std::string class_name;
  Properties properties;
  std::vector<MapObject> shapes;  ///< For collisions.

  std::string art;  ///< The name of a frame in the atlas, or of a clip when it is `animated`.
  bool animated = false;
  Vec2 size;       ///< The pixels that the frame's canvas is drawn to.
  Vec2 offset;     ///< From the bottom left of the box around its cell to that of its picture.
  RectF visible;   ///< The part of the picture that is not transparent in some frame.
  Vec2 base;       ///< The bottom centre of the solid part, which places the footprint.
  Size footprint;  ///< In cells. Without one it sorts whole, at its cell.
};

enum class LayerKind : std::uint8_t {
  tiles,
  objects,
  image,
  data,  ///< Its cells hold numbers in the place of tiles, and are not drawn.
};

struct MapLayer {
  std::string name;
  std::string group;  ///< The groups that it was in, as `outer/inner`.
  std::string class_name;
  LayerKind kind = LayerKind::tiles;
  std::int32_t depth_layer = 0;
  Properties properties;
  std::vector<MapObject> objects;  ///< Back to front.

  bool visible = true;
  Rgba color{255, 255, 255, 255};  ///< Tint and opacity; straight alpha.
  Vec2 offset;                     ///< In pixels.
  Vec2 parallax{1, 1};             ///< How far it scrolls when the map scrolls by one.

  std::uint32_t image = 0;  ///< The tile that an image layer shows, with its top left at `offset`.
  bool repeat_x = false;
  bool repeat_y = false;
  Vec2 drift;  ///< Pixels a second.
  /// Weather or sky, which is no part of the map and shows only in a view with parallax.
  bool backdrop = false;
};

/// How an editor draws the cells of an orthogonal layer.
enum class RenderOrder : std::uint8_t { right_down, left_down, right_up, left_up };

struct MapInfo {
  Projection projection;
  std::int32_t chunk_tiles = 16;
  RenderOrder render_order = RenderOrder::right_down;
  RectF page;            ///< The pixels that the editor shows as the map.
  Vec2 parallax_origin;  ///< With this pixel in the middle of the view, no layer is shifted.
  Rgba background{};     ///< For the game to clear to.
  std::string class_name;
  Properties properties;
};

}  // namespace asset
