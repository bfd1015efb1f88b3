#pragma once

#include <asset/iso/projection.hpp>

#include "pipeline/base/read/xml.hpp"

namespace asset {

/// From the coordinates of a Tiled map to the library's.
class TiledGrid {
 public:
  /// Refuses a hexagonal map. Other faults go to the log of `map`.
  [[nodiscard]] static Result<TiledGrid> of(XmlValue map);

  [[nodiscard]] const Projection& projection() const { return projection_; }
  /// Empty for an infinite map.
  [[nodiscard]] Size size() const { return infinite_ ? Size{} : size_; }
  [[nodiscard]] bool is_diamond() const { return layout_ == Layout::diamond; }

  [[nodiscard]] Point cell(Point tiled) const;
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
  enum class Layout : std::uint8_t { square, diamond, staggered_rows, staggered_columns };

  Projection projection_;
  Size size_;
  Layout layout_ = Layout::square;
  bool even_shifted_ = false;
  bool infinite_ = false;
};

}  // namespace asset
