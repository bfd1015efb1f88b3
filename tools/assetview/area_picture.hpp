#pragma once

#include <asset/infinity/area_drawer.hpp>
#include <asset/raster/software_backend.hpp>
#include <span>

#include "assetview/area_marks.hpp"

namespace asset::view {

struct AreaShot {
  Rect crop;  ///< In map pixels.
  double zoom = 1;
  Rgba background{};  ///< Straight alpha.
  AreaMarks marks{};

  // Of the picture, in whole pixels.
  [[nodiscard]] double width() const;
  [[nodiscard]] double height() const;
};

/// Draws any rows of an area's picture, holding only the textures that they need. Where tiles have
/// more texels than the picture has pixels, it draws larger and takes the mean.
class AreaPicture {
 public:
  /// Requires a shot whose sides fit 32 bits.
  AreaPicture(infinity::Area area, const AreaShot& shot, LogSink& log);

  [[nodiscard]] Size size() const { return size_; }

  /// Whole rows from `top` down, with straight alpha.
  [[nodiscard]] Result<void> draw_rows(std::int64_t time_us, std::int32_t top,
                                       std::span<Rgba> rows);
  [[nodiscard]] Result<Image> draw(std::int64_t time_us);

 private:
  /// Leaves the samples of these pixels in the backend's target.
  [[nodiscard]] Result<void> draw_samples(std::int64_t time_us, const Rect& pixels);

  SoftwareBackend backend_;
  DrawContext context_;
  infinity::AreaDrawer drawer_{backend_};
  AreaShot shot_;
  Size size_;
  std::int32_t samples_a_side_;  // Of one pixel.
  double samples_a_map_px_;
};

}  // namespace asset::view
