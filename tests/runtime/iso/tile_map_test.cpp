#include <asset/iso/codes.hpp>
#include <asset/scene/map_drawer.hpp>

#include "iso/grid.hpp"
#include "pipeline/maps/bake/bake_map.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

struct Landscape {
  TileMap map;
  MapDrawer drawer;
  Atlas atlas;
  DrawContext context{};

  // Through a game's own reader, with the folder gone.
  static Landscape load() {
    static MemoryFiles files = [] {
      const ScratchFolder folder;
      DiagnosticList log;
      Progress progress;
      Job job(log, progress, {.threads = 1});
      value_of(bake_map(fixture("landscape/landscape.tmx"), folder / "m",
                        {.chunk_tiles = 4, .max_chunks = 99}, job));
      MemoryFiles baked;
      for (const std::string& name : DiskFileReader().list(folder.path()))
        baked.put(name, value_of(DiskFileReader().read(folder / name)));
      return baked;
    }();
    TileMap map = value_of(load_map("m.map.json", {&files}));
    LoadedAtlas art = value_of(map.load_atlas({&files}));
    const Texture page{TextureId{1}, art.pages.at(0).size()};
    MapDrawer drawer = value_of(MapDrawer::create(map, art.atlas, {&page, 1}));
    return {std::move(map), std::move(drawer), std::move(art.atlas)};
  }

  [[nodiscard]] std::size_t layer(std::string_view name) const {
    return value_of(map.find_layer(name));
  }

  // The top left corners of the quads whose frames' names start so.
  std::vector<Vec2> drawn(std::string_view prefix,
                          const RectF& visible = {-2e3F, -2e3F, 4e3F, 4e3F}) {
    drawer.draw(context, map, {visible});
    value_of(context.finish());
    std::vector<Vec2> corners;
    const DrawList list = context.list();
    for (const Batch& batch : list.color) {
      for (std::size_t i = 0; i < batch.indices.size(); i += 6) {
        const std::uint32_t first = batch.indices[i];
        if (atlas.frame(list.frames[first]).name.starts_with(prefix))
          corners.push_back(list.vertices[first].position);
      }
    }
    return corners;
  }
};

TEST_CASE("a map gives its tiles, properties and objects by cell") {
  const Landscape land = Landscape::load();
  const MapTile* water = land.map.tile_at(land.layer("ground"), {2, 9});
  REQUIRE(water != nullptr);
  CHECK(water->class_name == "water");
  CHECK(water->properties.boolean("solid") == true);
  CHECK_FALSE(water->properties.number("solid"));
  CHECK(land.map.tile_at(land.layer("ground"), {-1, INT32_MAX}) == nullptr);
  std::vector<const MapObject*> found;
  land.map.objects_at(land.layer("objects"), {9, 7}, found);
  REQUIRE(found.size() == 1);
  CHECK(found[0]->name == "hero");
  CHECK(mentions(to_string(land.map.find_layer("prop").error()), "did you mean \"props\""));
  // Astride the cliff between heights 5 and 3.
  CHECK(land.map.actor_at({6.5F, 6.125F}, {}).height == 5);
  CHECK(land.map.actor_at({6.5F, 6.25F}, {}).height == 3);
}

TEST_CASE("edits of tiles, heights and objects show in the next frame") {
  Landscape land = Landscape::load();
  const std::size_t props = land.layer("props");
  const MapCell pine = land.map.cell(props, {0, 0});
  for_each_cell({0, 0, 14, 14}, [&](Point cell) { value_of(land.map.set_cell(props, cell, {})); });
  CHECK(land.drawn("props").empty());

  CHECK(code_of(land.map.set_cell(props, {-1, 2}, pine)) == codes::cell_not_covered);
  CHECK(code_of(land.map.set_cell(props, {1, 2}, {9999})) == codes::unknown_tile);
  CHECK(code_of(land.map.set_cell(land.layer("objects"), {1, 2}, pine)) == codes::unknown_layer);
  value_of(land.map.ground(props)->ensure_chunk({-1, 2}));
  value_of(land.map.set_cell(props, {-1, 2}, pine));
  const Vec2 level = land.drawn("props").at(0);
  REQUIRE(land.map.ground(props)->set_height({-1, 2}, 100) == HeightEdit::done);
  const Vec2 raised = level - Vec2{0, 1600};
  CHECK(land.drawn("props", {raised.x, raised.y, 1, 1}) == std::vector{raised});

  const std::size_t objects = land.layer("objects");
  CHECK(land.drawn("cottage").size() == 4);
  land.map.set_object_visible(objects, 0, false);
  CHECK(land.drawn("cottage").empty());
}

TEST_CASE("a view draws only what it shows, and a warm frame allocates nothing") {
  Landscape land = Landscape::load();
  CHECK(land.drawn("ground").size() == 196);
  CHECK(land.drawn("ground", {-1, 410, 2, 2}).size() == 1);
  CHECK(land.drawn("", {2000, 0, 640, 480}).empty());
  std::vector<Actor> actors(3, land.map.actor_at({9.5F, 7.5F}, {-8, -32, 16, 32}));
  bool finished = false;
  const auto frame = [&] {
    land.drawer.draw(land.context, land.map, {land.drawer.bounds(land.map), 12345}, actors);
    finished = land.context.finish().ok();
  };
  frame();
  CHECK(allocations_in(frame) == 0);
  CHECK(finished);
}

}  // namespace
}  // namespace asset::test
