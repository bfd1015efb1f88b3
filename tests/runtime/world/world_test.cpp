#include <asset/core/codes.hpp>
#include <asset/game/level.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/world/world.hpp>

#include "core/text.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

// "Hall" covers [0, 4) by [0, 4), and "Yard" [4, 8) by [2, 6).
World frozen_world() { return value_of(load_world(fixture("v2/world/keep.world.json"))); }

std::string names_touching(const World& world, const RectF& area) {
  std::vector<const WorldMap*> found{nullptr};
  world.maps_touching(area, found);
  std::string names;
  for (const WorldMap* map : found) names += map->name;
  return names;
}

Result<World> parse_maps(std::string_view maps, int version = 1) {
  const std::string text = concat(R"({"format": "libasset.world", "version": )", version,
                                  R"(, "worlds": [)", maps, "]}");
  MemoryFiles files;
  files.put("w.json", Bytes(bytes_of(text).begin(), bytes_of(text).end()));
  return load_world("w.json", &files);
}

TEST_CASE("a world says which maps overlap or touch a rectangle") {
  const World world = frozen_world();
  CHECK(names_touching(world, {1, 1, 0, 0}) == "Hall");
  CHECK(names_touching(world, {3.5F, 3, 1, 1}) == "HallYard");
  CHECK(names_touching(world, {8, 6, 5, 5}) == "Yard");
  CHECK(names_touching(world, {4.25F, 0, 9, 1.75F}).empty());
  CHECK(names_touching(world, {-1e30F, -1e30F, 1e31F, 1e31F}) == "HallYard");
}

TEST_CASE("a query of a world allocates nothing once its list has grown") {
  const World world = frozen_world();
  std::vector<const WorldMap*> found;
  world.maps_touching({0, 0, 9, 9}, found);
  CHECK(allocations_in([&] { world.maps_touching({0, 0, 9, 9}, found); }) == 0);
}

TEST_CASE("a map of a world is found by its name or id, and knows its neighbours") {
  const World world = frozen_world();
  const WorldMap* yard = world.find_map("Yard");
  REQUIRE(yard != nullptr);
  CHECK(world.find_map("iid-Yard") == yard);
  CHECK(world.find_map("") == nullptr);
  CHECK(yard->offset == Vec2{4, 2});
  REQUIRE(yard->neighbors.size() == 1);
  CHECK(world.maps[yard->neighbors[0].map].name == "Hall");
  CHECK(yard->neighbors[0].side == WorldSide::west);
  CHECK(value_of(load_worlds(fixture("v2/world/keep.world.json"))).at(1).name == "Below");
}

TEST_CASE("the levels of a world share the textures of its atlas") {
  const World world = frozen_world();
  SoftwareBackend backend({8, 6});
  const Sprites tiles = value_of(load_sprites(backend, world.atlas_path));
  DrawContext context;
  for (const WorldMap& map : world.maps) {
    Level level = value_of(load_level(backend, map.path, tiles));
    context.push();
    context.translate(map.offset);
    level.draw_view(context, {.visible = {0, 0, 4, 4}});
    context.pop();
  }
  // The levels are gone, and with them any textures of their own.
  REQUIRE(context.render(backend));
  CHECK(backend.target().pixels().front() == Rgba{255, 0, 0, 255});
  CHECK(backend.target().pixels().back() == Rgba{0, 0, 255, 255});
}

TEST_CASE("a damaged or newer index is refused") {
  const std::string start =
      R"({"maps": [{"name": "a", "file": "a", "crc32": 0, "offset": [0, 0], )";
  CHECK(parse_maps(start + R"("bounds": [0, 0, 1, 1]}]})").ok());
  for (const std::string& maps :
       {std::string(), start + R"("bounds": [0, 0, -1, 1]}]})",
        start + R"("bounds": [2e9, 0, 1, 1]}]})",
        start + R"("bounds": [0, 0, 1, 1], "neighbors": [{"map": 1, "side": "n"}]}]})"})
    CHECK(parse_maps(maps).error().code() == codes::json_bad_value);
  CHECK(parse_maps("", 2).error().code() == codes::newer_version);
}

}  // namespace
}  // namespace asset::test
