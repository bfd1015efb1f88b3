#include "pipeline/picture/pixels/restore_frame.hpp"

#include "image/image_ops.hpp"

namespace asset {

Image restore_frame(const Frame& frame, const Image& page) {
  Image texels = crop(page, frame.rect);
  if (frame.rotated) texels = turned_anticlockwise(texels);
  if (frame.flip_x) mirror_left_right(texels);
  if (frame.flip_y) mirror_top_bottom(texels);
  Image canvas(frame.size);
  copy_pixels(texels, texels.bounds(), canvas, frame.offset);
  return canvas;
}

}  // namespace asset
