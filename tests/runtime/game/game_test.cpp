#include <asset/anim/codes.hpp>
#include <asset/asset.hpp>
#include <asset/core/codes.hpp>
#include <asset/game/codes.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/sprite/codes.hpp>
#include <set>

#include "pipeline/picture/encode/encode_image.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

using namespace std::chrono_literals;

constexpr Rgba red{255, 0, 0, 255}, blue{0, 0, 255, 255};

/// A software backend that knows which of its textures are alive.
struct CountingBackend final : Backend {
  SoftwareBackend software{{320, 200}};
  std::set<TextureId> alive;
  Rgba last_pixel{};

  Result<Texture> create_texture(Image pixels) override {
    last_pixel = pixels.pixels().back();
    const Texture texture = value_of(software.create_texture(std::move(pixels)));
    alive.insert(texture.id);
    return texture;
  }
  void destroy_texture(TextureId id) noexcept override {
    CHECK(alive.erase(id) == 1);
    software.destroy_texture(id);
  }
  Result<void> render(const DrawList& list) override { return software.render(list); }

  Image picture_of(DrawContext& context) {
    software.clear();
    value_of(context.render(*this));
    return software.target();
  }
  Rgba color_of(const Character& character) {
    DrawContext context;
    character.draw(context, {});
    return picture_of(context).at(0, 0);
  }
};

/// An atlas of one pixel in memory. Each of its clips has the prefix `orc/`, two frames of 100 ms,
/// and a marker on the second.
struct TinyArt {
  MemoryFiles files;

  TinyArt() {
    put("m.json",
        R"({"rest": "idle", "flags": ["angry"], "events": {"hit": {"set": "angry", "to": "hurt"}},
        "states": {"idle": {}, "hurt": {"next": "stay", "onMarker": {"mid": {"emit": "ouch"}}}}})");
    pack(red, {"hurt", "idle"});
  }
  void put(const std::string& name, std::string_view text) { files.put(name, bytes_of(text)); }
  void pack(Rgba color, std::initializer_list<std::string_view> names) {
    files.put("a.png",
              value_of(encode_image_file(Image({1, 1}, color), ImageFileFormat::png, Workers(1))));
    std::string clips;
    for (const std::string_view name : names) {
      clips += concat(clips.empty() ? "" : ",", "\"orc/", name,
                      R"(": {"markers": [{"name": "mid", "frame": 1}],
          "frames": [{"frame": "f", "durationMs": 100}, {"frame": "f", "durationMs": 100}]})");
    }
    put("a.json", concat(R"({"format": "libasset.atlas", "version": 1,
        "pages": [{"image": "a.png", "width": 1, "height": 1}],
        "frames": {"f": {"page": 0, "rect": [0, 0, 1, 1], "offset": [0, 0], "size": [1, 1], "anchor": [0, 0]}},
        "machines": [{"name": "brain", "clipPrefix": "orc/", "file": "m.json"}], "clips": {)",
                         clips, "}}"));
  }
  Sprites load(Backend& backend) { return value_of(load_sprites(backend, "a.json", {&files})); }
};

TEST_CASE("a companion is loaded as it is stored, once, and freed with its sprites") {
  TinyArt art;
  constexpr Rgba normal{200, 100, 250, 10};
  art.files.put("n.png", value_of(encode_image_file(Image({1, 1}, normal), ImageFileFormat::png,
                                                    Workers(1))));
  art.put("a.json", R"({"format": "libasset.atlas", "version": 2, "frames": {}, "pages": [
      {"image": "a.png", "width": 1, "height": 1, "companions": {"normal": {"image": "n.png"}}}]})");
  CountingBackend backend;
  {
    const Sprites sprites = art.load(backend);
    CHECK(backend.alive.size() == 1);
    const auto textures = value_of(sprites.companion_pages("normal"));
    REQUIRE(textures.size() == 1);
    CHECK(backend.last_pixel == normal);
    CHECK(value_of(sprites.companion_pages("normal"))[0].id == textures[0].id);
    CHECK(backend.alive.size() == 2);
    CHECK(sprites.companion_pages("nromal").error().code() == codes::unknown_companion);
    CHECK(value_of(load_companion_pages(sprites.atlas(), "a.json", "normal", {&art.files}))
              .at(0)
              .at(0, 0) == normal);
    const Sprites in_memory =
        value_of(Sprites::create(backend, value_of(load_atlas("a.json", {&art.files}))));
    CHECK(code_of(in_memory.companion_pages("normal")) == codes::file_missing);
  }
  CHECK(backend.alive.empty());
}

TEST_CASE("textures live until their last user is gone") {
  CountingBackend backend;
  std::vector<Character> crowd;
  {
    const Sprites sprites = value_of(load_sprites(backend, "hero.atlas.json"));
    const Level level = value_of(load_level(backend, "land.map.json"));
    const Light light = value_of(Light::create(backend));
    for (int i = 0; i < 20; ++i) crowd.push_back(value_of(Character::create(sprites)));
    CHECK(backend.alive.size() == 3);
  }
  CHECK(backend.alive.size() == 1);
  value_of(crowd.front().send("walk"));
  CHECK(crowd.front().state() == "walk");
  CHECK(crowd.back().state() == "idle");
  crowd.clear();
  CHECK(backend.alive.empty());
  CHECK(code_of(load_sprites(backend, "nope.json")) == codes::file_missing);
  CHECK(code_of(load_level(backend, "nope.json")) == codes::file_missing);
}

TEST_CASE("a character plays its recipe's machine, and reports signals by name and id") {
  CountingBackend backend;
  TinyArt art;
  Character orc = value_of(Character::create(art.load(backend)));
  const SignalId ouch = value_of(orc.machine()->machine().find_signal("ouch"));
  CHECK(mentions(to_string(orc.send("hot").error()), "\"hit\""));
  value_of(orc.send("hit"));
  int heard = 0;
  orc.advance(0.15s, [&](const Signal& signal) { heard += signal == "ouch" && signal == ouch; });
  CHECK(heard == 1);
  CHECK(orc.atlas().clip(orc.player().clip()).name == "orc/hurt");
}

TEST_CASE("a packed machine is found by its name, with the prefix where that is needed") {
  TinyArt art;
  const auto with = [&](std::string_view machines, std::string_view name) {
    std::string text(as_text(value_of(art.files.read("a.json"))));
    text.insert(text.find("{\"name\": \"brain\""), machines);
    const Result<Atlas> atlas = parse_atlas(bytes_of(text));
    if (!atlas) return to_string(atlas.error());
    const auto bound = load_packed_machine(*atlas, "a.json", name, &art.files);
    return bound ? "bound" : to_string(bound.error());
  };
  constexpr std::string_view elf = R"({"name": "brain", "clipPrefix": "elf/", "file": "m.json"},)";
  for (const std::string_view name : {"", "brain", "orc/brain"}) CHECK(with("", name) == "bound");
  CHECK(mentions(with("", "heart"), "M110"));
  CHECK(mentions(with(elf, ""), R"(one of "elf/brain", "orc/brain")"));
  CHECK(mentions(with(elf, "brain"), "M110"));
  CHECK(with(elf, "orc/brain") == "bound");
  CHECK(mentions(with(elf, "elf/brain"), "elf/idle"));
  CHECK(mentions(with(R"({"name": "x", "file": "../m.json"},)", "x"), codes::unsafe_path.id));
  CHECK(code_of(load_packed_machine(Atlas(), "a.json")) == codes::machine_not_packed);
}

TEST_CASE("a character without a machine plays clips, and reports their markers") {
  CountingBackend backend;
  TinyArt art;
  Character orc = value_of(Character::create(art.load(backend)));
  value_of(orc.play("orc/hurt"));
  CHECK(code_of(orc.send("hit")) == codes::character_without_machine);
  std::string heard;
  orc.advance(130ms, [&](const Signal& signal) { heard += signal.id ? "?" : signal.name; });
  CHECK(heard == "mid");
  value_of(orc.play("orc/hurt"));
  CHECK(orc.player().frame_left_us() == 70'000);
  orc.restart();
  CHECK(orc.player().frame_left_us() == 100'000);
  orc.face(Direction::w);
  CHECK(orc.bounds() == RectF{-1, 0, 1, 1});
  CHECK_FALSE(orc.play("orc/fly"));
  CHECK(orc.state() == "orc/hurt");
}

TEST_CASE("after a reload, characters go on where they were with the new art") {
  CountingBackend backend;
  TinyArt art;
  Sprites sprites = art.load(backend);
  const Machine own = value_of(load_machine("m.json", &art.files));
  std::vector<Character> orcs{value_of(Character::create(sprites)),
                              value_of(Character::create(sprites, own, "orc/")),
                              Character(sprites, value_of(sprites.atlas().find_clip("orc/hurt")))};
  value_of(orcs[0].send("hit"));
  value_of(orcs[1].send("hit"));
  for (Character& orc : orcs) orc.advance(130ms);

  art.pack(blue, {"die", "hurt", "idle"});  // Every id changes.
  value_of(sprites.reload());
  for (Character& orc : orcs) {
    CHECK(backend.color_of(orc) == red);
    orc.advance(10ms);
    CHECK(backend.color_of(orc) == blue);
    CHECK(orc.atlas().clip(orc.player().clip()).name == "orc/hurt");
    CHECK(orc.player().frame_left_us() == 60'000);
  }
  CHECK(orcs[0].animator()->is_set(FlagId{0}));
  CHECK(backend.alive.size() == 1);

  art.put("m.json", R"({"rest": "die", "states": {"die": {}}, "events": {}})");
  value_of(sprites.reload());
  orcs[0].advance(0ms);
  CHECK(orcs[0].state() == "die");
}

TEST_CASE("a character keeps its state, pause and speed when a reload takes its flag") {
  CountingBackend backend;
  TinyArt art;
  Sprites sprites = art.load(backend);
  Character orc = value_of(Character::create(sprites));
  value_of(orc.send("hit"));
  orc.set_speed(0.5);
  orc.set_paused(true);
  art.put("m.json", R"({"rest": "idle", "states": {"idle": {}, "hurt": {}}, "events": {}})");
  value_of(sprites.reload());
  orc.advance(0ms);
  CHECK(orc.state() == "hurt");
  CHECK(orc.player().paused());
  CHECK(orc.player().speed() == 0.5);
}

TEST_CASE("a character that kept the old art takes the new with a save") {
  CountingBackend backend;
  TinyArt art;
  Sprites sprites = art.load(backend);
  Character orc(sprites, value_of(sprites.atlas().find_clip("orc/hurt")));
  art.pack(blue, {"die"});
  value_of(sprites.reload());
  value_of(orc.restore(Character(sprites, ClipId{0}).save()));
  CHECK(orc.state() == "orc/die");
  CHECK(backend.color_of(orc) == blue);
}

TEST_CASE("a character takes names from the art that a reload has replaced") {
  CountingBackend backend;
  TinyArt art;
  Sprites sprites = art.load(backend);
  Character player(sprites, value_of(sprites.atlas().find_clip("orc/hurt")));
  value_of(sprites.reload());
  value_of(player.play(player.state()));
  CHECK(player.state() == "orc/hurt");

  Character orc = value_of(Character::create(sprites));
  value_of(sprites.reload());
  player.advance(0ms);
  value_of(orc.send(orc.machine()->machine().events()[0]));
  CHECK(orc.state() == "hurt");
}

TEST_CASE("a level keeps its art when the tiles that it shares are reloaded") {
  CountingBackend backend;
  Sprites tiles = value_of(load_sprites(backend, "land.atlas.json"));
  Level level = value_of(load_level(backend, "land.map.json", tiles));
  DrawContext context;
  const auto picture = [&] {
    level.draw(context, {{320, 200}, level.pixel_of({9.5, 7.5})});
    return backend.picture_of(context);
  };
  const Image before = picture();
  value_of(tiles.reload());
  CHECK(picture() == before);
}

TEST_CASE("a reload that fails changes nothing") {
  CountingBackend backend;
  TinyArt art;
  Sprites sprites = art.load(backend);
  Character orc = value_of(Character::create(sprites));
  art.pack(blue, {"idle"});
  CHECK(code_of(sprites.reload()) == codes::machine_clip_missing);
  art.put("a.json", "{");
  CHECK_FALSE(sprites.reload());
  orc.advance(0ms);
  CHECK(backend.color_of(orc) == red);
  CHECK(backend.alive.size() == 1);
}

TEST_CASE("a character whose clip is gone keeps the old art until it plays another") {
  CountingBackend backend;
  TinyArt art;
  Sprites sprites = art.load(backend);
  Character orc(sprites, value_of(sprites.atlas().find_clip("orc/hurt")));
  art.pack(blue, {"idle"});
  value_of(sprites.reload());
  orc.advance(0ms);
  CHECK(backend.color_of(orc) == red);
  value_of(orc.play("orc/idle"));
  CHECK(backend.color_of(orc) == blue);
  CHECK(backend.alive.size() == 1);
}

TEST_CASE("a level draws the nearer character in front, however they are listed") {
  CountingBackend backend;
  TinyArt art;
  Level level = value_of(load_level(backend, "land.map.json"));
  Character behind = value_of(Character::create(art.load(backend)));
  behind.position = {9.5, 7.5};
  behind.scale = 20;
  behind.lift_px = 20;  // Its anchor is its top left.
  Character ahead = behind;
  ahead.position = {9.6F, 7.6F};
  ahead.color = {128, 0, 0, 255};
  const Camera camera{{320, 200}, level.pixel_of(behind.position), 2};
  DrawContext context;
  const auto picture = [&](CharacterList characters) {
    level.draw(context, camera, characters);
    return backend.picture_of(context);
  };
  const Image both = picture({&ahead, &behind});
  CHECK(level.actors()[0].z > level.actors()[1].z);
  CHECK(both.at(161, 61) == red);
  CHECK(both.at(170, 90) == Rgba{128, 0, 0, 255});
  CHECK(picture(std::vector{behind, ahead}) == both);
  CHECK(picture(std::vector{&behind, &ahead}) == both);
  CHECK(picture(behind).at(170, 90) == red);
  CHECK(picture({}).at(170, 90).g > 0);
  behind.lift_px = 40;
  CHECK(picture(behind).at(161, 21) == red);
}

TEST_CASE("a level's reload undoes edits, and frees the old textures") {
  CountingBackend backend;
  Level level = value_of(load_level(backend, "land.map.json"));
  level.map().set_layer_visible(0, false);
  value_of(level.reload());
  CHECK(level.map().layers()[0].visible);
  CHECK(backend.alive.size() == 1);
}

TEST_CASE("a frame of a game allocates nothing once warm") {
  CountingBackend backend;
  Level level = value_of(load_level(backend, "land.map.json"));
  Character hero = value_of(Character::create(value_of(load_sprites(backend, "hero.atlas.json"))));
  const Light light = value_of(Light::create(backend));
  DrawContext context;
  context.set_lighting(Lighting{});
  int steps = 0;
  const auto frame = [&] {
    hero.send("walk", direction_of({-1, 0})).value();
    hero.advance(400ms, [&](const Signal&) { ++steps; });
    level.draw(context, {{320, 200}, level.pixel_of({9, 7})}, hero);
    light.draw(context, {}, {50, 50});
    context.render(backend).value();
  };
  frame();
  frame();
  CHECK(allocations_in(frame) == 0);
  CHECK(steps == 4);
}

TEST_CASE("a light restores the art's colour at its centre, and fades out at its radius") {
  CountingBackend backend;
  const Light light = value_of(Light::create(backend));
  DrawContext context;
  context.set_lighting(Lighting{});
  context.fill_rect({0, 0, 320, 200});
  light.draw(context, {100.5, 100.5}, {80, 40}, {255, 128, 0, 255});
  const Image picture = backend.picture_of(context);
  CHECK(picture.at(100, 100) == Rgba{255, 128, 0, 255});
  CHECK(std::abs(picture.at(140, 100).r - 128) <= 2);
  CHECK(std::abs(picture.at(100, 120).r - 128) <= 2);
  CHECK(picture.at(100, 141).r == 0);
}

TEST_CASE("a camera centres its point on a whole pixel, and maps the screen back") {
  const Camera camera{{200, 100}, {10.2F, -5}, 2};
  CHECK(camera.transform().origin == Vec2{80, 60});
  CHECK(camera.visible() == RectF{-40, -30, 100, 50});
  CHECK(camera.to_level({100, 50}) == Vec2{10, -5});
}

TEST_CASE("a movement on the screen has the nearest direction") {
  CHECK(direction_of({0, -3}) == Direction::n);
  CHECK(direction_of({1, 1}) == Direction::se);
  CHECK(direction_of({-2, -1}) == Direction::wnw);
  CHECK_FALSE(direction_of({}));
}

}  // namespace
}  // namespace asset::test
