#include "preview/pictures/area_picture.hpp"

#include <fmt/format.h>

#include <asset/core/codes.hpp>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "preview/pictures/area_loop.hpp"
#include "preview/pictures/area_rows.hpp"

namespace asset::view {
namespace {

Result<Rect> area_crop(const std::optional<RectF>& wanted, Size cells) {
  const Rect map{0, 0, cells.width * infinity::cell_px, cells.height * infinity::cell_px};
  if (!wanted) return map;
  for (const float value : {wanted->x, wanted->y, wanted->width, wanted->height}) {
    if (value >= 0 && value <= limits::image_side && value == std::floor(value)) continue;
    return Error(codes::usage, {},
                 concat("--crop: an area takes whole numbers from 0, not ", value),
                 "give a part of the map");
  }
  const auto whole = [](float value) { return static_cast<std::int32_t>(value); };
  const Rect crop{whole(wanted->x), whole(wanted->y), whole(wanted->width), whole(wanted->height)};
  if (const Rect part = intersection(crop, map); !part.empty()) return part;
  return Error(codes::usage, {},
               concat("--crop: ", crop, " lies outside the map of ", map.size(), " px"),
               "give a part of the map");
}

// A PNG is streamed, so it may be larger than the other formats.
Result<void> check_shot_size(const AreaShot& shot, const Output& output) {
  const double width = shot.width();
  const double height = shot.height();
  if (output.still != ImageFileFormat::png) {
    ASSET_CHECK(checked_size(output, width, height));
  } else if (std::max(width, height) > limits::image_side ||
             width * height > static_cast<double>(limits::streamed_image_pixels)) {
    return Error(codes::over_limit, {to_utf8(output.path)},
                 fmt::format("the picture would be {:.0f} x {:.0f} px, but may have {} px a side "
                             "and {} pixels in all",
                             width, height, limits::image_side, limits::streamed_image_pixels),
                 "lower --zoom, or draw a part with --crop");
  }
  return {};
}

}  // namespace

Result<Rendering> render_area(infinity::Area area, const AreaMarks& marks, std::int64_t time_us,
                              const Output& output, Job& job) {
  const Size cells = area.wed.base().size;
  ASSET_TRY(const Rect crop, area_crop(output.crop, cells));
  const AreaShot shot{crop, output.zoom, output.background, marks};
  ASSET_CHECK(check_shot_size(shot, output));

  const std::int32_t tile_px = area.tilesets.front()->tile_px();
  JsonObject facts;
  facts.add("cells", cells)
      .add("tileSize", tile_px)
      .add("doors", area.wed.doors.size())
      .add("liquids", to_string(area.liquid_style));
  const auto times_us =
      output.still ? std::vector{time_us, time_us} : loop_times_us(area, crop, marks.doors_closed);
  const std::int64_t frames = std::ssize(times_us) - 1;

  AreaRows rows(std::move(area), shot, job.workers, job.log);
  const Size size = rows.size();
  const auto paint = [&](std::int32_t top, std::span<Rgba> band) {
    return rows.draw_rows(time_us, top, band);
  };
  const FrameSource loop{size, times_us, [&](std::size_t i) { return rows.draw(times_us[i]); },
                         "lower --zoom, or draw a part with --crop"};
  Rendering made;
  if (output.still) {
    ASSET_TRY(made, encode_rows(output, size, paint, job));
  } else {
    ASSET_TRY(made.file, encode_frames(output, loop, job));
  }
  made.summary = concat(count_of(frames, "frame"), " of ", size, " px, from ", cells,
                        " cells with tiles of ", tile_px, " px");
  made.facts.add("size", size).add("frames", frames).add_all(facts);
  return made;
}

}  // namespace asset::view
