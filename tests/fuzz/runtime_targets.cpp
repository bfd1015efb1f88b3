// What a game loads.

#include <asset/anim/animator.hpp>
#include <asset/draw/draw_text.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <asset/scene/map_drawer.hpp>
#include <asset/world/world.hpp>

#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "fuzz/targets.hpp"
#include "image/png.hpp"
#include "pipeline/sprites/machine/check_machine.hpp"
#include "pipeline/sprites/machine/script.hpp"

namespace asset::fuzz {
namespace {

constexpr std::int64_t hour_us = 3'600'000'000;

void visit_json(JsonValue value, Trial& trial) {
  (void)value.place();
  (void)value.boolean();
  (void)value.integer(INT32_MIN, INT32_MAX);
  (void)value.tuple<float, 2>(-1e9F, 1e9F);
  trial.note(bytes_of(value.string().value_or("")));
  trial.note(static_cast<std::size_t>(value.kind()));
  value.refuse_unknown_keys({"format", "version"});
  for (const JsonValue item : value.items()) visit_json(item, trial);
  for (const JsonValue member : value.members()) {
    expect(static_cast<bool>(value[member.key()]), "a member is found by its key");
    visit_json(member, trial);
  }
}

void play_clip(const Atlas& atlas, ClipId clip, std::span<const Texture> pages,
               const Result<CrowdClips>& crowd, DrawContext& context) {
  ClipPlayer player(atlas, clip);
  const ClipPlacement placements[] = {{{20, 30}}, {{20, 30}, 1, 30, {2, -1}}};
  int turn = 0;
  for (const std::int64_t step_us : {0, 1, 999, 16'000}) {
    ClipPlayer twin = player;
    player.advance(atlas, step_us, [](const Marker& marker) { (void)marker.name.size(); });
    if (crowd) crowd->advance({&twin, 1}, step_us, [](const CrowdEvent& /*event*/) {});
    expect(!crowd || twin == player, "a crowd advances as one player does");
    player.face(atlas, static_cast<Direction>(turn++ * 5));
    player.advance(atlas, step_us * step_us * step_us);
    expect(player.fits(atlas), "a player fits the atlas that it has played");
    expect(player.frame_index(atlas) < player.frame_count(atlas), "a player stays in its clip");
    (void)player.pass_left_us(atlas);
    (void)clip_bounds(atlas, player);
  }
  draw_clip(context, atlas, pages, player, placements[1]);
  if (crowd) crowd->draw(context, std::array{player, player}, placements);
}

void play_script(const BoundMachine& machine, std::span<const ScriptStep> script) {
  Animator animator(machine);
  const auto hear = [&](SignalId signal) {
    expect(static_cast<std::size_t>(signal) < machine.machine().signals().size(),
           "a signal has a name");
  };
  const auto pass = [&](std::int64_t time_us) {
    animator.advance(machine, std::min<std::int64_t>(time_us, 5'000'000), hear);
    expect(animator.fits(machine), "an animator fits the machine that it has played");
    (void)animator.player().pose(machine.atlas());
  };
  for (const ScriptStep& step : script) {
    step.set_pause(animator);
    step.send(machine, animator, hear);
    pass(step.duration_us(machine, animator));
  }
  for (std::size_t event = 0; event < machine.machine().events().size(); ++event) {
    animator.send(machine, static_cast<EventId>(event), Direction::nw, hear);
    pass(130'000);
  }
  animator.advance(machine, hour_us / 60);
}

void query_table(DepthTable& table) {
  const Rect cells = table.covered();
  const Projection projection{table.options().orientation};
  for (const Point cell : {cells.origin(), Point{cells.right() - 1, cells.bottom() - 1}}) {
    const Vec2 position{static_cast<float>(cell.x), static_cast<float>(cell.y)};
    (void)table.key_at(cell);
    (void)table.height_under(position, 1.5F);
    (void)projection.pick(table, projection.to_screen(position));
    expect(table.set_height(cell, 3) == HeightEdit::done, "a covered cell can be edited");
  }
  if (table.cell_count() < 1 << 16) (void)table.ensure_chunk({cells.right(), cells.y - 1});
}

void query_layer(TileMap& map, std::size_t layer) {
  DepthTable* ground = map.ground(layer);
  const Point corner = ground != nullptr ? ground->covered().origin() : Point{};
  std::vector<const MapObject*> found;
  map.objects_at(layer, corner, found);
  (void)map.tile_at(layer, corner);
  (void)map.find_layer(map.layers()[layer].name);
  (void)map.set_cell(layer, corner, {map.tiles().empty() ? 0 : map.tiles().back().id});
}

}  // namespace

Result<void> try_json(Trial& trial) {
  const bool is_strict = parse_json(trial.bytes(), "", JsonSyntax::strict).ok();
  const auto document = parse_json(trial.bytes(), "", JsonSyntax::typed);
  expect(document || !is_strict, "strict JSON can be typed");
  if (!document) return document.error();
  // Each diagnostic spells the path to its value, which takes the square of a deep file's length.
  if (document->nodes.size() > 200) return {};
  DiagnosticList wrong_types;
  visit_json({*document, wrong_types}, trial);
  return {};
}

Result<void> try_png(Trial& trial) {
  Result<PngRows> rows = PngRows::open(trial.bytes());
  ASSET_TRY(const Image image, decode_png(trial.bytes()));
  trial.note(image);
  const Result<Image> reference = decode_png_with_libpng(trial.bytes());
  expect_ok(reference);
  expect(*reference == image, "the fast path gives libpng's pixels");
  expect_ok(rows);
  if (rows->interlaced()) return {};
  Image streamed(rows->size());
  expect_ok(rows->read(streamed.pixels()));
  expect(streamed == image, "a PNG has the same pixels row by row");
  return {};
}

Result<void> try_atlas(Trial& trial) {
  ASSET_TRY(const Atlas atlas, parse_atlas(trial.bytes()));
  Result<LoadedAtlas> loaded = load_atlas(trial.path(), {&trial, false});
  SoftwareBackend backend(picture_size);
  ASSET_TRY(const std::vector<Texture> pages,
            create_textures(backend, loaded ? std::move(loaded->pages) : std::vector<Image>()));
  DrawContext context;
  const Result<CrowdClips> crowd = CrowdClips::create(atlas, pages);
  for (const Clip& clip : atlas.clips())
    play_clip(atlas, *atlas.find_clip(clip.name), pages, crowd, context);
  for (const Frame& frame : atlas.frames()) {
    const FrameId id = *atlas.find_frame(frame.name);
    context.draw(surface_of(atlas, pages, id), {1, 2});
    if (frame.nine_slice) context.draw_nine_slice(nine_slice_of(atlas, pages, id), {0, 0, 40, 9});
  }
  for (const Font& font : atlas.fonts()) {
    draw_text(context, atlas, pages, *atlas.find_font(font.name), "AB A-B\t?\n\xFF\u65E5",
              {.style = {TextAlign::center, 20}});
  }
  ASSET_CHECK(loaded);
  return context.render(backend);
}

// `part1` is a script.
Result<void> try_machine(Trial& trial) {
  static const Atlas atlas = *parse_atlas(*trial.read(trial.path("a.atlas.json")));
  ASSET_TRY(const Machine machine, parse_machine(trial.bytes()));
  DiagnosticList unproved;
  check_machine(machine, {atlas.clips().begin(), atlas.clips().end()}, "", 200, unproved);
  ASSET_TRY(const BoundMachine bound, BoundMachine::bind(machine, atlas));
  const auto script = parse_script(as_text(*trial.read(trial.path("part1"))), machine);
  play_script(bound, script ? *script : std::vector<ScriptStep>());
  ASSET_CHECK(script);
  return {};
}

Result<void> try_save(Trial& trial) {
  static const BoundMachine bound =
      *BoundMachine::bind(*parse_machine(*trial.read(trial.path("beetle.machine.json"))),
                          *parse_atlas(*trial.read(trial.path("a.atlas.json"))));
  const std::string_view text = as_text(trial.bytes());
  if (auto player = ClipPlayer::restore(bound.atlas(), text)) {
    expect(player->fits(bound.atlas()), "a restored player fits its atlas");
    player->advance(bound.atlas(), 1000, [](const Marker& /*marker*/) {});
    return {};
  }
  ASSET_TRY(Animator animator, Animator::restore(bound, text));
  expect(animator.fits(bound), "a restored animator fits its machine");
  expect(*Animator::restore(bound, animator.save(bound)) == animator, "a save restores exactly");
  animator.advance(bound, 1000);
  return {};
}

Result<void> try_depth(Trial& trial) {
  ASSET_TRY(std::vector<DepthTable> tables, parse_depth_tables(trial.bytes()));
  for (DepthTable& table : tables) {
    trial.note(table.cell_count());
    query_table(table);
  }
  return {};
}

Result<void> load_and_draw_map(const std::filesystem::path& path, const LoadOptions& options) {
  ASSET_TRY(TileMap map, load_map(path, options));
  for (std::size_t layer = 0; layer < map.layers().size(); ++layer) query_layer(map, layer);
  ASSET_TRY(LoadedAtlas art, map.load_atlas(options));
  SoftwareBackend backend(picture_size);
  ASSET_TRY(const std::vector<Texture> pages, create_textures(backend, std::move(art.pages)));
  ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, art.atlas, pages));
  (void)drawer.bounds(map);
  DrawContext context;
  std::array actors{map.actor_at({1, 1}, {-4, -8, 8, 8}), map.actor_at({1.5F, 1}, {0, 0, 9, 9})};
  drawer.draw(context, map, {{-16, 0, 64, 48}, hour_us}, actors);
  drawer.draw(context, map, {{0, -9, 48, 32}, 0, DepthOrder::row, false}, actors);
  (void)context.render(backend);
  return {};
}

Result<void> try_world(Trial& trial) {
  ASSET_TRY(const std::vector<World> worlds, load_worlds(trial.path(), &trial));
  std::vector<const WorldMap*> found;
  for (const World& world : worlds) {
    world.maps_touching({-8, -8, 64, 64}, found);
    for (const WorldMap& map : world.maps) {
      expect(world.find_map(map.name) != nullptr, "a map is found by its name");
      for (const WorldNeighbor& neighbor : map.neighbors)
        expect(neighbor.map < world.maps.size(), "a neighbour is a map of the world");
    }
  }
  return {};
}

Result<void> try_baked_map(Trial& trial) {
  return load_and_draw_map(trial.path(), {&trial, false});
}

}  // namespace asset::fuzz
