// Each fragment of the manual, with what it takes for granted.

#include <algorithm>
#include <asset/asset.hpp>
#include <asset/raster/software_backend.hpp>

#include "core/text.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

constexpr Rgba white{255, 255, 255, 255};

void report(const std::string& message) { FAIL(message); }

TEST_CASE("the manual's atlas is loaded") {
#include "runtime_3.inc"
  CHECK(atlas.clip(*walk).name == "walk");
}

TEST_CASE("the manual's hero strikes, and only what is near is lit") {
  SoftwareBackend backend({400, 200});
  Level level = value_of(load_level(backend, "land.map.json"));
  Character hero = value_of(Character::create(value_of(load_sprites(backend, "hero.atlas.json"))));
  hero.position = {9.5, 7.5};
  const Character guard = hero;
  const Light torch = value_of(Light::create(backend));
  const Camera camera{{400, 200}, level.pixel_of(hero.position)};
  const std::chrono::milliseconds elapsed(200);
  int strikes = 0;
  const auto strike = [&] { ++strikes; };
  DrawContext frame;
#include "runtime_2.inc"
  value_of(frame.render(backend));
  CHECK(strikes == 1);
  CHECK(backend.target().at(200, 105).g > 72);
  CHECK(backend.target().at(40, 105).g <= 72);
}

TEST_CASE("the manual's frame is dark but for its torch") {
  auto loaded = load_atlas("hero.atlas.json");
  REQUIRE(loaded);
  const Atlas& atlas = loaded->atlas;
  const ClipPlayer player(atlas, value_of(atlas.find_clip("idle")));
  const Vec2 camera{10, 0}, feet{100, 120}, torch{200, 100};
  const std::int64_t now_us = 0;
  // A part of the first page stands in for a glow. The backend counts its ids from 1.
  const Surface round_glow{{TextureId{1}, loaded->pages[0].size()}, {0, 0, 128, 128}};
#include "drawing_1.inc"
  value_of(drawn);
  CHECK(backend.target().at(2, 2).b == (46 * 74 + 127) / 255);
  CHECK(backend.target().at(190, 96).r > 200);
}

TEST_CASE("the manual's rope reaches the manual's own renderer") {
  const Texture hemp{TextureId{7}, {4, 4}};
  const std::vector<Vec2> points{{0, 0}, {0, 4}, {9, 0}, {9, 4}},
      uvs{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
  const std::int64_t z = 0;
  DrawContext context;
#include "drawing_2.inc"
  std::string calls;
  const auto upload = [&](auto vertices) { calls += concat(vertices.size(), " vertices, "); };
  const auto bind = [&](TextureId id, const DrawState&) { calls += id == hemp.id ? "hemp, " : ""; };
  const auto draw_triangles = [&](auto indices) { calls += concat(indices.size(), " indices"); };
#include "drawing_4.inc"
  value_of(finished);
  CHECK(calls == "4 vertices, hemp, 6 indices");
}

TEST_CASE("the manual's text is centred on its position") {
  const Atlas atlas = value_of(parse_atlas(bytes_of(std::string_view(R"({
    "format": "libasset.atlas", "version": 1, "pages": [{"image": "a.png", "width": 2, "height": 2}],
    "frames": {"G": {"page": 0, "rect": [0, 0, 2, 2], "offset": [0, 0], "size": [2, 2], "anchor": [0, 2]}},
    "fonts": {"body": {"size": 2, "ascent": 2, "descent": 0, "lineHeight": 2,
                       "glyphs": [{"code": 71, "advance": 2, "frame": "G"}]}}})"))));
  SoftwareBackend backend({320, 40});
  const std::vector<Texture> pages{value_of(backend.create_texture(Image({2, 2}, white)))};
  DrawContext context;
#include "text_1.inc"
  value_of(context.render(backend));
  CHECK(backend.target().at(159, 20) == Rgba{255, 220, 120, 255});
}

}  // namespace
}  // namespace asset::test
