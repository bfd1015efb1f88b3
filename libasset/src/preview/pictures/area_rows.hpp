#pragma once

#include <asset/infinity/area_drawer.hpp>
#include <asset/raster/software_backend.hpp>
#include <span>

#include "pipeline/base/job/pool.hpp"
#include "pipeline/base/job/workers.hpp"
#include "preview/overlays/area_marks.hpp"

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
/// more texels than the picture has pixels, it supersamples.
class AreaRows {
 public:
  /// Requires a shot whose sides fit 32 bits.
  AreaRows(infinity::Area area, const AreaShot& shot, const Workers& workers, LogSink& log);

  [[nodiscard]] Size size() const { return size_; }

  /// Whole rows from `top` down, with straight alpha. Several threads may call this at once.
  [[nodiscard]] Result<void> draw_rows(std::int64_t time_us, std::int32_t top,
                                       std::span<Rgba> rows);
  [[nodiscard]] Result<Image> draw(std::int64_t time_us);

 private:
  /// What one thread draws with.
  struct Painter {
    SoftwareBackend backend;
    DrawContext context;
    infinity::AreaDrawer drawer{backend};
  };

  [[nodiscard]] std::unique_ptr<Painter> make_painter(LogSink* log) const;
  [[nodiscard]] Size block_size() const;
  /// Leaves the samples of these pixels in the backend's target.
  [[nodiscard]] Result<void> draw_samples(Painter& painter, std::int64_t time_us,
                                          const Rect& pixels) const;
  [[nodiscard]] Result<void> draw_blocks(Painter& painter, std::int64_t time_us, std::int32_t top,
                                         std::span<Rgba> rows) const;

  infinity::Area area_;
  const Workers& workers_;
  Pool<Painter> painters_;
  AreaShot shot_;
  Size size_;
  std::int32_t samples_per_side_;  // Of one pixel.
  double samples_per_map_px_;
};

}  // namespace asset::view
