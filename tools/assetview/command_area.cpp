#include <asset/core/codes.hpp>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/tileset/area_bitmap.hpp"
#include "pipeline/infinity/tileset/source.hpp"
#include "preview/pictures/area_picture.hpp"

namespace asset::view {
namespace {

Result<cli::Outcome> run_area(const cli::Arguments& arguments, Job& job) {
  constexpr std::string_view door_states[] = {"open", "closed"};
  constexpr std::string_view overlay_names[] = {"walls", "grid", "search", "light", "height"};
  ASSET_TRY(const Output output, read_output(arguments, AlsoWrites::animations, Zoom::fractional));
  ASSET_TRY(const std::int64_t time_us, read_time_us(arguments));
  ASSET_TRY(const std::size_t doors, arguments.choice("--doors", door_states, 0));
  ASSET_TRY(const unsigned overlays, read_overlays(arguments, overlay_names));
  AreaMarks marks{(overlays & 1) != 0, (overlays & 2) != 0, doors == 1};

  const SourceOptions options{.page_folders = read_page_folders(arguments),
                              .lenient = arguments.has("--lenient")};
  ASSET_TRY(infinity::Area area, infinity::load_area(arguments.path("WED"), options.for_loader(job),
                                                     arguments.path("--tileset")));
  for (const auto& [bit, kind] :
       {std::pair{4U, AreaBitmap::search}, {8U, AreaBitmap::light}, {16U, AreaBitmap::height}}) {
    if ((overlays & bit) == 0) continue;
    const std::filesystem::path wed = arguments.path("WED");
    const auto path = find_area_bitmap(wed, kind, options.page_folders, job);
    if (!path) {
      return Error(codes::file_missing, {to_utf8(wed)},
                   concat("its ", to_string(kind), " is missing"),
                   "put it beside the WED, or name its folder with --pages-in");
    }
    ASSET_TRY(marks.bitmaps.emplace_back(),
              read_area_bitmap(*path, kind, area.wed.base().size, job));
  }
  ASSET_CHECK(job.log.verdict());
  return write_view(output, render_area(std::move(area), marks, time_us, output, job), job);
}

}  // namespace

cli::Command area_command() {
  return {
      "area",
      "Draw an Infinity Engine area as a picture or an animation",
      {{"WED", "The area's layout"}},
      with_map_flags({
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .apng or .gif to animate", true},
          {"--doors", "STATE", "open (the default) or closed"},
          {"--overlay", "KIND", "walls, grid, or the search, light or height map; repeatable"},
          {"--tileset", "TIS", "Use this in place of the tileset that the WED names"},
          {"--pages-in", "DIR", "Also look here for pages, tilesets and maps; repeatable"},
          {"--lenient", "", "Draw tiles that cannot be read black, and only warn"},
      }),
      {"assetview area AR2600.WED -o overview.jpg --zoom 0.25",
       "assetview area AR2600.WED -o walls.png --doors closed --overlay walls",
       "assetview area AR2600.WED -o river.gif --crop 640,320,512,384 --pages-in liquids"},
      run_area};
}

}  // namespace asset::view
