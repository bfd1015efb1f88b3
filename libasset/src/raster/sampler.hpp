#pragma once

#include <asset/draw/draw_list.hpp>
#include <asset/image/image.hpp>
#include <optional>
#include <span>

namespace asset::raster {

/// Finds the colour that a quad's texture has at pixels of the target.
class Sampler {
 public:
  /// The longest run that `sample` takes.
  static constexpr int max_run = 256;

  /// None for a quad without area. Requires finite corners, and texels that lie on `texture`.
  [[nodiscard]] static std::optional<Sampler> of(const Quad& quad, const Image& texture,
                                                 Sampling sampling);

  /// Fills `run` for the pixels from `start` to the right. Nearest sampling stays within the quad's
  /// texels. Bilinear sampling reaches their neighbours on the texture, as a graphics card's does.
  void sample(Point start, std::span<Rgba> run) const;

 private:
  /// One texel coordinate as a function of the distance from the quad's first corner.
  struct Gradient {
    double at_corner;
    double per_x;
    double per_y;
  };

  const Image* texture_ = nullptr;
  Rect texels_;
  Sampling sampling_{};
  Vec2 corner_;
  Gradient u_{};
  Gradient v_{};
};

}  // namespace asset::raster
