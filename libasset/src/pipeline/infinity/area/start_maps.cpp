#include "pipeline/infinity/area/start_maps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.hpp"
#include "image/image_ops.hpp"
#include "pipeline/infinity/area/codes.hpp"
#include "pipeline/picture/palette/quantize.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/picture/pixels/resample.hpp"

namespace asset {
namespace {

constexpr std::size_t obstacle = 0, stone_floor = 7, deep_water = 12;

/// Returns one pixel for each patch of a picture that has `cell_px` pixels per cell.
Image by_patch(const Image& picture, Size size, std::int32_t cell_px, Rgba (*reduce)(Image patch)) {
  const Size patch{bitmap_patch_px.width * cell_px / infinity::cell_px,
                   bitmap_patch_px.height * cell_px / infinity::cell_px};
  Image map(size);
  for (std::int32_t y = 0; y < size.height; ++y) {
    for (std::int32_t x = 0; x < size.width; ++x)
      map.at(x, y) =
          reduce(crop_clamped(picture, rect_at({x * patch.width, y * patch.height}, patch)));
  }
  return map;
}

Rgba mean_color(Image patch) {
  premultiply(patch.pixels());
  std::array<std::int64_t, 4> sum{};
  for (const Rgba pixel : patch.pixels())
    sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b, sum[3] + pixel.a};
  const std::int64_t count = patch.size().area();
  const auto mean = [&](std::size_t i) {
    return static_cast<std::uint8_t>((sum[i] + count / 2) / count);
  };
  Rgba color{mean(0), mean(1), mean(2), mean(3)};
  unpremultiply({&color, 1});
  return color;
}

// A mean of two kinds of ground would be a third.
Rgba commonest_color(Image patch) {
  std::map<std::uint32_t, int> counts;
  for (const Rgba pixel : patch.pixels())
    ++counts[is_hole(pixel) ? 0 : std::bit_cast<std::uint32_t>(pixel)];
  const auto most =
      std::max_element(counts.begin(), counts.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return std::bit_cast<Rgba>(most->first);
}

/// Returns the mean colour of each patch of the area.
Image area_by_patch(const AreaDraft& area, Image (AreaDraft::*picture_of)(std::size_t) const,
                    Job& job) {
  constexpr std::int32_t side = 16;  // The least at which a patch has whole pixels.
  const Size cells = area.size();
  Image small({cells.width * side, cells.height * side});
  job.run_stage("reducing the area", area.cells().size(), [&](std::size_t i) {
    const auto cell = static_cast<std::int32_t>(i);
    copy_pixels(resample((area.*picture_of)(i), {side, side}, ResampleFilter::smooth),
                {0, 0, side, side}, small, {cell % cells.width * side, cell / cells.width * side});
  });
  return by_patch(small, area_bitmap_size(cells), side, mean_color);
}

// Renders often have a background such as (3, 2, 5).
bool is_black(Rgba color) { return std::max({color.r, color.g, color.b}) <= 6; }

int brightness_of(Rgba color) { return (3 * color.r + 6 * color.g + color.b) / 10; }

int squared_distance(Rgba a, Rgba b) {
  return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

std::uint8_t nearest_ground(Rgba color) {
  const auto nearest = std::min_element(
      search_colors.begin(), search_colors.end(),
      [&](Rgba a, Rgba b) { return squared_distance(a, color) < squared_distance(b, color); });
  return static_cast<std::uint8_t>(nearest - search_colors.begin());
}

void warn_of_unknown_ground(const Image& mask, LogSink& log) {
  constexpr int tolerance = 32;
  const auto is_unknown = [](Rgba color) {
    return !is_hole(color) &&
           squared_distance(color, search_colors[nearest_ground(color)]) > tolerance * tolerance;
  };
  const auto pixels = mask.pixels();
  const auto first = std::find_if(pixels.begin(), pixels.end(), is_unknown);
  if (first == pixels.end()) return;
  log.warning(codes::mask_unclear, {},
              concat("colours such as (", int{first->r}, ", ", int{first->g}, ", ", int{first->b},
                     ") are no kind of ground, so the nearest is used for ",
                     count_of(std::count_if(first, pixels.end(), is_unknown), "pixel"),
                     " of the search map"));
}

}  // namespace

Image starting_search_map(const AreaDraft& day, Job& job) {
  Image map = area_by_patch(day, &AreaDraft::land_of_cell, job);
  for (Rgba& pixel : map.pixels()) {
    pixel = search_colors[is_hole(pixel) ? deep_water : is_black(pixel) ? obstacle : stone_floor];
  }
  return map;
}

Image starting_light_map(const AreaDraft& day, Job& job) {
  Image map = area_by_patch(day, &AreaDraft::whole_cell, job);
  // The black around a room must not darken its floor.
  for (Rgba& pixel : map.pixels()) pixel.a = is_black(pixel) ? 0 : 255;
  Image by_cell = resample(map, day.size(), ResampleFilter::smooth);
  bleed_color(by_cell);
  for (Rgba& pixel : by_cell.pixels()) pixel.a = 255;
  map = resample(by_cell, map.size(), ResampleFilter::smooth);
  // Fitted to published interiors, where floors of brightness 18 to 46 have a light of 90 to 160.
  constexpr double sunlit_ground = 110, least_light = 96;
  for (Rgba& pixel : map.pixels()) {
    const auto light = static_cast<std::uint8_t>(
        std::clamp(255 * std::sqrt(brightness_of(pixel) / sunlit_ground), least_light, 255.0));
    pixel = {light, light, light, 255};
  }
  return map;
}

Image starting_night_light(Image day_light, const AreaDraft& day, const AreaDraft& night,
                           Job& job) {
  const Image by_day = area_by_patch(day, &AreaDraft::whole_cell, job);
  const Image by_night = area_by_patch(night, &AreaDraft::whole_cell, job);
  for (std::size_t i = 0; i < by_day.pixels().size(); ++i) {
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
      // One channel alone says little about the light where the ground has none of that colour.
      const auto level = [&](Rgba color) { return color.*channel + 2 * brightness_of(color) + 8; };
      std::uint8_t& light = day_light.pixels()[i].*channel;
      light = static_cast<std::uint8_t>(
          std::min(255, light * level(by_night.pixels()[i]) / level(by_day.pixels()[i])));
    }
  }
  return day_light;
}

Result<Image> with_mask(Image map, AreaBitmap kind, const Image& mask, const AreaExtent& extent,
                        LogSink& log) {
  const auto reduce = kind == AreaBitmap::search ? commonest_color : mean_color;
  Image small;
  if (is_area_bitmap_size(mask.size(), extent.cells)) {
    small = crop_clamped(mask, map.bounds());
  } else if (extent.matches(mask.size(), extent.tile_px)) {
    small = by_patch(mask, map.size(), extent.tile_px, reduce);
  } else if (extent.matches(mask.size(), infinity::cell_px)) {
    small = by_patch(mask, map.size(), infinity::cell_px, reduce);
  } else {
    return Error(codes::painting_size_differs, {},
                 concat("the mask is ", mask.size(), " px, but the area is ", extent.picture,
                        " px and its ", to_string(kind), ' ', map.size(), " px"),
                 "save it at one of these sizes");
  }
  if (kind == AreaBitmap::search) {
    warn_of_unknown_ground(small, log);
    for (Rgba& pixel : small.pixels()) pixel.a = is_hole(pixel) ? 0 : 255;
  }
  const std::int32_t whole = std::max(map.width(), map.height());
  return Painting{{}, std::move(small), whole}.drawn_over(std::move(map), 0);
}

Bytes format_area_bitmap(const Image& map, AreaBitmap kind) {
  Quantized indexed;
  if (kind == AreaBitmap::search) {
    indexed.palette.assign(search_colors.begin(), search_colors.end());
    for (const Rgba pixel : map.pixels()) indexed.indices.push_back(nearest_ground(pixel));
  } else if (kind == AreaBitmap::height) {
    for (int level = 0; level < 16; ++level) {
      const auto grey = static_cast<std::uint8_t>(16 * level);
      indexed.palette.push_back({grey, grey, grey, 255});
    }
    for (const Rgba pixel : map.pixels())
      indexed.indices.push_back(
          static_cast<std::uint8_t>(std::min(15, (pixel.r + pixel.g + pixel.b + 24) / 48)));
  } else {
    indexed = quantize(map.pixels(), 256, Effort::normal);
    indexed.palette.resize(256);
  }
  return format_indexed_bmp(map.size(), indexed.indices, indexed.palette);
}

}  // namespace asset
