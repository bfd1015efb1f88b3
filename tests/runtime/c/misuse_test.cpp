#include <cfloat>
#include <cmath>
#include <tuple>

#include "runtime/c/session.hpp"

namespace asset::test {
namespace {

/// Calls functions with one argument at a time replaced by a bad one. `kinds` has a letter for
/// each argument: `!` must be refused, and `-` may be taken.
class Misuser {
 public:
  template <class Returned, class... Parameters>
  void call(const char* name, Returned (*function)(Parameters...), std::string_view kinds,
            std::type_identity_t<Parameters>... arguments) {
    INFO(name);
    REQUIRE(kinds.size() == sizeof...(Parameters));
    tried.insert(name);
    std::size_t index = 0;
    const auto fails = [&] { return is_failure(function(arguments...)); };
    (spoil(name, arguments, kinds[index++] == '!', fails), ...);
  }

  std::set<std::string> tried;

 private:
  static bool is_failure(bool result) { return !result; }
  static bool is_failure(std::int32_t result) { return result == -1; }
  static bool is_failure(const void* result) { return result == nullptr; }

  template <class T, class Fails>
  static void spoil(const char* name, T& argument, bool must_refuse, const Fails& fails) {
    const T good = argument;
    const auto attempt = [&](T bad, bool refused) {
      asset_frame_push(nullptr);  // Replaces the error of the last attempt.
      argument = bad;
      const bool failed = fails();
      if (refused) expect_refusal(name, failed);
    };
    if constexpr (std::is_pointer_v<T>) {
      attempt(nullptr, must_refuse);
    } else if constexpr (std::is_floating_point_v<T>) {
      for (const float bad : {NAN, INFINITY, -INFINITY}) attempt(bad, true);
      for (const float extreme : {FLT_MAX, -FLT_MAX}) attempt(extreme, false);
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      for (const std::int32_t bad : {INT32_MIN, -2}) attempt(bad, must_refuse && bad != -2);
      if (must_refuse) attempt(INT32_MAX, true);
    }
    argument = good;
  }

  static void expect_refusal(const char* name, bool failed) {
    INFO(asset_error());
    CHECK((failed && mentions(asset_error(), concat("C101: ", name, ": "))));
  }
};
#define MISUSE(function, ...) misuser.call(#function, function, __VA_ARGS__)

void misuse_sprites(Misuser& misuser, const Session& game) {
  asset_loader* loader = game.loader.get();
  asset_sprites* art = game.art.get();
  asset_crowd* crowd = game.crowd.get();
  asset_sprite sprite;
  asset_piece piece;
  MISUSE(asset_loader_add_file, "!!!-", loader, "a", "x", 1);
  MISUSE(asset_loader_clear_files, "!", loader);
  MISUSE(asset_file_append, "!--", nullptr, "x", 1);
  MISUSE(asset_sprites_load, "!!", loader, "hero.atlas.json");
  MISUSE(asset_sprites_label_font, "!", loader);
  MISUSE(asset_sprites_reload, "!", art);
  MISUSE(asset_sprites_count, "!!", art, ASSET_CLIPS);
  MISUSE(asset_sprites_name, "!!!", art, ASSET_CLIPS, 0);
  MISUSE(asset_sprites_find, "!!!", art, ASSET_CLIPS, "idle");
  MISUSE(asset_sprites_sprite, "!!!", art, 0, &sprite);
  MISUSE(asset_sprites_piece, "!!!!", art, 0, 0, &piece);
  MISUSE(asset_crowd_create, "!", art);
  MISUSE(asset_crowd_add, "!!!", crowd, 0, 0);
  MISUSE(asset_crowd_remove, "!!", crowd, 0);
  MISUSE(asset_crowd_play, "!!!", crowd, 0, 0);
  MISUSE(asset_crowd_face, "!!!", crowd, 0, 0);
  MISUSE(asset_crowd_set_speed, "!!!", crowd, 0, 1);
  MISUSE(asset_crowd_skip, "!!!", crowd, 0, 1);
  MISUSE(asset_crowd_advance, "!!", crowd, 0);
  MISUSE(asset_crowd_events, "!", crowd);
}

void misuse_characters(Misuser& misuser, const Session& game) {
  asset_sprites* art = game.art.get();
  asset_character* hero = game.hero.get();
  const std::string path = to_utf8(fixture("hero/player.machine.json"));
  const auto machine = own(asset_machine_load(game.loader.get(), path.c_str()), asset_machine_free);
  asset_pose pose;
  asset_rect box;
  asset_vec2 point;
  MISUSE(asset_direction_of, "!!", 1, 1);
  MISUSE(asset_machine_load, "!!", game.loader.get(), path.c_str());
  MISUSE(asset_character_create, "!-!", game.font.get(), "", 0);
  MISUSE(asset_character_with_machine, "!!-!", game.font.get(), machine.get(), "", 0);
  MISUSE(asset_character_with_clip, "!!!", art, "idle", 0);
  MISUSE(asset_character_set_position, "!!!!", hero, 0, 0, 0);
  MISUSE(asset_character_set_radius, "!!", hero, 1);
  MISUSE(asset_character_set_scale, "!!", hero, 1);
  MISUSE(asset_character_set_color, "!-", hero, 0);
  MISUSE(asset_character_set_speed, "!!", hero, 1);
  MISUSE(asset_character_set_paused, "!-", hero, true);
  MISUSE(asset_character_send, "!!!", hero, "walk", 0);
  MISUSE(asset_character_advance, "!!", hero, 0);
  MISUSE(asset_character_signal, "!!", hero, 0);
  MISUSE(asset_character_is_set, "!!", hero, "moving");
  MISUSE(asset_character_has_tag, "!!", hero, "busy");
  MISUSE(asset_character_play, "!!", hero, "idle");
  MISUSE(asset_character_restart, "!", hero);
  MISUSE(asset_character_face, "!!", hero, 0);
  MISUSE(asset_character_pose, "!!", hero, &pose);
  MISUSE(asset_character_box, "!!!", hero, 0, &box);
  MISUSE(asset_character_point, "!!!", hero, 0, &point);
  MISUSE(asset_character_save, "!", hero);
  MISUSE(asset_character_restore, "!!", hero, "{}");
}

void misuse_levels(Misuser& misuser, const Session& game) {
  asset_level* level = game.level.get();
  const std::int32_t objects = asset_level_find_layer(level, "objects");
  const asset_camera camera{320, 200, {}, 1};
  asset_map map;
  asset_layer layer;
  asset_object object;
  asset_tile tile;
  asset_property property;
  asset_picked picked;
  asset_actor actor;
  asset_rect rect;
  asset_vec2 point;
  std::uint32_t cell = 0;
  std::int32_t height = 0;
  REQUIRE(asset_level_tile(level, 406, &tile));
  MISUSE(asset_level_load, "!!-", game.loader.get(), "missing", nullptr);
  MISUSE(asset_level_advance, "!!", level, 0);
  MISUSE(asset_level_map, "!!", level, &map);
  MISUSE(asset_level_bounds, "!!", level, &rect);
  MISUSE(asset_level_find_layer, "!!", level, "props");
  MISUSE(asset_level_layer, "!!!", level, 0, &layer);
  MISUSE(asset_level_show_layer, "!!-", level, 0, true);
  MISUSE(asset_level_object, "!!!!", level, objects, 0, &object);
  MISUSE(asset_level_show_object, "!!!-", level, objects, 0, true);
  MISUSE(asset_level_cell, "!!--!", level, 0, 0, 0, &cell);
  MISUSE(asset_level_set_cell, "!!---", level, 0, 0, 0, 0);
  MISUSE(asset_level_tile, "!-!", level, 406, &tile);
  MISUSE(asset_level_tile_shape, "!-!!", level, 406, 0, &object);
  MISUSE(asset_properties_count, "!", tile.properties);
  MISUSE(asset_properties_find, "!!", tile.properties, "solid");
  MISUSE(asset_properties_get, "!!!", tile.properties, 0, &property);
  MISUSE(asset_level_height, "!!!!!", level, 0, 0, 1, &height);
  MISUSE(asset_level_set_height, "!!!!", level, 0, 0, 0);
  MISUSE(asset_level_pixel_of, "!!!!", level, 0, 0, &point);
  MISUSE(asset_level_to_cells, "!!!!", level, 0, 0, &point);
  MISUSE(asset_level_pick, "!!!!", level, 0, 0, &picked);
  MISUSE(asset_camera_to_level, "!!!!", &camera, 0, 0, &point);
  MISUSE(asset_level_actor, "!!!", level, 0, &actor);
}

void misuse_drawing(Misuser& misuser, const Session& game) {
  asset_frame* frame = game.frame.get();
  asset_character* hero = game.hero.get();
  const asset_camera camera{320, 200, {}, 1};
  const asset_rect rect{0, 0, 9, 9};
  const asset_placement placement{};
  asset_vec2 size;
  MISUSE(asset_draw_level, "!!!!-", frame, game.level.get(), &camera, &hero, 1);
  MISUSE(asset_draw_character, "!!!!-", frame, hero, 0, 0, 0);
  MISUSE(asset_draw_crowd, "!!!!", frame, game.crowd.get(), &placement, 1);
  MISUSE(asset_draw_sprite, "!!!!!-", frame, game.art.get(), 0, 0, 0, 0);
  MISUSE(asset_draw_nine_slice, "!!!!-", frame, game.art.get(), 0, &rect, 0);
  MISUSE(asset_draw_rect, "!!!!!-", frame, 0, 0, 1, 1, 0);
  MISUSE(asset_draw_line, "!!!!!!-", frame, 0, 0, 1, 1, 1, 0);
  MISUSE(asset_draw_text, "!!!-!!-", frame, game.font.get(), "a", nullptr, 0, 0, 0);
  MISUSE(asset_measure_text, "!!-!", game.font.get(), "a", nullptr, &size);
  MISUSE(asset_light_create, "!!", game.loader.get(), 1);
  MISUSE(asset_draw_light, "!!!!!!-", frame, game.light.get(), 0, 0, 1, 1, 0);
  MISUSE(asset_draw_light_shape, "!!!!!!-", frame, game.light.get(), 0, 0, 1, 1, 0);
  MISUSE(asset_draw_shockwave, "!!!!!!-", frame, 0, 0, 1, 1, 1, 0);
  MISUSE(asset_draw_glass, "!!!!-", frame, &rect, 1, 1, 0);
  MISUSE(asset_draw_fire, "!!!!---", frame, &rect, 0, 1, 0, 0, 0);
  MISUSE(asset_frame_push, "!", frame);
  MISUSE(asset_frame_pop, "!", frame);
  MISUSE(asset_frame_translate, "!!!", frame, 0, 0);
  MISUSE(asset_frame_rotate, "!!", frame, 0);
  MISUSE(asset_frame_scale, "!!!", frame, 1, 1);
  MISUSE(asset_frame_use_camera, "!!", frame, &camera);
  MISUSE(asset_frame_set_color, "!-", frame, 0);
  MISUSE(asset_frame_set_layer, "!!", frame, 0);
  MISUSE(asset_frame_set_blend, "!!", frame, 0);
  MISUSE(asset_frame_set_bilinear, "!-", frame, true);
  MISUSE(asset_frame_set_lighting, "!-!", frame, 0, 1);
  MISUSE(asset_frame_render_gl, "!!", frame, game.loader.get());
  MISUSE(asset_frame_finish, "!-", frame, nullptr);
}

TEST_CASE("every function refuses null, infinite and out-of-range arguments") {
  const Session game;
  asset_crowd_add(game.crowd.get(), 0, 0);
  Misuser misuser;
  misuse_sprites(misuser, game);
  misuse_characters(misuser, game);
  misuse_levels(misuser, game);
  misuse_drawing(misuser, game);

  const Bytes header =
      value_of(DiskFileReader().read(fixture("../libasset/include/asset/asset.h")));
  std::string untried;
  for (const std::string_view before_bracket : split(as_text(header), '(')) {
    const std::string name(before_bracket.substr(before_bracket.find_last_of(" \n") + 1));
    if (name.starts_with("asset_") && !name.ends_with("_free") && !misuser.tried.contains(name))
      untried += name + ' ';
  }
  CHECK(untried ==  // No argument of these can be wrong.
        "asset_error asset_loader_create asset_loader_create_without_decoder asset_frame_create "
        "asset_loader_create_gl ");
  CHECK(asset_loader_create_gl(nullptr, [](const char*) -> void* { return nullptr; }) == nullptr);
  CHECK(mentions(asset_error(), "D109"));
}

TEST_CASE("an error names the argument, and the fields of a structure are checked too") {
  const Session game;
  const auto error_of = [&](const asset_camera& camera, asset_character* character) {
    const bool drawn = asset_draw_level(game.frame.get(), game.level.get(), &camera, &character, 1);
    return std::string(drawn ? "" : asset_error());
  };
  asset_character* hero = game.hero.get();
  CHECK(error_of({9, 9, {}, 1}, nullptr) == "error C101: asset_draw_level: character is NULL");
  CHECK(mentions(error_of({9, 9, {}, 0}, hero), "camera->zoom is not positive"));
  CHECK(mentions(error_of({9, 9, {0, NAN}, 1}, hero), "camera->center.y is not finite"));
  CHECK(mentions(error_of({9, -9, {}, 1}, hero), "camera->height is negative"));
  for (const float extreme : {FLT_MIN, FLT_MAX}) {
    asset_character_set_position(hero, extreme, -extreme, extreme);
    asset_character_set_radius(hero, extreme);
    CHECK(error_of({INT32_MAX, 9, {extreme, 0}, extreme}, hero).empty());
  }
  CHECK_FALSE(asset_character_face(hero, 16));
  CHECK(mentions(asset_error(), "facing is 16, but must be from 0 to 15"));
  CHECK(asset_character_advance(hero, 86'401) == -1);
}

}  // namespace
}  // namespace asset::test
