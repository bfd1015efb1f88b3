#include "preview/pictures/area_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/try.hpp"

namespace asset::view {
namespace {

// The largest block that is drawn at once.
constexpr Size block_samples{2048, 128};

// 0.29 x 100 is 28.999... in binary.
double zoomed(std::int32_t map_px, double zoom) {
  return std::max(1.0, std::floor(map_px * zoom + 1e-6));
}

std::int32_t finest_scale(const infinity::Area& area) {
  std::int32_t scale = 1;
  for (const auto& tileset : area.tilesets) {
    if (tileset) scale = std::max(scale, tileset->tis().tile_size.scale());
  }
  return scale;
}

/// Sets each of `pixels` to the mean of a square of samples whose top is the row `top`.
void average_row(const Image& samples, std::int32_t top, std::int32_t side,
                 std::span<Rgba> pixels) {
  if (side == 1) {
    std::copy_n(samples.row(top).begin(), pixels.size(), pixels.begin());
    return;
  }
  const std::uint32_t count = side * side;
  const auto mean = [count](std::uint32_t sum) {
    return static_cast<std::uint8_t>((sum + count / 2) / count);
  };
  for (std::size_t x = 0; x < pixels.size(); ++x) {
    std::array<std::uint32_t, 4> sum{};
    for (std::int32_t y = top; y < top + side; ++y) {
      for (const Rgba sample : samples.row(y).subspan(x * side, side))
        sum = {sum[0] + sample.r, sum[1] + sample.g, sum[2] + sample.b, sum[3] + sample.a};
    }
    pixels[x] = {mean(sum[0]), mean(sum[1]), mean(sum[2]), mean(sum[3])};
  }
}

}  // namespace

double AreaShot::width() const { return zoomed(crop.width, zoom); }
double AreaShot::height() const { return zoomed(crop.height, zoom); }

AreaRows::AreaRows(infinity::Area area, const AreaShot& shot, const Workers& workers, LogSink& log)
    : area_(std::move(area)),
      workers_(workers),
      shot_(shot),
      size_{static_cast<std::int32_t>(shot.width()), static_cast<std::int32_t>(shot.height())},
      samples_per_side_(static_cast<std::int32_t>(std::ceil(finest_scale(area_) / shot.zoom))),
      // Rounded to 1/4096, so that cell edges are exact in floats and no cracks appear.
      samples_per_map_px_(std::ceil(shot.zoom * samples_per_side_ * 4096 - 1e-6) / 4096) {
  painters_.add(make_painter(&log));
}

std::unique_ptr<AreaRows::Painter> AreaRows::make_painter(LogSink* log) const {
  auto painter = std::make_unique<Painter>();
  painter->drawer.load(area_, log);
  for (std::size_t door = 0; door < area_.wed.doors.size(); ++door)
    painter->drawer.set_door_closed(door, shot_.marks.doors_closed);
  return painter;
}

Size AreaRows::block_size() const {
  return {std::max(1, block_samples.width / samples_per_side_),
          std::max(1, block_samples.height / samples_per_side_)};
}

Result<void> AreaRows::draw_samples(Painter& painter, std::int64_t time_us,
                                    const Rect& pixels) const {
  const double scale = samples_per_map_px_;
  const Size size{pixels.width * samples_per_side_, pixels.height * samples_per_side_};
  const double left =
      std::floor(shot_.crop.x * scale) + static_cast<double>(pixels.x) * samples_per_side_;
  const double top =
      std::floor(shot_.crop.y * scale) + static_cast<double>(pixels.y) * samples_per_side_;
  const auto on_map = [scale](double samples) {
    return static_cast<std::int32_t>(samples / scale);
  };
  // No more than this, or each thread would also decode the next one's row of tiles.
  const Point first{on_map(left), on_map(top)};
  const Rect visible{first.x, first.y, on_map(left + size.width - 0.25) + 1 - first.x,
                     on_map(top + size.height - 0.25) + 1 - first.y};

  auto& [backend, context, drawer] = painter;
  if (backend.target().size() != size) backend.target() = Image(size);
  backend.clear(shot_.background);
  context.translate({static_cast<float>(-left), static_cast<float>(-top)});
  context.scale({static_cast<float>(scale), static_cast<float>(scale)});
  ASSET_CHECK(drawer.draw(context, {.visible = visible, .time_us = time_us}));
  draw_marks(area_.wed, shot_.marks, rect_at(first, {visible.width + 1, visible.height + 1}),
             static_cast<float>(samples_per_side_ / scale), context);
  return context.render(backend);
}

Result<void> AreaRows::draw_blocks(Painter& painter, std::int64_t time_us, std::int32_t top,
                                   std::span<Rgba> rows) const {
  const auto width = static_cast<std::size_t>(size_.width);
  const Rect all{0, top, size_.width, static_cast<std::int32_t>(rows.size() / width)};
  const Size block = block_size();
  for (std::int32_t y = top; y < all.bottom(); y += block.height) {
    for (std::int32_t x = 0; x < all.right(); x += block.width) {
      const Rect part = intersection(rect_at({x, y}, block), all);
      ASSET_CHECK(draw_samples(painter, time_us, part));
      for (std::int32_t row = 0; row < part.height; ++row) {
        average_row(painter.backend.target(), row * samples_per_side_, samples_per_side_,
                    rows.subspan((y - top + row) * width + x, part.width));
      }
    }
    painter.drawer.release_unseen();
  }
  unpremultiply(rows);
  return {};
}

// The blocks do not depend on the threads. Each thread gets neighbours, which share tiles.
Result<void> AreaRows::draw_rows(std::int64_t time_us, std::int32_t top, std::span<Rgba> rows) {
  const auto width = static_cast<std::size_t>(size_.width);
  const std::size_t height = rows.size() / width;
  const std::size_t step = block_size().height;
  const std::size_t steps = (height + step - 1) / step;
  std::vector<Result<void>> parts(std::min<std::size_t>(steps, workers_.threads()));
  const auto start_of = [&](std::size_t part) {
    return std::min(height, part * steps / parts.size() * step);
  };
  workers_.for_each(parts.size(), [&](std::size_t i) {
    const std::size_t start = start_of(i);
    const auto part = rows.subspan(start * width, (start_of(i + 1) - start) * width);
    parts[i] = painters_.lend([&] { return make_painter(nullptr); },
                              [&](Painter& painter) {
                                return draw_blocks(painter, time_us,
                                                   top + static_cast<std::int32_t>(start), part);
                              });
  });
  for (const Result<void>& part : parts) ASSET_CHECK(part);
  return {};
}

Result<Image> AreaRows::draw(std::int64_t time_us) {
  Image picture(size_);
  ASSET_CHECK(draw_rows(time_us, 0, picture.pixels()));
  return picture;
}

}  // namespace asset::view
