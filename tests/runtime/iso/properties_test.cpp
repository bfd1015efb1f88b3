#include <asset/iso/tile_map.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

TEST_CASE("a class is flattened, a list keeps its shape, and a null adds nothing") {
  Properties stats;
  stats.add("hp", {3.0});
  stats.add("tags", {std::vector<PropertyValue>{{std::string("a")}, {}, {true}}});
  Properties all;
  all.add("nothing", {});
  CHECK(all.empty());
  all.add("stats", {stats});
  CHECK(all.number("stats.hp") == 3);
  REQUIRE(all.list("stats.tags").size() == 3);
  CHECK(all.list("stats.tags")[0].text() == "a");
  CHECK(all.list("stats.tags")[1].members() == nullptr);
  CHECK(all.list("stats.tags")[2].boolean() == true);
  CHECK(all.list("stats.hp").empty());
  // The scalars of a list are items too.
  CHECK(all.items.size() == 3);
  CHECK(all.text("stats.tags") == "a");
}

TEST_CASE("the frozen hexagonal map of version 2 opens whole") {
  const TileMap map = value_of(load_map(fixture("v2/hive/hive.map.json")));
  const MapInfo& info = map.info();
  CHECK(info.projection.hex_axis == StaggerAxis::y);
  CHECK(info.projection.hex_side == 8);
  const Point cell = info.editor_grid.to_map({2, 1});
  CHECK(map.cell(0, cell).flips == TileFlips{.turned_120 = true});
  CHECK(map.actor_at(cell_center(cell), {}).height == 1);
  CHECK(map.layers()[1].blend == BlendMode::multiply);
  CHECK(info.tilesets.at(0).children.at(0).children.at(0).properties.number("speed") == 0.5);
  CHECK(info.groups.at(0).class_name == "Weather");
  CHECK(info.project_properties.text("title") == "Hive");

  std::vector<const MapObject*> found;
  map.objects_at(2, cell, found);
  REQUIRE(found.size() == 1);
  const Properties& chest = found[0]->properties;
  REQUIRE(chest.list("loot").size() == 2);
  const Properties* coins = chest.list("loot")[1].members();
  REQUIRE(coins != nullptr);
  CHECK(coins->number("count") == 9);
  CHECK(coins->text("$class") == "Drop");
  CHECK(std::filesystem::is_regular_file(map.file_path(chest.text("icon").value_or(""))));
  CHECK(map.layers()[2].objects.at(0).text_style.number("pixelsize") == 9);
}

TEST_CASE("the frozen oblique map of version 2 opens whole") {
  const TileMap map = value_of(load_map(fixture("v2/hive/slope.map.json")));
  CHECK(map.info().projection.to_screen({1, 2}) == Vec2{16 + 2 * 5, 2 * 16 - 2});
  CHECK(map.layers()[map.actor_layer()].keeps_order);
}

}  // namespace
}  // namespace asset::test
