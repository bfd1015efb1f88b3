#include "pipeline/picture/pixels/restore_frame.hpp"

#include "image/image_ops.hpp"

namespace asset {

Image restore_texels(const Frame& frame, const PagePixels& page_at) {
  Image texels(frame.rect.size());
  for (const FramePiece& piece : FramePieces(frame)) {
    copy_pixels(page_at(piece.page), piece.rect, texels,
                {piece.offset.x - frame.offset.x, piece.offset.y - frame.offset.y});
  }
  if (frame.rotated) texels = turned_anticlockwise(texels);
  if (frame.flip_x) mirror_left_right(texels);
  if (frame.flip_y) mirror_top_bottom(texels);
  return texels;
}

Image restore_frame(const Frame& frame, const PagePixels& page_at) {
  const Image texels = restore_texels(frame, page_at);
  Image canvas(frame.size);
  copy_pixels(texels, texels.bounds(), canvas, frame.offset);
  return canvas;
}

}  // namespace asset
