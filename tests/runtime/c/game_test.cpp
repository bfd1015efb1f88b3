// The expected values are those of fixtures/hero, fixtures/landscape and far.tmx.

#include "runtime/c/session.hpp"

namespace asset::test {
namespace {

using namespace std::string_view_literals;

TEST_CASE("a machine takes events, and gives signals, flags, tags and poses") {
  const Session game;
  asset_character* hero = game.hero.get();
  CHECK(asset_character_send(hero, "walk", ASSET_WEST) == 0);
  CHECK(asset_character_is_set(hero, "moving") == 1);
  CHECK(asset_character_advance(hero, 0.45) == 2);
  CHECK(asset_character_signal(hero, 1) == "footstep"sv);
  CHECK(asset_character_signal(hero, 2) == nullptr);

  CHECK(asset_character_send(hero, "meleeSwing", ASSET_NO_DIRECTION) == 0);
  CHECK(asset_character_has_tag(hero, "busy") == 1);
  CHECK(asset_character_advance(hero, 0.159999) == 0);
  CHECK(asset_character_advance(hero, -5) == 0);
  CHECK(asset_character_advance(hero, 0.000001) == 1);
  CHECK(asset_character_signal(hero, 0) == "meleeHit"sv);
  const asset_pose pose = pose_of(game.hero);
  CHECK(concat(pose.state, ' ', pose.clip, ' ', pose.frame_name, ' ', pose.frame_index, " of ",
               pose.frame_count) == "melee melee melee/2 2 of 6");
  CHECK(asset_sprites_name(game.art.get(), ASSET_FRAMES, pose.frame_id) == "melee/2"sv);
  CHECK((pose.mirrored && pose.facing == ASSET_WEST && !pose.finished));
  CHECK((pose.anchor.x == 30 && pose.anchor.y == 52));
  REQUIRE((pose.box_count == 1 && pose.point_count == 1));

  // The box [38, 11, 22, 32] and the point [41, 40], mirrored about the anchor.
  asset_character_set_scale(hero, 2);
  asset_character_set_position(hero, 0, 0, 5);
  asset_rect box;
  asset_vec2 hand;
  CHECK(asset_character_box(hero, 0, &box) == "hit"sv);
  CHECK(concat(box.x, ' ', box.y, ' ', box.width, ' ', box.height) == "-60 -87 44 64");
  CHECK(asset_character_point(hero, 0, &hand) == "hand"sv);
  CHECK(Vec2{hand.x, hand.y} == Vec2{-22, -29});

  CHECK(asset_character_send(hero, "wlak", ASSET_NO_DIRECTION) == -1);
  CHECK(mentions(asset_error(), "did you mean \"walk\""));
  CHECK(asset_character_is_set(hero, "flying") == -1);
}

TEST_CASE("a save restores a character, with a machine or without") {
  const Session game;
  const std::string path = to_utf8(fixture("hero/player.machine.json"));
  const auto machine = own(asset_machine_load(game.loader.get(), path.c_str()), asset_machine_free);
  const auto twin = own(asset_character_with_machine(game.art.get(), machine.get(), nullptr, 0),
                        asset_character_free);
  asset_character_send(game.hero.get(), "walk", ASSET_WEST);
  asset_character_advance(game.hero.get(), 0.35);
  const std::string saved = asset_character_save(game.hero.get());
  REQUIRE(asset_character_restore(twin.get(), saved.c_str()));
  CHECK(pose_of(twin).frame_name == "walk/3"sv);
  CHECK(asset_character_advance(twin.get(), 0.05) == 1);

  const auto puppet =
      own(asset_character_with_clip(game.art.get(), "melee", ASSET_EAST), asset_character_free);
  CHECK_FALSE(asset_character_restore(puppet.get(), saved.c_str()));
  CHECK_FALSE(asset_character_restore(puppet.get(), "{"));
  asset_character_set_speed(puppet.get(), 2);
  CHECK(asset_character_advance(puppet.get(), 0.08) == 1);
  CHECK(asset_character_signal(puppet.get(), 0) == "hit"sv);
  const std::string swinging = asset_character_save(puppet.get());
  CHECK(asset_character_play(puppet.get(), "idle"));
  CHECK(asset_character_restore(puppet.get(), swinging.c_str()));
  asset_character_set_paused(puppet.get(), true);
  asset_character_advance(puppet.get(), 1);
  CHECK(pose_of(puppet).frame_name == "melee/2"sv);
  asset_character_restart(puppet.get());
  asset_character_face(puppet.get(), ASSET_WEST);
  CHECK((pose_of(puppet).frame_index == 0 && pose_of(puppet).mirrored));
}

TEST_CASE("a crowd gives its markers and the ends of its clips") {
  const Session game;
  asset_crowd* crowd = game.crowd.get();
  for (const char* clip : {"walk", "idle", "idle"}) asset_crowd_add(crowd, game.clip(clip), 4);
  CHECK(asset_crowd_play(crowd, 2, game.clip("melee")));
  CHECK(asset_crowd_set_speed(crowd, 2, 2));
  CHECK(asset_crowd_remove(crowd, 0));
  CHECK(asset_crowd_play(crowd, 1, game.clip("walk")));
  CHECK(asset_crowd_skip(crowd, 1, 0.3));
  REQUIRE(asset_crowd_advance(crowd, 0.215) == 3);  // The swing takes 430 ms.
  std::string events;
  for (const auto& [index, marker] : std::span(asset_crowd_events(crowd), 3))
    events += concat(index, ' ', marker != nullptr ? marker : "end", ';');
  CHECK(events == "0 hit;0 end;1 step;");
  CHECK(asset_crowd_advance(crowd, 0) == 0);
  CHECK(asset_crowd_events(crowd) != nullptr);
}

TEST_CASE("a level gives its layers, objects, tiles and properties") {
  const Session game;
  asset_level* level = game.level.get();
  asset_map map;
  REQUIRE(asset_level_map(level, &map));
  CHECK(Size{map.tile_width, map.tile_height} == Size{64, 32});

  const std::int32_t objects = asset_level_find_layer(level, "objects");
  asset_layer layer;
  REQUIRE(asset_level_layer(level, objects, &layer));
  REQUIRE((layer.kind == ASSET_OBJECT_LAYER && layer.object_count == 2));
  asset_object start;
  REQUIRE(asset_level_object(level, objects, 1, &start));
  CHECK(concat(start.name, ' ', start.class_name, ' ', start.id) == "hero start 2");
  CHECK(Vec2{start.position.x, start.position.y} == Vec2{304 / 32.0F, 240 / 32.0F});
  CHECK((start.shape == ASSET_POINT && start.visible));
  CHECK(asset_level_show_object(level, objects, 1, false));
  CHECK(asset_level_show_layer(level, objects, false));
  CHECK((asset_level_object(level, objects, 1, &start) && !start.visible));
  CHECK((asset_level_layer(level, objects, &layer) && !layer.visible));

  constexpr std::uint32_t torch = 406;
  const std::int32_t props = asset_level_find_layer(level, "props");
  std::uint32_t cell = 0;
  CHECK(asset_level_set_cell(level, props, 9, 7, torch));
  CHECK((asset_level_cell(level, props, 9, 7, &cell) && cell == torch));
  CHECK((asset_level_cell(level, props, -99, 7, &cell) && cell == 0));
  CHECK_FALSE(asset_level_set_cell(level, props, 9, 7, 9999));
  asset_tile tile;
  REQUIRE(asset_level_tile(level, torch, &tile));
  CHECK(tile.class_name == "torch"sv);
  CHECK(asset_properties_count(tile.properties) == 2);
  const auto property = [&](const char* name) {
    asset_property found;
    REQUIRE(asset_properties_get(tile.properties, asset_properties_find(tile.properties, name),
                                 &found));
    return found;
  };
  CHECK((property("flameHeight").type == ASSET_NUMBER && property("flameHeight").number == 32));
  CHECK((property("solid").type == ASSET_BOOLEAN && property("solid").number == 1));
}

TEST_CASE("a level gives its background, text properties and collision shapes") {
  const auto loader = own(asset_loader_create_without_decoder(nullptr, nullptr), asset_loader_free);
  const auto level = own(asset_level_load(loader.get(), "far.map.json", nullptr), asset_level_free);
  asset_map map;
  asset_property music;
  REQUIRE(asset_level_map(level.get(), &map));
  CHECK(map.background == 0x102030FF);
  REQUIRE(asset_properties_get(map.properties, 0, &music));
  CHECK((music.name == "music"sv && music.type == ASSET_TEXT && music.text == "wind"sv));
  asset_object shape;
  REQUIRE(asset_level_tile_shape(level.get(), 1, 0, &shape));
  REQUIRE((shape.shape == ASSET_POLYGON && shape.point_count == 3));
  CHECK(Vec2{shape.position.x, shape.position.y} == Vec2{2, 3});
  CHECK(Vec2{shape.points[1].x, shape.points[2].y} == Vec2{8, 5});
}

TEST_CASE("raised ground lifts a position, and is what picking finds") {
  const Session game;
  asset_level* level = game.level.get();
  REQUIRE(asset_level_set_height(level, 9, 7, 20));
  std::int32_t height = 0;
  CHECK((asset_level_height(level, 10.1F, 7.5F, 0.25F, &height) && height == 20));
  asset_vec2 pixel;
  REQUIRE(asset_level_pixel_of(level, 9.5F, 7.5F, &pixel));
  CHECK(Vec2{pixel.x, pixel.y} == Vec2{(9.5F - 7.5F) * 32, (9.5F + 7.5F - 20) * 16});

  const asset_camera camera{200, 100, pixel, 2};
  const auto pick = [&](float x, float y) {
    asset_vec2 seen;
    asset_picked picked;
    REQUIRE(asset_camera_to_level(&camera, x, y, &seen));
    REQUIRE(asset_level_pick(level, seen.x, seen.y, &picked));
    return picked.found ? concat(picked.x, ' ', picked.y, picked.on_top ? " top" : " cliff") : "";
  };
  CHECK(pick(100, 50) == "9 7 top");
  CHECK(pick(101, 100) == "9 7 cliff");
  CHECK(pick(-9000, 0).empty());
  asset_vec2 step;
  CHECK((asset_level_to_cells(level, 32, 16, &step) && step.x == 1 && step.y == 0));
}

TEST_CASE("text is measured as the label font states") {
  const Session game;
  asset_vec2 size;
  REQUIRE(asset_measure_text(game.font.get(), "abc\nd", nullptr, &size));
  const asset_text_style narrow{.wrap_width_px = 20};
  asset_vec2 wrapped;
  REQUIRE(asset_measure_text(game.font.get(), "abc d\ne", &narrow, &wrapped));
  CHECK(Vec2{wrapped.x, wrapped.y} == Vec2{3 * 6, size.y + 10});
  CHECK_FALSE(asset_measure_text(game.art.get(), "abc", nullptr, &size));
  CHECK(mentions(asset_error(), "font_id is 0, but there are none"));
}

}  // namespace
}  // namespace asset::test
