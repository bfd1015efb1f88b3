#include "preview/pictures/painter.hpp"

#include <utility>

#include "core/try.hpp"

namespace asset::view {

Result<Painter> Painter::create(std::vector<Image> pages, const Output& output) {
  Painter painter;
  painter.zoom_ = static_cast<float>(output.zoom);
  painter.background_ = output.background;
  ASSET_TRY(painter.pages_, create_textures(painter.backend_, std::move(pages)));
  return painter;
}

DrawContext& Painter::look_through(const Transform& camera) {
  context_.multiply(camera);
  if (zoom_ < 1) context_.set_sampling(Sampling::bilinear);
  return context_;
}

void Painter::outline(const RectF& rect, Rgba color, std::int64_t z) {
  context_.push();
  context_.set_color(color);
  context_.fill_rect({rect.x - 1, rect.y - 1, rect.width + 2, 1}, z);
  context_.fill_rect({rect.x - 1, rect.y + rect.height, rect.width + 2, 1}, z);
  context_.fill_rect({rect.x - 1, rect.y, 1, rect.height}, z);
  context_.fill_rect({rect.x + rect.width, rect.y, 1, rect.height}, z);
  context_.pop();
}

Result<Image> Painter::render_picture(Size size) {
  begin_picture(size);
  ASSET_CHECK(flush());
  return take_picture();
}

void Painter::begin_picture(Size size) {
  backend_.target() = Image(size);
  backend_.clear(background_);
}

Image Painter::take_picture() {
  Image picture = std::exchange(backend_.target(), {});
  unpremultiply(picture.pixels());
  return picture;
}

}  // namespace asset::view
