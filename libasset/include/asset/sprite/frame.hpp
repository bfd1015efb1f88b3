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

/// A rectangle of a page, and its place on a frame's canvas.
struct FramePiece {
  std::uint32_t page = 0;
  Rect rect;
  Point offset;
  friend constexpr bool operator==(const FramePiece&, const FramePiece&) = default;
};

/// One sprite. To restore it: cut `rect` from its page; if `rotated`, turn it a quarter
/// anticlockwise; mirror it if `flip_x` or `flip_y`; put it at `offset` on a canvas of `size`.
/// For an atlas that was packed with `--layout pieces`, do so with each of its `FramePieces`.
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

  /// Empty unless the frame is cut. A cut frame is never rotated or flipped. Its `page` is that of
  /// its first piece, and its `rect` is at (0, 0) and has only the size of the pieces' bounds.
  std::vector<FramePiece> pieces{};

  /// The part of the canvas that its texels cover.
  [[nodiscard]] Rect trimmed_rect() const noexcept {
    return rect_at(offset, rotated ? Size{rect.height, rect.width} : rect.size());
  }
};

/// The range of a frame's quads: its pieces, or the frame itself if it is whole. They do not
/// overlap on the canvas. It borrows the frame.
class FramePieces {
 public:
  explicit FramePieces(const Frame& frame) noexcept
      : cut_(&frame.pieces), whole_{frame.page, frame.rect, frame.offset} {}

  [[nodiscard]] std::size_t size() const noexcept { return cut_->empty() ? 1 : cut_->size(); }
  [[nodiscard]] const FramePiece* begin() const noexcept {
    return cut_->empty() ? &whole_ : cut_->data();
  }
  [[nodiscard]] const FramePiece* end() const noexcept { return begin() + size(); }

 private:
  const std::vector<FramePiece>* cut_;
  FramePiece whole_;
};

}  // namespace asset
