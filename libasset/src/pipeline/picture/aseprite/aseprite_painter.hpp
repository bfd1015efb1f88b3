#pragma once

#include "pipeline/picture/aseprite/aseprite_document.hpp"

namespace asset {

/// The part of a frame's canvas that its cels cover.
struct PaintedCels {
  Point offset;
  Image pixels;
};

/// Draws the frames of a document as Aseprite shows them.
class AsepritePainter {
 public:
  explicit AsepritePainter(const AsepriteDocument& document) : document_(document) {}

  /// Counts the pixels that `paint` would return. Fails once the cels of all calls exceed their
  /// limit, so call it for every frame before painting any.
  [[nodiscard]] Result<std::int64_t> measure(const AsepriteFrame& frame,
                                             std::span<const std::size_t> layers);

  /// Draws the cels of `layers`. Requires ascending indices, and no groups.
  [[nodiscard]] Result<PaintedCels> paint(const AsepriteFrame& frame,
                                          std::span<const std::size_t> layers);

 private:
  struct Node;

  [[nodiscard]] Result<Node> plan(const AsepriteFrame& frame,
                                  std::span<const std::size_t> layers) const;
  [[nodiscard]] Result<Rect> area_of(const AsepriteCel& cel, const AsepriteLayer& layer) const;
  [[nodiscard]] Result<void> paint_nodes(std::vector<Node>& nodes, const AsepriteFrame& frame,
                                         const Rect& area, Image& target);
  [[nodiscard]] Result<Image> cel_pixels(const AsepriteFrame& frame, std::size_t layer,
                                         const Rect& area);

  const AsepriteDocument& document_;
  std::map<std::uint32_t, Bytes> tiles_;  ///< Inflated on first use, by tileset.
  std::int64_t decoded_pixels_ = 0;
};

/// The first frame of a file, with its visible layers.
[[nodiscard]] Result<Image> decode_aseprite(std::span<const std::byte> bytes);

}  // namespace asset
