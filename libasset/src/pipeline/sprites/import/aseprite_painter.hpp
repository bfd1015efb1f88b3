#pragma once

#include "pipeline/sprites/import/aseprite_document.hpp"

namespace asset::sprite_import {

/// Draws the frames of a document as Aseprite shows them.
class AsepritePainter {
 public:
  explicit AsepritePainter(const AsepriteDocument& document) : document_(document) {}

  /// The pixels of what `paint` would give. Fails once the cels of all calls exceed their limit, so
  /// ask it of every frame before painting any.
  [[nodiscard]] Result<std::int64_t> measure(const AsepriteFrame& frame,
                                             std::span<const std::size_t> layers);

  /// The cels of `layers`, which are no groups and are in order. The picture covers only the part
  /// of the canvas that they do, and has no name.
  [[nodiscard]] Result<ImportedFrame> paint(const AsepriteFrame& frame,
                                            std::span<const std::size_t> layers);

 private:
  struct Stroke;

  [[nodiscard]] Result<Stroke> plan(const AsepriteFrame& frame,
                                    std::span<const std::size_t> layers) const;
  [[nodiscard]] Result<Rect> area_of(const AsepriteCel& cel, const AsepriteLayer& layer) const;
  [[nodiscard]] Result<void> paint_strokes(std::vector<Stroke>& strokes, const AsepriteFrame& frame,
                                           const Rect& area, Image& target);
  [[nodiscard]] Result<Image> cel_pixels(const AsepriteFrame& frame, std::size_t layer,
                                         const Rect& area);

  const AsepriteDocument& document_;
  std::map<std::uint32_t, Bytes> tiles_;  ///< Of the tilesets that have been needed.
  std::int64_t decoded_pixels_ = 0;
};

}  // namespace asset::sprite_import
