#include "assetview/area_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/try.hpp"

namespace asset::view {
namespace {

// The most samples that are drawn at once.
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

AreaPicture::AreaPicture(infinity::Area area, const AreaShot& shot, LogSink& log)
    : shot_(shot),
      size_{static_cast<std::int32_t>(shot.width()), static_cast<std::int32_t>(shot.height())},
      samples_a_side_(static_cast<std::int32_t>(std::ceil(finest_scale(area) / shot.zoom))),
      // With few binary digits, floats hold the edges of cells exactly, and no crack opens.
      samples_a_map_px_(std::ceil(shot.zoom * samples_a_side_ * 4096 - 1e-6) / 4096) {
  drawer_.load(std::move(area), &log);
  for (std::size_t door = 0; door < drawer_.area().wed.doors.size(); ++door)
    drawer_.set_door_closed(door, shot.marks.doors_closed);
}

Result<void> AreaPicture::draw_samples(std::int64_t time_us, const Rect& pixels) {
  const double scale = samples_a_map_px_;
  const Size size{pixels.width * samples_a_side_, pixels.height * samples_a_side_};
  const double left =
      std::floor(shot_.crop.x * scale) + static_cast<double>(pixels.x) * samples_a_side_;
  const double top =
      std::floor(shot_.crop.y * scale) + static_cast<double>(pixels.y) * samples_a_side_;
  const auto on_map = [scale](double samples) {
    return static_cast<std::int32_t>(samples / scale);
  };
  const Rect visible{on_map(left), on_map(top), on_map(size.width) + 2, on_map(size.height) + 2};

  if (backend_.target().size() != size) backend_.target() = Image(size);
  backend_.clear(shot_.background);
  context_.translate({static_cast<float>(-left), static_cast<float>(-top)});
  context_.scale({static_cast<float>(scale), static_cast<float>(scale)});
  ASSET_CHECK(drawer_.draw(context_, {.visible = visible, .time_us = time_us}));
  draw_marks(drawer_.area().wed, shot_.marks, visible, static_cast<float>(samples_a_side_ / scale),
             context_);
  return context_.render(backend_);
}

Result<void> AreaPicture::draw_rows(std::int64_t time_us, std::int32_t top, std::span<Rgba> rows) {
  const auto width = static_cast<std::size_t>(size_.width);
  const Rect all{0, top, size_.width, static_cast<std::int32_t>(rows.size() / width)};
  const Size block{std::max(1, block_samples.width / samples_a_side_),
                   std::max(1, block_samples.height / samples_a_side_)};
  for (std::int32_t y = top; y < all.bottom(); y += block.height) {
    for (std::int32_t x = 0; x < all.right(); x += block.width) {
      const Rect part = intersection(rect_at({x, y}, block), all);
      ASSET_CHECK(draw_samples(time_us, part));
      for (std::int32_t row = 0; row < part.height; ++row) {
        average_row(backend_.target(), row * samples_a_side_, samples_a_side_,
                    rows.subspan((y - top + row) * width + x, part.width));
      }
    }
    drawer_.release_unseen();
  }
  unpremultiply(rows);
  return {};
}

Result<Image> AreaPicture::draw(std::int64_t time_us) {
  Image picture(size_);
  ASSET_CHECK(draw_rows(time_us, 0, picture.pixels()));
  return picture;
}

}  // namespace asset::view
