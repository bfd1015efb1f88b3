#include <asset/game/camera.hpp>
#include <cmath>

namespace asset {

Transform Camera::transform() const noexcept {
  return {{zoom, 0},
          {0, zoom},
          {std::floor(screen().width / 2 - center.x * zoom + 0.5F),
           std::floor(screen().height / 2 - center.y * zoom + 0.5F)}};
}

RectF Camera::visible() const noexcept {
  const Vec2 corner = to_level({});
  return {corner.x, corner.y, screen().width / zoom, screen().height / zoom};
}

Vec2 Camera::to_level(Vec2 screen_pixel) const noexcept {
  return (screen_pixel - transform().origin) * (1 / zoom);
}

}  // namespace asset
