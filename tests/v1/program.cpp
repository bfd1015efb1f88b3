// A game's use of version 1, on the files of version 1. Every later release must compile and pass
// it as it stands: add a program for new names, and change nothing here.

#include <asset/anim/animator.hpp>
#include <asset/draw/draw_text.hpp>
#include <asset/infinity/area_drawer.hpp>
#include <asset/iso/depth_key.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <asset/scene/draw_clip.hpp>
#include <asset/scene/map_drawer.hpp>
#include <cstdlib>
#include <iostream>

#include "flag.ids.hpp"

namespace {

using namespace asset;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "no longer so: " << what << '\n';
  std::exit(1);
}

template <class T>
T checked(Result<T> result) {
  if (!result) expect(false, to_string(result.error()).c_str());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

void play_a_clip(const Atlas& atlas) {
  expect(flag_ids::matches(atlas), "the generated ids match");
  const Result<ClipId> misspelt = atlas.find_clip("wavy");
  expect(!misspelt && to_string(misspelt.error()).find("A114") != std::string::npos,
         "an unknown name is A114");

  ClipPlayer player(atlas, checked(atlas.find_clip("wave")), Direction::w);
  std::string markers;
  player.advance(atlas, 120'000, [&](const Marker& marker) { markers += marker.name; });
  expect(markers == "snap", "a marker fires");
  expect(player.pose(atlas) == Pose{flag_ids::frames::green, {4, 15}, true}, "the pose");
  const Advanced rest = player.advance(atlas, 125'000);
  expect(rest.ended && rest.leftover_us == 5000 && player.finished(), "the clip lasts 240 ms");
}

void play_a_machine(const Atlas& atlas) {
  const Machine machine = checked(load_machine("flag.machine.json"));
  const BoundMachine bound = checked(BoundMachine::bind(machine, atlas));
  std::string signals;
  const auto note = [&](SignalId id) {
    signals += machine.signals()[static_cast<std::size_t>(id)] + ' ';
  };
  Animator animator(bound);
  animator.send(bound, flag_ids::flag::events::wave, note);
  animator.send(bound, checked(machine.find_event("go")), Direction::n, note);
  animator.advance(bound, 250'000, note);
  expect(signals == "begun snapped done ", "the signals");
  expect(animator.state() == checked(machine.find_state("walk")), "it rests in walk");
  expect(animator.is_set(flag_ids::flag::flags::calm), "a flag is set on entering");
  expect(animator.player().pose(atlas).frame == flag_ids::frames::down, "it has turned north");
}

void batch_a_crowd(const Atlas& atlas) {
  const Texture pages[] = {{TextureId{1}, atlas.pages()[0].size}};
  const CrowdClips crowd = checked(CrowdClips::create(atlas, pages));
  std::vector<ClipPlayer> players(2, ClipPlayer(atlas, flag_ids::clips::wave));
  int markers = 0;
  crowd.advance(players, 120'000,
                [&](const CrowdEvent& event) { markers += event.marker ? 1 : 0; });
  const ClipPlacement placements[] = {{.position = {0, 0}, .z = 2}, {.position = {9, 9}, .z = 1}};
  DrawContext context;
  crowd.draw(context, players, placements);
  checked(context.finish());
  const DrawList list = context.list();
  expect(markers == 2 && list.color.size() == 1 && list.color[0].indices.size() == 12, "one batch");
}

void edit_heights() {
  std::vector<DepthTable> tables = checked(load_depth_tables("hill.depth.bin"));
  DepthTable& hill = tables.at(0);
  expect(hill.height_at({-1, 1}) == -3 && hill.height_at({1, 1}) == 5, "the heights");
  expect(hill.set_height({1, 1}, 7) == HeightEdit::done, "an edit");
  constexpr std::uint32_t key = 514U << 22 | (16 * 3 - 16 * 7 + (1 << 21));
  expect(hill.key_at({1, 1}) == key && depth_key({1.5F, 1.5F}, 7, 2) == key, "the key");
}

void draw_a_map(LoadedAtlas flags) {
  SoftwareBackend backend({96, 64});
  const auto flag_pages = checked(create_textures(backend, std::move(flags.pages)));
  TileMap map = checked(load_map("yard.map.json"));
  LoadedAtlas tiles = checked(map.load_atlas());
  const auto tile_pages = checked(create_textures(backend, std::move(tiles.pages)));
  MapDrawer drawer = checked(MapDrawer::create(map, tiles.atlas, tile_pages));
  expect(map.tile_at(checked(map.find_layer("props")), {0, 0})->id == 3, "the post's cell");
  map.set_layer_visible(checked(map.find_layer("extras/mist")), false);

  const ClipPlayer player(flags.atlas, flag_ids::clips::idle);
  Actor actors[] = {map.actor_at({0.5F, 2.5F}, clip_bounds(flags.atlas, player))};
  DrawContext context;
  draw_text(context, flags.atlas, flag_pages, checked(flags.atlas.find_font("letters")), "B", {});
  context.translate({48, 8});
  drawer.draw(context, map, {.visible = {-48, -8, 96, 64}, .time_us = 0}, actors);
  draw_clip(context, flags.atlas, flag_pages, player,
            {.position = actors[0].feet, .z = actors[0].z});
  backend.clear({0, 0, 0, 255});
  checked(context.render(backend));
  expect(backend.target().at(48, 32) == Rgba{60, 100, 200, 255}, "the water is in the middle");
  expect(backend.target().at(18, 20) == Rgba{220, 40, 40, 255}, "the flag flies on its cell");
  expect(backend.target().at(3, 3) == Rgba{255, 255, 255, 255}, "the letter is at the top left");
}

void draw_an_area() {
  SoftwareBackend backend({192, 64});
  infinity::AreaDrawer drawer(backend);
  drawer.load(checked(infinity::load_area("pond/POND.WED")));
  DrawContext context;
  for (const bool is_closed : {false, true}) {
    drawer.set_door_closed(0, is_closed);
    checked(drawer.draw(context, {.visible = Rect{0, 0, 192, 64}, .time_us = 0}));
    checked(context.render(backend));
    expect(std::abs(backend.target().at(32, 48).r - (is_closed ? 120 : 200)) <= 4, "the door");
  }
}

}  // namespace

int main() {
  LoadedAtlas flags = checked(load_atlas("flag.atlas.json", {.verify_checksums = true}));
  play_a_clip(flags.atlas);
  play_a_machine(flags.atlas);
  batch_a_crowd(flags.atlas);
  edit_heights();
  draw_a_map(std::move(flags));
  draw_an_area();
}
