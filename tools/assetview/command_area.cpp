#include <fmt/format.h>

#include <array>
#include <asset/core/codes.hpp>
#include <cmath>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/infinity/tileset/source.hpp"
#include "preview/pictures/area_loop.hpp"
#include "preview/pictures/area_picture.hpp"
#include "preview/pictures/stream_png.hpp"

namespace asset::view {
namespace {

Result<Rect> read_crop(const cli::Arguments& arguments) {
  constexpr std::int32_t most = limits::image_side;
  if (!arguments.has("--crop")) return Rect{0, 0, most, most};
  const std::string text = arguments.text("--crop");
  const Error wrong =
      for_flag("--crop", unexpected_value("X,Y,W,H in map pixels, as in 0,64,640,480", text));
  const auto parts = split(text, ',');
  std::array<std::int32_t, 4> values{};
  if (parts.size() != values.size()) return wrong;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto value = parse_integer(trim(parts[i]), i < 2 ? 0 : 1, most);
    if (!value) return wrong;
    values[i] = static_cast<std::int32_t>(*value);
  }
  return Rect{values[0], values[1], values[2], values[3]};
}

Result<AreaMarks> read_marks(const cli::Arguments& arguments) {
  constexpr std::string_view door_states[] = {"open", "closed"};
  constexpr std::string_view overlays[] = {"walls", "grid"};
  ASSET_TRY(const std::size_t doors, arguments.choice("--doors", door_states, 0));
  AreaMarks marks{.doors_closed = doors == 1};
  for (const std::string& name : arguments.all("--overlay")) {
    const Result<std::size_t> overlay = parse_choice(name, overlays);
    if (!overlay) return for_flag("--overlay", overlay.error());
    (*overlay == 0 ? marks.walls : marks.grid) = true;
  }
  return marks;
}

Result<AreaShot> read_shot(const cli::Arguments& arguments) {
  AreaShot shot;
  ASSET_TRY(shot.crop, read_crop(arguments));
  ASSET_TRY(shot.zoom, read_zoom(arguments));
  ASSET_TRY(shot.marks, read_marks(arguments));
  ASSET_TRY(shot.background, read_background(arguments));
  return shot;
}

Result<infinity::Area> read_area(const cli::Arguments& arguments, Job& job) {
  SourceOptions options{.lenient = arguments.has("--lenient")};
  for (const std::string& folder : arguments.all("--pages-in"))
    options.page_folders.push_back(path_from_utf8(folder));
  return infinity::load_area(arguments.path("WED"), options.for_loader(job),
                             arguments.path("--tileset"));
}

Result<Rect> part_on_map(const Rect& crop, Size cells) {
  const Size map{cells.width * infinity::cell_px, cells.height * infinity::cell_px};
  const Rect part = intersection(crop, rect_at({}, map));
  if (!part.empty()) return part;
  return Error(codes::usage, {}, concat("--crop: ", crop, " lies outside the map of ", map, " px"),
               "give a part of the map");
}

// Only a PNG is never held whole.
Result<void> check_shot_size(const AreaShot& shot, const Output& output) {
  const double width = shot.width();
  const double height = shot.height();
  if (output.still != ImageFileFormat::png) {
    ASSET_CHECK(checked_picture_size(output.still.value_or(ImageFileFormat::png), width, height));
  } else if (std::max(width, height) > limits::image_side ||
             width * height > static_cast<double>(limits::streamed_image_pixels)) {
    return Error(codes::over_limit, {},
                 fmt::format("the picture would be {:.0f} x {:.0f} px, but may have {} px a side "
                             "and {} pixels in all",
                             width, height, limits::image_side, limits::streamed_image_pixels),
                 "lower --zoom, or draw a part with --crop");
  }
  return {};
}

Result<Bytes> render_area_still(AreaPicture& picture, std::int64_t time_us, ImageFileFormat format,
                                Job& job) {
  if (format == ImageFileFormat::png) {
    const auto draw = [&](std::int32_t top, std::span<Rgba> rows) {
      return picture.draw_rows(time_us, top, rows);
    };
    return stream_png(picture.size(), draw, job);
  }
  ASSET_TRY(const Image whole, picture.draw(time_us));
  return encode_image_file(whole, format, job.workers);
}

Result<Bytes> render_area_loop(AreaPicture& picture, std::span<const std::int64_t> times_us,
                               AnimationFormat format, Job& job) {
  const std::int64_t frames = std::ssize(times_us) - 1;
  if (frames > limits::frames || frames * picture.size().area() > limits::image_pixels) {
    return Error(codes::over_limit, {},
                 concat("the animation would have ", frames, " frames of ", picture.size(),
                        " px, but may have ", limits::frames, " frames and ", limits::image_pixels,
                        " pixels in all"),
                 "lower --zoom, or draw a part with --crop");
  }
  ASSET_TRY(const auto encoder, make_animation_encoder(format, picture.size(), job.workers));
  job.progress.begin("drawing", frames);
  for (std::int64_t i = 0; i < frames; ++i) {
    ASSET_TRY(Image frame, picture.draw(times_us[i]));
    encoder->add(std::move(frame), times_us[i + 1] - times_us[i]);
    job.progress.step();
  }
  return encoder->finish(0);
}

Result<cli::Outcome> run_area(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_still_or_animation(arguments));
  if (!output.still) ASSET_CHECK(refuse_flag(arguments, "--time", "to an animation"));
  ASSET_TRY(const std::int64_t time_us, read_time_us(arguments));
  ASSET_TRY(AreaShot shot, read_shot(arguments));

  ASSET_TRY(infinity::Area area, read_area(arguments, job));
  ASSET_CHECK(job.log.verdict());
  const Size cells = area.wed.base().size;
  ASSET_TRY(shot.crop, part_on_map(shot.crop, cells));
  if (const auto fits = check_shot_size(shot, output); !fits)
    return fits.error().in_file(to_utf8(output.path));

  const std::int32_t tile_px = area.tilesets.front()->tile_px();
  JsonObject facts;
  facts.add("cells", cells)
      .add("tileSize", tile_px)
      .add("doors", area.wed.doors.size())
      .add("liquids", to_string(area.liquid_style));
  const auto times_us = output.still ? std::vector<std::int64_t>()
                                     : loop_times_us(area, shot.crop, shot.marks.doors_closed);
  const std::int64_t frames = output.still ? 1 : std::ssize(times_us) - 1;

  AreaPicture picture(std::move(area), shot, job.workers, job.log);
  const Size size = picture.size();
  const Result<Bytes> file = output.still
                                 ? render_area_still(picture, time_us, *output.still, job)
                                 : render_area_loop(picture, times_us, *output.animation, job);
  if (!file) return file.error().in_file(to_utf8(output.path));
  return write_view(output, *file,
                    concat(count_of(frames, "frame"), " of ", size, " px, from ", cells,
                           " cells with tiles of ", tile_px, " px"),
                    JsonObject().add("size", size).add("frames", frames).add_all(facts), job);
}

}  // namespace

cli::Command area_command() {
  return {
      "area",
      "Draw an Infinity Engine area as a picture or an animation",
      {{"WED", "The area's layout"}},
      {
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .apng or .gif to animate", true},
          {"--doors", "STATE", "open (the default) or closed"},
          {"--time", "TIME", "Draw the area as it is then, as in 250ms or 1.5s"},
          {"--zoom", "Z", "Pixels a map pixel, such as 0.25 or 4 (default 1)"},
          {"--crop", "X,Y,W,H", "Draw only this part, in map pixels"},
          {"--overlay", "KIND", "Mark the walls, or the grid of cells; repeatable"},
          {"--background", "COLOR", "rrggbb, rrggbbaa or R,G,B (default transparent)"},
          {"--tileset", "TIS", "Use this in place of the tileset that the WED names"},
          {"--pages-in", "DIR", "Also look here for pages and tilesets; repeatable"},
          {"--lenient", "", "Draw tiles that cannot be read black, and only warn"},
      },
      {"assetview area AR2600.WED -o overview.jpg --zoom 0.25",
       "assetview area AR2600.WED -o walls.png --doors closed --overlay walls",
       "assetview area AR2600.WED -o river.gif --crop 640,320,512,384 --pages-in liquids"},
      run_area};
}

}  // namespace asset::view
