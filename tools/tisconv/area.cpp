#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/infinity/area/make_area.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

Result<DoorPlace> parse_door(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '=');
  const auto fields = parts.size() == 2 ? split(parts[1], ',') : std::vector<std::string_view>();
  if (fields.size() != 2 && fields.size() != 4)
    return unexpected_value("NAME=X,Y or NAME=X,Y,W,H", text);
  if (!is_safe_resref(parts[0]))
    return unexpected_value("a name of up to eight ASCII letters", parts[0]);
  std::array<std::int32_t, 4> numbers{};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    ASSET_TRY(const std::int64_t number, parse_integer(trim(fields[i]), i < 2 ? 0 : 1, 1 << 24));
    numbers[i] = static_cast<std::int32_t>(number);
  }
  return DoorPlace{upper_ascii(parts[0]), {numbers[0], numbers[1], numbers[2], numbers[3]}};
}

Result<AreaRequest> read_area_request(const cli::Arguments& arguments) {
  for (const auto& [flag, needed] :
       {std::pair{"--door", "--closed"}, {"--water-tileset", "--water"}}) {
    if (arguments.has(flag) && !arguments.has(needed))
      return Error(codes::usage, {}, concat(flag, " needs ", needed), "add that, or leave it out");
  }
  AreaRequest request{arguments.path("DAY"),      arguments.path("--night"),
                      arguments.path("--closed"), arguments.path("--night-closed"),
                      arguments.path("--water"),  arguments.text("--water-tileset", "WTLAKE")};
  for (const std::string& text : arguments.all("--door")) {
    const Result<DoorPlace> door = parse_door(text);
    if (!door) return for_flag("--door", door.error());
    request.doors.push_back(*door);
  }
  for (const auto& [flag, kind] : {std::pair{"--search", AreaBitmap::search},
                                   {"--light", AreaBitmap::light},
                                   {"--night-light", AreaBitmap::night_light},
                                   {"--height", AreaBitmap::height}}) {
    if (arguments.has(flag)) request.masks[kind] = arguments.path(flag);
  }
  return request;
}

Result<cli::Outcome> run_area(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  ASSET_TRY(const AreaRequest request, read_area_request(arguments));
  ASSET_TRY(const MadeArea made, make_area(request, arguments.path("--output"), conversion, job));

  cli::Outcome outcome{.main_output = made.wed};
  std::vector<Json> encoded, files, doors;
  for (const Converted& file : made.encoded) {
    const cli::Outcome one = outcome_of(file);
    outcome.summary_lines.push_back(one.summary);
    encoded.push_back(one.json);
  }
  for (const std::filesystem::path& file : made.other_files) {
    if (file != made.wed) outcome.summary_lines.push_back(to_utf8(file));
    files.emplace_back(to_utf8(file));
  }
  for (const auto& [name, cells, box] : made.new_doors) {
    outcome.summary_lines.push_back(concat(
        "door ", name, ": ", count_of(static_cast<std::int64_t>(cells), "cell"), " in ", box));
    doors.push_back(JsonObject().add("name", name).add("cells", cells).add("bounds", box));
  }
  outcome.summary =
      concat(to_utf8(made.wed), ": ", made.cells, " cells, ", made.liquid_cells, " with a liquid, ",
             count_of(std::ssize(doors), "new door"), made.has_night ? ", day and night" : "");
  outcome.json.add("output", to_utf8(made.wed)).add("cells", made.cells);
  outcome.json.add("liquidCells", made.liquid_cells).add("night", made.has_night);
  outcome.json.add("doors", Json::list(doors)).add("encoded", Json::list(encoded));
  outcome.json.add("files", Json::list(files));
  return outcome;
}

}  // namespace

cli::Command area_command() {
  return {
      "area",
      "Make all the graphics of an area from paintings, or add doors or a night to one",
      {{"DAY", "The painting by day with its doors open; or the WED or TIS of an area"}},
      with_flags(
          {{"-o,--output", "WED", "The area's WED; its other files go beside it", true},
           {"--night", "PICTURE", "The painting by night"},
           {"--closed", "PICTURE", "The day painting with its doors closed"},
           {"--night-closed", "PICTURE", "The same by night (default: the day's doors, dimmed)"},
           {"--door", "NAME=X,Y[,W,H]",
            "Name the door at this point or in this rectangle; may be repeated"},
           {"--water", "MASK", "Water is white on black, or painted on a transparent picture"},
           {"--water-tileset", "NAME", "A liquid of the game (default WTLAKE), or your own .tis"},
           {"--search", "MASK", "Where creatures can walk, in the search map's 16 colours"},
           {"--light", "MASK", "The tint of creatures by day"},
           {"--night-light", "MASK", "The tint of creatures by night"},
           {"--height", "MASK", "The height of the ground: mid grey is level"},
           {"--cell-size", "N", "The minimap's pixels a cell (default 6)"}},
          {"--target", "--wed", "--tile-size", "--quality", "--page-size", "--pages-in",
           "--liquids"}),
      {"tisconv area day.png --night night.png --closed closed.png --water water.png -o "
       "ee/XX0100.WED",
       "tisconv area day.png -o bg2/XX0100.WED --target classic --search walkable.png",
       "tisconv area AR0100.WED --closed closed.png --door GATE=410,220 -o changed/"},
      run_area};
}

}  // namespace asset::tisconv
