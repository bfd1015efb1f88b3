#include "sdl/software_renderer.hpp"

#include <algorithm>
#include <cmath>

namespace asset::sdl {

std::optional<SdlMode> fixed_mode(const Blend& blend) {
  using enum BlendFactor;
  const auto is = [&](BlendFactor source, BlendFactor target) {
    return blend.source == source && blend.target == target;
  };
  if (is(one, one_minus_source_alpha)) return SdlMode::blend;
  if (is(one, one)) return SdlMode::add;
  if (is(one, zero)) return SdlMode::none;
  if (is(zero, source_color) || is(target_color, zero)) return SdlMode::modulate;
  if (is(target_color, one_minus_source_alpha)) return SdlMode::multiply;
  return std::nullopt;
}

Image straight_texture(Image pixels) {
  unpremultiply(pixels.pixels());
  for (std::int32_t y = 0; y < pixels.height(); ++y) {
    for (std::int32_t x = 0; x < pixels.width(); ++x) {
      if (pixels.at(x, y).a != 0) continue;
      const Rect around = intersection({x - 1, y - 1, 3, 3}, pixels.bounds());
      Rgba most_opaque{};
      for (std::int32_t row = around.y; row < around.bottom(); ++row) {
        for (const Rgba neighbour : pixels.row(row).subspan(around.x, around.width))
          most_opaque = neighbour.a > most_opaque.a ? neighbour : most_opaque;
      }
      pixels.at(x, y) = {most_opaque.r, most_opaque.g, most_opaque.b, 0};
    }
  }
  return pixels;
}

void adapt_triangle(std::span<Vertex, 3> corners, SdlMode mode) {
  // SDL would round down.
  for (Vertex& corner : corners)
    corner.position = {std::ceil(corner.position.x - 0.5F), std::ceil(corner.position.y - 0.5F)};
  if (mode == SdlMode::add) {
    for (Vertex& corner : corners) corner.color.a = 255;
  } else if (mode == SdlMode::blend) {
    for (Vertex& corner : corners) unpremultiply({&corner.color, 1});
    // Or a gradient would fade through black.
    const auto fainter = [](const Vertex& a, const Vertex& b) { return a.color.a < b.color.a; };
    const Rgba solid = std::max_element(corners.begin(), corners.end(), fainter)->color;
    for (Vertex& corner : corners) {
      if (corner.color.a == 0) corner.color = {solid.r, solid.g, solid.b, 0};
    }
  }
}

std::optional<detail::SdlRect> as_rectangle(std::span<const Vertex> vertices, Size texture) {
  if (vertices.size() < 6 || vertices[3] != vertices[0] || vertices[4] != vertices[2]) return {};
  const Vertex &a = vertices[0], &b = vertices[1], &c = vertices[2], &d = vertices[5];
  const Vec2 across = b.position - a.position;
  const Vec2 down = d.position - a.position;
  const bool rotated = across.y != 0 || down.x != 0;
  constexpr float max_px = 1 << 24;
  if ((rotated && (across.x != 0 || down.y != 0)) || c.position != b.position + down ||
      b.uv != Vec2{c.uv.x, a.uv.y} || d.uv != Vec2{a.uv.x, c.uv.y} || c.uv.x < a.uv.x ||
      c.uv.y < a.uv.y || b.color != a.color || c.color != a.color || d.color != a.color ||
      !(std::abs(a.position.x) + std::abs(a.position.y) + std::abs(c.position.x) +
            std::abs(c.position.y) <
        max_px))
    return {};
  const auto between = [](Vec2 from, Vec2 to, Size scale) {
    const auto whole = [](float value, std::int32_t factor) {
      return static_cast<std::int32_t>(std::lround(value * static_cast<float>(factor)));
    };
    const Point corner{whole(std::min(from.x, to.x), scale.width),
                       whole(std::min(from.y, to.y), scale.height)};
    return rect_at(corner, {whole(std::max(from.x, to.x), scale.width) - corner.x,
                            whole(std::max(from.y, to.y), scale.height) - corner.y});
  };
  const Rect texels = between(a.uv, c.uv, texture);
  if (texels.empty() && texture.area() > 0) return {};
  return detail::SdlRect{texels,
                         between(a.position, c.position, {1, 1}),
                         a.color,
                         across.x + across.y < 0,
                         down.y - down.x < 0,
                         rotated};
}

}  // namespace asset::sdl
