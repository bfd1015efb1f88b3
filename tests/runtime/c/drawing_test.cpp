#include <asset/asset.hpp>
#include <asset/scene/draw_clip.hpp>

#include "c/handles.hpp"
#include "runtime/c/session.hpp"
#include "support/allocations.hpp"

namespace asset::test {
namespace {

using namespace std::chrono_literals;

/// Rebuilds a list from the plain one alone, by OpenGL's numbers of the blend factors.
Image picture_of(Painter& painter, const asset_draw_list& plain) {
  using enum BlendFactor;
  const std::map<std::uint32_t, BlendFactor> factors{{0, zero},
                                                     {1, one},
                                                     {0x303, one_minus_source_alpha},
                                                     {0x306, target_color},
                                                     {0x301, one_minus_source_color},
                                                     {0x307, one_minus_target_color}};
  std::vector<Vertex> vertices;
  for (const asset_vertex& v : std::span(plain.vertices, plain.vertex_count))
    vertices.push_back({{v.x, v.y}, {v.u, v.v}, {v.r, v.g, v.b, v.a}});
  std::vector<DrawState> states(plain.batch_count);
  std::vector<Batch> layers[4];
  for (std::int32_t i = 0; i < plain.batch_count; ++i) {
    const asset_batch& batch = plain.batches[i];
    REQUIRE(batch.layer >= plain.batches[std::max(0, i - 1)].layer);
    states[i] = {{factors.at(batch.source_factor), factors.at(batch.target_factor)},
                 batch.bilinear ? Sampling::bilinear : Sampling::nearest};
    layers[batch.layer].push_back(
        {batch.texture != 0 ? painter.textures.at(batch.texture) : Texture{}, &states[i],
         std::span(batch.indices, batch.index_count)});
  }
  DrawList list{vertices, layers[0], layers[1], layers[2], layers[3]};
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(plain.ambient >> shift); };
  if (plain.light_divisor != 0)
    list.lighting = {{channel(24), channel(16), channel(8), channel(0)}, plain.light_divisor};
  painter.software.clear();
  value_of(painter.software.render(list));
  return painter.software.target();
}

void add_crowd(Session& game) {
  CHECK(asset_crowd_add(game.crowd.get(), game.clip("walk"), ASSET_EAST) == 0);
  CHECK(asset_crowd_add(game.crowd.get(), game.clip("melee"), ASSET_WEST) == 1);
}

/// Makes every kind of request that gives triangles. Returns whether all succeeded.
bool play_frame(Session& game, double seconds, asset_draw_list& list) {
  asset_frame* frame = game.frame.get();
  asset_character* hero = game.hero.get();
  const asset_placement places[] = {{40, 190, 5, 0, 1, 1}, {70, 190, 4, 90, 2, 1}};
  const asset_text_style centered{0, ASSET_ALIGN_CENTER, 60, 2};
  const asset_rect panel{250, 10, 60, 30};
  const std::int32_t sprite = asset_sprites_find(game.art.get(), ASSET_FRAMES, "melee/2");
  asset_camera camera{320, 200, {}, 2};
  asset_actor actor;
  return asset_character_send(hero, "walk", asset_direction_of(-1, 0)) >= 0 &&
         asset_character_advance(hero, seconds) >= 0 &&
         asset_level_advance(game.level.get(), seconds) &&
         asset_crowd_advance(game.crowd.get(), seconds) >= 0 &&
         asset_level_pixel_of(game.level.get(), 9.5F, 7.5F, &camera.center) &&
         asset_frame_set_lighting(frame, 0x404878FF, 4) &&
         asset_draw_level(frame, game.level.get(), &camera, &hero, 1) &&
         asset_level_actor(game.level.get(), 0, &actor) && asset_frame_push(frame) &&
         asset_frame_use_camera(frame, &camera) &&
         asset_draw_light(frame, game.light.get(), actor.feet.x, actor.feet.y, 80, 50,
                          0xFFC080FF) &&
         asset_frame_set_color(frame, 0x00000080) &&
         asset_draw_light_shape(frame, game.light.get(), actor.feet.x, actor.feet.y, 20, 9,
                                actor.z - 1) &&
         asset_frame_pop(frame) && asset_frame_set_layer(frame, ASSET_HIGHLIGHT_LAYER) &&
         asset_draw_character(frame, hero, 280, 190, 0) &&
         asset_frame_set_layer(frame, ASSET_OVERLAY_LAYER) &&
         asset_draw_crowd(frame, game.crowd.get(), places, 2) &&
         asset_draw_text(frame, game.font.get(), "Two short lines", &centered, 160, 4, 0) &&
         asset_draw_nine_slice(frame, game.art.get(), sprite, &panel, 0) &&
         asset_frame_translate(frame, 60, 20) && asset_frame_rotate(frame, 90) &&
         asset_frame_scale(frame, 1, 0.5F) && asset_frame_set_bilinear(frame, true) &&
         asset_draw_sprite(frame, game.art.get(), sprite, 3, 4, 0) &&
         asset_frame_set_color(frame, 0xFF4020C0) && asset_draw_line(frame, 0, 0, 50, 30, 3, 1) &&
         asset_frame_set_blend(frame, ASSET_BLEND_MULTIPLY) &&
         asset_draw_rect(frame, 5, 6, 70, 40, -1) && asset_frame_finish(frame, &list);
}

/// The same through the C++ interface.
Image expected_frame(const char* hero_atlas) {
  SoftwareBackend backend({320, 200});
  const Sprites art = value_of(load_sprites(backend, hero_atlas));
  const Sprites font = value_of(Sprites::create(backend, label_font()));
  const Light light = value_of(Light::create(backend));
  Level level = value_of(load_level(backend, "land.map.json"));
  Character hero = value_of(Character::create(art));
  hero.position = {9.5F, 7.5F};
  value_of(hero.send("walk", Direction::w));
  hero.advance(250ms);
  level.advance(250ms);

  DrawContext context;
  const Vec2 feet = level.pixel_of(hero.position);
  const Camera camera{{320, 200}, feet, 2};
  context.set_lighting(Lighting{{0x40, 0x48, 0x78, 255}, 4});
  level.draw(context, camera, hero);
  context.push();
  context.multiply(camera.transform());
  light.draw(context, feet, {80, 50}, {255, 0xC0, 0x80, 255});
  context.set_color({0, 0, 0, 0x80});
  light.draw_shape(context, feet, {20, 9}, level.actors()[0].z - 1);
  context.pop();
  context.set_layer(Layer::highlight);
  hero.draw(context, {280, 190});
  context.set_layer(Layer::overlay);
  const auto member = [&](const char* clip, Direction facing, const ClipPlacement& placement) {
    ClipPlayer player(art.atlas(), value_of(art.atlas().find_clip(clip)), facing);
    player.advance(art.atlas(), 250ms);
    draw_clip(context, art.atlas(), art.pages(), player, placement);
  };
  member("walk", Direction::e, {{40, 190}, 5});
  member("melee", Direction::w, {{70, 190}, 4, 90, {2, 1}});
  draw_text(context, font.atlas(), font.pages(), {}, "Two short lines",
            {{160, 4}, 0, {TextAlign::center, 60, 2}});
  const FrameId sprite = value_of(art.atlas().find_frame("melee/2"));
  context.draw_nine_slice(nine_slice_of(art.atlas(), art.pages(), sprite), {250, 10, 60, 30});
  context.translate({60, 20});
  context.rotate(90);
  context.scale({1, 0.5F});
  context.set_sampling(Sampling::bilinear);
  context.draw(surface_of(art.atlas(), art.pages(), sprite), {3, 4});
  context.set_color({255, 0x40, 0x20, 0xC0});
  context.draw_line({0, 0}, {50, 30}, 3, 1);
  context.set_blend(Blend::multiply());
  context.fill_rect({5, 6, 70, 40}, -1);
  value_of(context.render(backend));
  return backend.target();
}

TEST_CASE("plain batches give the picture of the C++ interface") {
  const char* atlas = GENERATE(as<const char*>(), "hero.atlas.json", "cut/hero.atlas.json");
  Session game(atlas);
  add_crowd(game);
  asset_draw_list list;
  REQUIRE(play_frame(game, 0.25, list));
  CHECK((picture_of(game.painter, list) == expected_frame(atlas)));
}

TEST_CASE("batches carry the blend modes of a map's layers") {
  Session game;
  const auto level =
      own(asset_level_load(game.loader.get(), "far.map.json", nullptr), asset_level_free);
  const asset_camera camera{320, 200, {16, 8}, 4};
  asset_draw_list list;
  REQUIRE(asset_draw_level(game.frame.get(), level.get(), &camera, nullptr, 0));
  REQUIRE(asset_frame_finish(game.frame.get(), &list));
  CHECK(list.batch_count == 4);  // An exclusion takes two.

  SoftwareBackend backend({320, 200});
  Level expected = value_of(load_level(backend, "far.map.json"));
  DrawContext context;
  expected.draw(context, {{320, 200}, {16, 8}, 4});
  value_of(context.render(backend));
  CHECK((picture_of(game.painter, list) == backend.target()));
}

TEST_CASE("a frame allocates nothing once the game is warm") {
  Session game(GENERATE(as<const char*>(), "hero.atlas.json", "cut/hero.atlas.json"));
  add_crowd(game);
  asset_draw_list list;
  std::int32_t signals = 0;
  bool succeeded = true;
  const auto play_a_second = [&] {
    for (int tick = 0; tick < 50; ++tick) {
      asset_pose pose;
      asset_tile tile;
      asset_picked picked;
      std::uint32_t cell = 0;
      const std::int32_t layer = asset_level_find_layer(game.level.get(), "ground");
      signals += asset_character_advance(game.hero.get(), 0.02);
      succeeded = succeeded && play_frame(game, 0.02, list) &&
                  asset_character_pose(game.hero.get(), &pose) &&
                  asset_character_is_set(game.hero.get(), "moving") == 1 &&
                  asset_character_has_tag(game.hero.get(), "busy") == 0 &&
                  asset_level_pick(game.level.get(), 0, 200, &picked) &&
                  asset_level_cell(game.level.get(), layer, 9, 7, &cell) &&
                  asset_level_tile(game.level.get(), cell, &tile) &&
                  asset_properties_find(tile.properties, "absent") == -1;
    }
  };
  play_a_second();
  signals = 0;
  CHECK(allocations_in(play_a_second) == 0);
  CHECK(succeeded);
  CHECK(signals > 0);
}

TEST_CASE("a frame with a fault still gives its other batches, and effects give none") {
  const auto frame = own(asset_frame_create(), asset_frame_free);
  const asset_rect area{0, 0, 8, 8};
  CHECK(asset_frame_push(frame.get()));
  CHECK(asset_draw_shockwave(frame.get(), 4, 4, 10, 8, 2, 0));
  CHECK(asset_draw_glass(frame.get(), &area, 2, 2, 0));
  CHECK(asset_draw_fire(frame.get(), &area, 1, 2, 3, 0xFF0000FF, 0));
  CHECK(asset_draw_rect(frame.get(), 1, 2, 3, 4, 0));
  asset_draw_list list;
  CHECK_FALSE(asset_frame_finish(frame.get(), &list));
  CHECK(mentions(asset_error(), "D101"));
  REQUIRE(list.batch_count == 1);
  CHECK(list.batches[0].index_count == 6);
  CHECK(list.light_divisor == 0);
  CHECK(asset_frame_finish(frame.get(), &list));
  CHECK(list.batch_count == 0);
}

TEST_CASE("effects reach the renderer as those of the C++ interface do") {
  const auto picture_with = [](DrawContext& context) {
    for (const float at : {0.0F, 9.0F, 18.0F, 27.0F, 36.0F, 45.0F})
      context.fill_rect({at, at / 2, 3, 64});
    SoftwareBackend backend({64, 64});
    value_of(context.render(backend));
    return backend.target();
  };
  const auto frame = own(asset_frame_create(), asset_frame_free);
  const asset_rect pane{4, 6, 30, 20}, hearth{30, 20, 20, 40};
  asset_draw_shockwave(frame.get(), 30, 34, 20, 16, 2, 1);
  asset_draw_glass(frame.get(), &pane, 5, 3, 2);
  asset_draw_fire(frame.get(), &hearth, 1.5, 2, 7, 0x20C040FF, 3);
  DrawContext expected;
  expected.draw_effect(Shockwave{{30, 34}, 20, 16, 2}, 1);
  expected.draw_effect(Glass{{4, 6, 30, 20}, 5, 3}, 2);
  expected.draw_effect(Fire{{30, 20, 20, 40}, 1'500'000, 2, 7, {0x20, 0xC0, 0x40, 255}}, 3);
  CHECK((picture_with(frame->context) == picture_with(expected)));
}

TEST_CASE("the pieces of each sprite give its picture") {
  Session game(GENERATE(as<const char*>(), "hero.atlas.json", "cut/hero.atlas.json"));
  const LoadedAtlas files = value_of(load_atlas(game.atlas_path));
  const LoadedAtlas whole = value_of(load_atlas("hero.atlas.json"));
  std::int32_t most_pieces = 0;
  for (std::int32_t id = 0; id < asset_sprites_count(game.art.get(), ASSET_FRAMES); ++id) {
    asset_sprite sprite;
    REQUIRE(asset_sprites_sprite(game.art.get(), id, &sprite));
    most_pieces = std::max(most_pieces, sprite.piece_count);
    Image found({sprite.width, sprite.height});
    for (std::int32_t i = 0; i < sprite.piece_count; ++i) {
      asset_piece piece;
      REQUIRE(asset_sprites_piece(game.art.get(), id, i, &piece));
      REQUIRE(game.painter.textures.at(piece.texture).size == files.pages[piece.page].size());
      const auto [left, top, width, height] = piece.texels;
      for (std::int32_t y = 0; y < height; ++y) {
        std::copy_n(&files.pages[piece.page].row(top + y)[left], width,
                    &found.at(piece.x, piece.y + y));
      }
    }
    const Frame& frame = whole.atlas.frames()[id];
    Image expected(frame.size);
    for (std::int32_t y = 0; y < frame.rect.height; ++y) {
      std::copy_n(&whole.pages[frame.page].row(frame.rect.y + y)[frame.rect.x], frame.rect.width,
                  &expected.at(frame.offset.x, frame.offset.y + y));
    }
    REQUIRE((found == expected));
  }
  CHECK((most_pieces > 1) == mentions(game.atlas_path, "cut"));
}

}  // namespace
}  // namespace asset::test
