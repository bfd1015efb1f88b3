#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/area_drawer.hpp>
#include <asset/infinity/codes.hpp>
#include <asset/raster/software_backend.hpp>
#include <set>

#include "image/image_ops.hpp"
#include "infinity/area_survey.hpp"
#include "runtime/infinity/builders.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

using namespace infinity;

class CountingBackend final : public Backend {
 public:
  Result<Texture> create_texture(Image pixels) override {
    if (refuses) return Error(codes::out_of_memory);
    const Texture texture = value_of(software.create_texture(std::move(pixels)));
    alive.insert(texture.id);
    return texture;
  }
  void destroy_texture(TextureId id) noexcept override {
    alive.erase(id);
    software.destroy_texture(id);
  }
  Result<void> render(const DrawList& list) override { return software.render(list); }

  SoftwareBackend software;
  std::set<TextureId> alive;
  bool refuses = false;
};

/// An area of one row, whose files are AREA.TIS and WATER.TIS.
struct Stage {
  MemoryFiles files;
  DiagnosticList log;
  TilesetOptions options{.files = &files, .log = &log};
  CountingBackend backend;
  AreaDrawer drawer{backend};
  DrawContext context;

  void put_paged(const std::string& name, const std::vector<Halves>& tiles, int side) {
    Records records;
    for (int i = 0; i < std::ssize(tiles); ++i) records.push_back({0, i * side, 0});
    files.put(name + ".TIS", pvrz_tis(records, side));
    files.put(name.substr(0, 1) + name.substr(2) + "00.PVRZ", page_of(tiles, side));
  }

  Result<Area> read(const std::vector<WedCell>& cells, const std::vector<WedDoor>& doors = {}) {
    const WedOverlay base{{static_cast<int>(cells.size()), 1}, "AREA", 0, cells};
    files.put("MAP.WED", wed_file({{base, {{1, 1}, "WATER", 0, {{{0, 1}}}}}, doors}));
    return load_area("MAP.WED", options);
  }

  void load(const std::vector<WedCell>& cells, const std::vector<WedDoor>& doors = {}) {
    drawer.load(value_of(read(cells, doors)), &log);
  }

  Image draw(const AreaView& view = {}, int zoom = 1) {
    backend.software.target() = Image({drawer.area().wed.base().size.width * 64 * zoom, 64 * zoom});
    context.scale({static_cast<float>(zoom), static_cast<float>(zoom)});
    value_of(drawer.draw(context, view));
    value_of(context.render(backend));
    return backend.software.target();
  }
};

Image row_of(const std::vector<Halves>& cells) {
  Image row({64 * static_cast<int>(cells.size()), 64});
  for (int i = 0; i < std::ssize(cells); ++i)
    copy_pixels(picture_of(cells[i], 64), {0, 0, 64, 64}, row, {64 * i, 0});
  return row;
}

const std::vector<Halves> water_frames{{blue, blue}, {black, black}};
constexpr std::uint8_t wet = 0b10;
constexpr std::int64_t second_frame_us = 70'000;
// 128 parts of 255 from the upper one.
constexpr Rgba blue_over_red{127, 0, 128, 255};
constexpr Rgba red_over_blue{128, 0, 127, 255};

TEST_CASE("a tile of any size and kind covers 64 map pixels") {
  const int side = GENERATE(64, 128, 256, 512);
  const std::vector<Halves> tiles{{red, blue}, {yellow, hole}};
  Stage stage;
  if (GENERATE(false, true)) {
    stage.put_paged("AREA", tiles, side);
  } else {
    stage.files.put("AREA.TIS", palette_tis(tiles, side));
  }
  stage.load({{{1}}, {{0}}, {}});
  CHECK(stage.draw() == row_of({tiles[1], tiles[0], {hole, hole}}));
}

TEST_CASE("each door shows its secondary tiles when closed, where it has any") {
  const std::vector<Halves> tiles{{red, red}, {blue, blue}, {white, white}};
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis(tiles));
  stage.load({{{0}, 1}, {{0}}, {{0}, 2}, {{0}, 2}}, {{"WIDE", {0, 1}}, {"NARROW", {2}}});
  CHECK(stage.draw() == Image({256, 64}, red));
  stage.drawer.set_door_closed(0, true);
  CHECK(stage.draw() == row_of({tiles[1], tiles[0], tiles[0], tiles[0]}));
  stage.drawer.set_door_closed(0, false);
  stage.drawer.set_door_closed(1, true);
  CHECK(stage.draw() == row_of({tiles[0], tiles[0], tiles[2], tiles[0]}));
}

TEST_CASE("cells and liquids are animated, each at its own speed") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, hole}, {white, hole}}));
  stage.files.put("WATER.TIS", palette_tis(water_frames));
  stage.load({{{1, 0}, {}, wet, 2}});
  CHECK(stage.draw() == row_of({{white, blue}}));
  CHECK(stage.draw({.time_us = second_frame_us}) == row_of({{white, black}}));
  CHECK(stage.draw({.time_us = 540'000}) == row_of({{red, blue}}));
}

TEST_CASE("the liquid style is told from the pixels, and drawn in its order") {
  struct Case {
    LiquidStyle style;
    std::vector<Halves> tiles;
    Rgba liquid;
    Rgba without_liquid;
  };
  const bool paged = GENERATE(false, true);
  for (const Case& each :
       {Case{LiquidStyle::bg1, {{yellow, hole}, {hole, hole}}, blue, hole},
        Case{LiquidStyle::bg2, {{white, red}, {yellow, hole}}, blue_over_red, red},
        Case{LiquidStyle::ee, {{yellow, hole}, {hole, red}}, red_over_blue, red}}) {
    CAPTURE(to_string(each.style));
    Stage stage;
    stage.files.put("AREA.TIS", palette_tis(each.tiles));
    if (paged) stage.put_paged("AREA", each.tiles, 64);
    stage.load({{{0}, 1, wet}});
    CHECK(codes_in(stage.log.items()) == "T110");
    CHECK(stage.draw() == row_of({{yellow, each.without_liquid}}));

    stage.files.put("WATER.TIS", palette_tis(water_frames));
    stage.load({{{0}, 1, wet}, {{0}, 1}});
    CHECK(stage.drawer.area().liquid_style == each.style);
    CHECK(stage.draw() == row_of({{yellow, each.liquid}, each.tiles[0]}));
  }
}

TEST_CASE("only the first 8,192 cells with a liquid decide its style") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, hole}}));
  stage.files.put("WATER.TIS", palette_tis(water_frames));
  Wed wed = value_of(stage.read({{{0}, {}, wet}})).wed;
  wed.overlays[0].size = {8193, 1};
  wed.overlays[0].cells.assign(8193, {{0}, {}, wet});
  std::size_t voters = 0;
  const auto count_only = [&](std::size_t count, const auto& /*vote*/) { voters = count; };
  CHECK(judge_liquid_style(wed, 1, {}, count_only) == LiquidStyle::none);
  CHECK(voters == 8192);
}

TEST_CASE("in the BG2 style a liquid cell with no secondary is open water") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, red}, {red, hole}}));
  stage.files.put("WATER.TIS", palette_tis(water_frames));
  stage.load({{{0}, 1, wet}, {{0}, {}, wet}});
  CHECK(stage.draw() == row_of({{red, blue_over_red}, {blue_over_red, blue_over_red}}));
}

TEST_CASE("a door in a liquid keeps its secondary tile for itself") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, hole}, {hole, white}}));
  stage.files.put("WATER.TIS", palette_tis(water_frames));
  stage.load({{{0}, 1, wet}}, {{"SLUICE", {0}}});
  CHECK(stage.draw() == row_of({{red, blue}}));
  stage.drawer.set_door_closed(0, true);
  CHECK(stage.draw() == row_of({{blue, white}}));
}

TEST_CASE("an EE shore stays opaque when it is filtered and its liquid is missing") {
  Stage stage;
  stage.put_paged("AREA", {{yellow, hole}, {hole, red}}, 64);
  stage.load({{{0}, 1, wet}});
  const Image picture = stage.draw({}, 4);
  CHECK(std::ranges::count(picture.pixels(), 255, &Rgba::a) == 256 * 256);
}

TEST_CASE("a liquid and the base each keep their scale, whichever is met first") {
  const int base_side = GENERATE(256, 64);
  const int liquid_side = 256 + 64 - base_side;
  const bool liquid_first = GENERATE(false, true);
  Stage stage;
  stage.put_paged("AREA", {{red, yellow}, {hole, hole}}, base_side);
  stage.files.put("WATER.TIS", palette_tis({{blue, white}, {black, black}}, liquid_side));
  std::vector<WedCell> cells{{{0}}, {{1}, {}, wet}};
  std::vector<Halves> expected{{red, yellow}, {blue, white}};
  if (liquid_first) {
    std::swap(cells[0], cells[1]);
    std::swap(expected[0], expected[1]);
  }
  stage.load(cells);
  CHECK(stage.draw() == row_of(expected));
  CHECK(stage.drawer.cache().look_of("area") == TilesetLook{base_side / 64, Sampling::bilinear});
  CHECK(stage.drawer.cache().look_of("water") == TilesetLook{liquid_side / 64, Sampling::nearest});
}

TEST_CASE("an assumed tile size does not reach the liquids") {
  Stage stage;
  stage.files.put("AREA.TIS", without_header(pvrz_tis({{-1, 0, 0}})));
  stage.files.put("WATER.TIS", without_header(pvrz_tis({{-1, 0, 0}, {-1, 0, 0}})));
  stage.options.assumed_tile_size = 256;
  stage.load({{{0}, {}, wet}});
  CHECK(stage.drawer.cache().look_of("AREA").scale == 4);
  CHECK(stage.drawer.cache().look_of("WATER").scale == 1);
}

TEST_CASE("a tileset that the cache has no room for is drawn at scale 1, until the next load") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, blue}}, 128));
  stage.load({{{0}}});
  TilesetCache& cache = stage.drawer.cache();
  cache.clear();
  for (int i = 0; i < 16; ++i) cache.set(concat("OTHER", i), {});
  CHECK_FALSE(cache.set("AREA", {2}));
  CHECK(stage.draw() == row_of({{red, red}}));
  stage.load({{{0}}});
  CHECK(cache.size() == 1);
  CHECK(stage.draw() == row_of({{red, blue}}));
}

TEST_CASE("only visible cells are drawn, and only their textures are kept") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis(std::vector<Halves>(130, {red, blue})));
  stage.load({{{0}}, {{64}}, {{129}}});
  CHECK(stage.backend.alive.empty());
  CHECK(stage.draw({.visible = Rect{-50, -50, 40, 400}}) == Image({192, 64}));
  CHECK(stage.draw() == row_of({{red, blue}, {red, blue}, {red, blue}}));
  stage.drawer.release_unseen();
  CHECK(stage.backend.alive.size() == 3);
  CHECK(stage.draw({.visible = Rect{64, 63, 64, 9}}) ==
        row_of({{hole, hole}, {red, blue}, {hole, hole}}));
  stage.drawer.release_unseen();
  CHECK(stage.backend.alive.size() == 1);
  {
    AreaDrawer other(stage.backend);
    other.load(stage.drawer.area());
    value_of(other.draw(stage.context));
  }
  stage.load({{{0}}});
  CHECK(stage.backend.alive.empty());
}

TEST_CASE("a refused texture fails the frame, and the next one recovers") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, blue}}));
  stage.load({{{0}}});
  stage.backend.refuses = true;
  CHECK(code_of(stage.drawer.draw(stage.context)) == codes::out_of_memory);
  stage.backend.refuses = false;
  CHECK(stage.draw() == row_of({{red, blue}}));
}

TEST_CASE("a warm frame allocates nothing") {
  SoftwareBackend backend({512, 384});
  AreaDrawer drawer(backend);
  drawer.load(value_of(load_area(fixture("area/GLADE.WED"))));
  DrawContext context;
  bool drawn = true;
  const auto play = [&] {
    for (int frame = 0; frame < 6; ++frame) {
      drawer.set_door_closed(0, frame % 2 == 0);
      drawn = drawn && drawer.draw(context, {.time_us = frame * second_frame_us}).ok() &&
              context.render(backend).ok();
    }
    drawer.release_unseen();
  };
  CHECK(allocations_in(play) > 0);
  CHECK(allocations_in(play) == 0);
  CHECK(drawn);
}

TEST_CASE("tiles and cells that do not exist are named, and black only on request") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, red}}));
  const std::vector<WedCell> cells{{{0}, 7}, {{1}}};
  const std::vector<WedDoor> doors{{"GATE", {0, 2}}};
  const auto area = stage.read(cells, doors);
  REQUIRE_FALSE(area.ok());
  CHECK(codes_in(area.error().diagnostics()) == "T109 T109 T102");
  for (const char* part : {"MAP.WED", "cell 0 (0, 0) of door \"GATE\" names the secondary tile 7",
                           "cell 1 (1, 0) names the primary tile 1", "names cell 2"})
    CHECK(mentions(to_string(area.error()), part));

  stage.options.lenient = true;
  stage.load(cells, doors);
  CHECK(codes_in(stage.log.items()) == "T109 T109 T102");
  CHECK(stage.draw() == row_of({{red, red}, {black, black}}));
}

TEST_CASE("the cells of one door that lack tiles are one diagnostic") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, red}}));
  const auto area = stage.read({{{0}, 7}, {{4}, 8}, {{0}, 9}}, {{"GATE", {0, 1, 2}}});
  REQUIRE_FALSE(area.ok());
  CHECK(codes_in(area.error().diagnostics()) == "T109");
  CHECK(mentions(to_string(area.error()),
                 "cells 0 to 2 of door \"GATE\" name the primary tile 4 and the secondary tiles "
                 "7 to 9"));
}

TEST_CASE("a liquid with too few tiles is left out with a warning") {
  Stage stage;
  stage.files.put("AREA.TIS", palette_tis({{red, hole}}));
  stage.files.put("WATER.TIS", palette_tis({{blue, blue}}));
  stage.load({{{0}, {}, 0xFF}});
  CHECK(codes_in(stage.log.items()) == "T109");
  CHECK(stage.draw() == row_of({{red, hole}}));
}

TEST_CASE("the base is the tileset given, else the one named, else the WED's namesake") {
  Stage stage;
  CHECK(code_of(stage.read({{{0}}})) == codes::file_missing);
  for (const std::string name : {"MAP", "AREA"}) {
    stage.files.put(name + ".TIS", palette_tis({{red, red}}));
    CHECK(value_of(load_area("MAP.WED", stage.options)).tilesets[0]->name() == name);
  }
  CHECK(value_of(load_area("MAP.WED", stage.options, "MAP.TIS")).tilesets[0]->name() == "MAP");
}

}  // namespace
}  // namespace asset::test
