#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace asset {

/// A frame's index in its atlas, whose frames are sorted bytewise by name.
enum class FrameId : std::uint32_t {};

struct NamedBox {
  std::string name;
  RectF box;
};

struct NamedPoint {
  std::string name;
  Vec2 point;
};

/// One sprite. To restore it: cut `rect` from its page; if `rotated`, turn it a quarter
/// anticlockwise; mirror it if `flip_x` or `flip_y`; put it at `offset` on a canvas of `size`.
struct Frame {
  std::string name;
  std::uint32_t page = 0;
  Rect rect;  ///< On the page, after any rotation.
  Point offset;
  Size size;
  bool rotated = false;
  bool flip_x = false;
  bool flip_y = false;
  std::optional<std::uint32_t> cell;  ///< Its index on a page that has a layout.

  // These are in canvas pixels.
  std::optional<Vec2> anchor;
  std::optional<Insets> nine_slice;
  std::vector<NamedBox> boxes;
  std::vector<NamedPoint> points;

  /// The part of the canvas that its texels cover.
  [[nodiscard]] Rect trimmed_rect() const noexcept {
    return rect_at(offset, rotated ? Size{rect.height, rect.width} : rect.size());
  }
};

}  // namespace asset
