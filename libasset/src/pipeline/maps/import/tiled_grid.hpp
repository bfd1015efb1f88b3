#pragma once

#include <asset/iso/map_parts.hpp>

#include "pipeline/base/read/xml.hpp"

namespace asset {

/// From the coordinates of a Tiled map to the library's.
class TiledGrid {
 public:
  /// Refuses an unknown orientation. Other faults go to the log of `map`.
  [[nodiscard]] static Result<TiledGrid> of(XmlValue map);

  [[nodiscard]] const Projection& projection() const { return projection_; }
  [[nodiscard]] const EditorGrid& editor_grid() const { return editor_grid_; }
  /// As the map states it. That of the projection may be rounded.
  [[nodiscard]] Size stated_tile() const { return stated_tile_; }
  /// Empty for an infinite map.
  [[nodiscard]] Size size() const { return infinite_ ? Size{} : size_; }
  [[nodiscard]] bool is_diamond() const {
    return projection_.orientation == Orientation::isometric && !is_staggered();
  }

  [[nodiscard]] Point cell(Point tiled) const { return editor_grid_.to_map(tiled); }
  /// Unpacks a global id with its flags.
  [[nodiscard]] MapCell content(std::uint32_t bits) const;
  /// The smallest rectangle around these cells.
  [[nodiscard]] Rect cells(const Rect& tiled) const;
  /// The pixels around these cells.
  [[nodiscard]] RectF page(const Rect& tiled) const;

  /// Where the top left of Tiled's picture lies on our screen.
  [[nodiscard]] Vec2 picture_origin() const;
  /// An object's position, and a length measured as that is.
  [[nodiscard]] Vec2 position(Vec2 stated) const;
  [[nodiscard]] Vec2 vector(Vec2 stated) const;

 private:
  [[nodiscard]] bool is_staggered() const { return editor_grid_.axis != StaggerAxis::none; }
  void read_stagger(XmlValue map, bool hexagonal);

  Projection projection_;
  EditorGrid editor_grid_;
  Size stated_tile_;
  Size size_;
  bool infinite_ = false;
};

}  // namespace asset
