#include "raster/triangles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "draw/affine.hpp"
#include "raster/blend.hpp"
#include "raster/coverage.hpp"
#include "raster/sample.hpp"
#include "raster/upright.hpp"

namespace asset::raster {
namespace {

/// A value as a function of the distance from a polygon's first corner.
struct Plane {
  double at_corner = 0;
  double per_x = 0;
  double per_y = 0;

  [[nodiscard]] Ramp from(double x, double y) const {
    return {at_corner + per_x * x + per_y * y, per_x};
  }
};

/// The two edges that leave a polygon's first corner.
struct Basis {
  double across_x, across_y, down_x, down_y;

  Basis(Vec2 corner, Vec2 next, Vec2 last)
      : across_x(double{next.x} - corner.x),
        across_y(double{next.y} - corner.y),
        down_x(double{last.x} - corner.x),
        down_y(double{last.y} - corner.y) {}

  [[nodiscard]] double area() const { return across_x * down_y - across_y * down_x; }
  [[nodiscard]] Plane plane(double corner, double next, double last) const {
    return {corner, ((next - corner) * down_y - (last - corner) * across_y) / area(),
            ((last - corner) * across_x - (next - corner) * down_x) / area()};
  }
};

// Converts to texels. The coordinate of a texel's edge converts exactly.
double in_texels(float coordinate, int side) {
  const double texels = double{coordinate} * side;
  const double edge = std::floor(texels + 0.5);
  return static_cast<float>(edge / side) == coordinate ? edge : texels;
}

/// One texture coordinate at a polygon's first, second and last corner.
struct TexelAxis {
  double corner, next, last;

  /// The first of the texels that the polygon touches, and their number.
  [[nodiscard]] std::pair<int, int> touched(int side) const {
    const auto [low, high] = std::minmax({corner, next, last});
    const auto first = static_cast<int>(std::clamp<double>(low, 0, side - 1));
    return {first, static_cast<int>(std::clamp<double>(std::ceil(high), first + 1, side)) - first};
  }
};

/// Samples the texture along the rows of a polygon. Nearest sampling stays within the
/// polygon's texels. Bilinear sampling reaches their neighbours, as a graphics card's does.
class Texturing {
 public:
  Texturing() = default;
  Texturing(const Image& texture, Sampling sampling, const Basis& basis, TexelAxis u, TexelAxis v)
      : texture_(&texture),
        sampling_(sampling),
        within_(texture.bounds()),
        u_(basis.plane(u.corner, u.next, u.last)),
        v_(basis.plane(v.corner, v.next, v.last)) {
    if (sampling != Sampling::nearest) return;
    std::tie(within_.x, within_.width) = u.touched(texture.width());
    std::tie(within_.y, within_.height) = v.touched(texture.height());
    // A centre that falls between two texels takes the one to its right or below it on the screen,
    // as the rule for edges does. Else a mirrored sprite on a half pixel would lose a column.
    for (Plane* plane : {&u_, &v_}) plane->at_corner += (plane->per_x + plane->per_y) / 8192;
  }

  void fill(double x, double y, int length, Run& run) const {
    if (texture_ == nullptr) {
      run.pixels.fill(no_tint);
    } else {
      sample_run(*texture_, within_, sampling_, u_.from(x, y), v_.from(x, y), length, run);
    }
  }

 private:
  const Image* texture_ = nullptr;
  Sampling sampling_{};
  Rect within_;
  Plane u_;
  Plane v_;
};

std::array<Plane, 4> color_planes(const Basis& basis, Rgba corner, Rgba next, Rgba last) {
  return {basis.plane(corner.r, next.r, last.r), basis.plane(corner.g, next.g, last.g),
          basis.plane(corner.b, next.b, last.b), basis.plane(corner.a, next.a, last.a)};
}

/// Draws a triangle or a sprite. Its first, second and last corner decide what it shows.
template <std::size_t Corners>
void draw_polygon(const Brush& brush, const std::array<const Vertex*, Corners>& vertices,
                  Run& run) {
  std::array<Vec2, Corners> corners;
  for (std::size_t i = 0; i < Corners; ++i) {
    corners[i] = vertices[i]->position * brush.scale;
    if (!affine::is_finite(corners[i]) || !affine::is_finite(vertices[i]->uv)) return;
  }
  const Basis basis(corners[0], corners[1], corners.back());
  if (basis.area() == 0) return;
  const Vertex& first = *vertices[0];
  const Vertex& next = *vertices[1];
  const Vertex& last = *vertices.back();

  Texturing texturing;
  if (brush.texture != nullptr) {
    const auto [width, height] = brush.texture->size();
    const TexelAxis u{in_texels(first.uv.x, width), in_texels(next.uv.x, width),
                      in_texels(last.uv.x, width)};
    const TexelAxis v{in_texels(first.uv.y, height), in_texels(next.uv.y, height),
                      in_texels(last.uv.y, height)};
    if constexpr (Corners == 4) {
      if (draw_upright(brush, corners, {u.corner, u.next}, {v.corner, v.last}, first.color)) return;
    }
    texturing = Texturing(*brush.texture, brush.state.sampling, basis, u, v);
  }
  const bool even = first.color == next.color && first.color == last.color;
  std::array<Plane, 4> color;
  if (!even) color = color_planes(basis, first.color, next.color, last.color);

  constexpr int rows_ahead = 2;
  BlendJob job{.source = run.pixels.data(),
               .tint = even ? first.color : no_tint,
               .blend = brush.state.blend};
  for_each_span(corners, brush.target.size(), [&](int row, int left, int right) {
    if (row + rows_ahead < brush.target.height()) {
      prefetch_row(&brush.target.at(left, row + rows_ahead), std::min(right - left, max_run));
    }
    for (; left < right; left += job.size.width) {
      const int length = std::min(max_run, right - left);
      const double x = left + 0.5 - corners[0].x;
      const double y = row + 0.5 - corners[0].y;
      texturing.fill(x, y, length, run);
      if (!even) {
        tint_run(
            {color[0].from(x, y), color[1].from(x, y), color[2].from(x, y), color[3].from(x, y)},
            length, run);
      }
      job.target = &brush.target.at(left, row);
      job.size = {length, 1};
      blend_pixels(job);
    }
  });
}

// Whether these show a rectangle of the texture on a parallelogram, in one colour.
bool is_sprite(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  constexpr float slack_px = 1.0F / 512;
  const Vec2 skew = (a.position - b.position) + (c.position - d.position);
  return std::abs(skew.x) < slack_px && std::abs(skew.y) < slack_px && a.uv.y == b.uv.y &&
         b.uv.x == c.uv.x && c.uv.y == d.uv.y && d.uv.x == a.uv.x && a.color == b.color &&
         a.color == c.color && a.color == d.color;
}

}  // namespace

void draw_triangles(const Brush& brush, std::span<const Vertex> vertices,
                    std::span<const std::uint32_t> indices) {
  Run run;
  for (auto rest = indices; rest.size() >= 3;) {
    const auto vertex = [&](std::size_t i) { return &vertices[rest[i]]; };
    if (rest.size() >= 6 && rest[3] == rest[0] && rest[4] == rest[2] &&
        is_sprite(*vertex(0), *vertex(1), *vertex(2), *vertex(5))) {
      draw_polygon<4>(brush, {vertex(0), vertex(1), vertex(2), vertex(5)}, run);
      rest = rest.subspan(6);
    } else {
      draw_polygon<3>(brush, {vertex(0), vertex(1), vertex(2)}, run);
      rest = rest.subspan(3);
    }
  }
}

}  // namespace asset::raster
