// What docs/runtime.md lets a game share. The `tsan` preset turns a race here into a failure.

#include <array>
#include <asset/anim/animator.hpp>
#include <asset/infinity/area_drawer.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/scene/crowd_clips.hpp>
#include <asset/scene/map_drawer.hpp>
#include <future>

#include "core/try.hpp"
#include "pipeline/maps/bake/bake_map.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/rendezvous.hpp"

namespace asset::test {
namespace {

constexpr int thread_count = 4;
constexpr Size view_size{160, 120};

/// Runs `work(0)` to `work(3)` at once, and requires the pictures that they then give in turn.
template <class Work>
void require_as_on_one_thread(const Work& work) {
  Rendezvous start(thread_count);
  std::array<std::future<Result<Image>>, thread_count> running;
  for (int i = 0; i < thread_count; ++i) {
    running[i] = std::async(std::launch::async, [&, i] {
      start.arrive_and_wait();
      return work(i);
    });
  }
  for (const auto& each : running) each.wait();
  for (int i = 0; i < thread_count; ++i) {
    const Image picture = value_of(running[i].get());
    CAPTURE(i);
    CHECK((picture != Image(picture.size())));
    CHECK((picture == value_of(work(i))));
  }
}

struct BuiltFiles {
  BuiltFiles() {
    DiagnosticList log;
    Progress silent;
    Job job(log, silent);
    const std::filesystem::path recipe = fixture("beetle/beetle.pack.json");
    PackedAtlas packed = value_of(pack_atlas(value_of(gather_recipe({&recipe, 1}, {}, job)), job));
    OutputSet outputs(atlas, job);
    value_of(add_atlas({&packed, 1}, atlas, {.effort = Effort::fast}, outputs, job));
    value_of(outputs.commit());
    map = value_of(bake_map(fixture("landscape/landscape.tmx"), folder / "land", {}, job))
              .maps.front()
              .map;
  }

  ScratchFolder folder;
  std::filesystem::path atlas = folder / "beetle.atlas.json";
  std::filesystem::path map;
};

const BuiltFiles& built() {
  static const BuiltFiles files;
  return files;
}

Result<Image> picture_of(DrawContext& context, SoftwareBackend& backend) {
  ASSET_CHECK(context.render(backend));
  return backend.target();
}

TEST_CASE("threads share an atlas, a machine and a crowd's clips") {
  const LoadedAtlas art = value_of(load_atlas(built().atlas));
  const Machine machine = value_of(load_machine(fixture("beetle/beetle.machine.json")));
  const BoundMachine bound = value_of(BoundMachine::bind(machine, art.atlas));
  // Software backends number their textures alike, so this serves them all.
  SoftwareBackend first;
  const CrowdClips crowd =
      value_of(CrowdClips::create(art.atlas, value_of(create_textures(first, art.pages))));

  require_as_on_one_thread([&](int thread) -> Result<Image> {
    SoftwareBackend backend(view_size);
    ASSET_CHECK(create_textures(backend, art.pages));
    std::vector<ClipPlayer> players;
    std::vector<ClipPlacement> placements;
    for (const std::string& name : machine.events()) {
      const Machine copy = bound.machine();  // NOLINT(performance-unnecessary-copy-initialization)
      ASSET_TRY(const EventId event, copy.find_event(name));
      Animator beetle(bound);
      beetle.send(bound, event);
      beetle.advance(bound, std::int64_t{90'000} * thread);
      players.push_back(beetle.player());
      placements.push_back({{20 * static_cast<float>(players.size()), 60}, -std::ssize(players)});
    }
    crowd.advance(players, 50'000);
    DrawContext context;
    crowd.draw(context, players, placements);
    return picture_of(context, backend);
  });
}

TEST_CASE("threads share a map, and each has its own drawer") {
  const TileMap map = value_of(load_map(built().map));
  const LoadedAtlas art = value_of(map.load_atlas());
  require_as_on_one_thread([&](int thread) -> Result<Image> {
    SoftwareBackend backend(view_size);
    ASSET_TRY(const auto pages, create_textures(backend, art.pages));
    ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, art.atlas, pages));
    Actor actor = map.actor_at(cell_center({8 + thread, 8}), {-8, -16, 16, 16});
    const Vec2 camera = actor.feet - Vec2{80, 60};
    DrawContext context;
    context.translate(Vec2{} - camera);
    drawer.draw(context, map, {{camera.x, camera.y, 160, 120}}, {&actor, 1});
    context.fill_rect({actor.feet.x - 8, actor.feet.y - 16, 16, 16}, actor.z);
    return picture_of(context, backend);
  });
}

TEST_CASE("threads load through one reader of the disk") {
  DiskFileReader files;
  const BuiltFiles& paths = built();
  require_as_on_one_thread([&](int thread) -> Result<Image> {
    ASSET_TRY(const TileMap map, load_map(paths.map, {.files = &files}));
    ASSET_TRY(const LoadedAtlas art, thread % 2 == 0 ? map.load_atlas({.files = &files})
                                                     : load_atlas(paths.atlas, {.files = &files}));
    return art.pages.front();
  });
}

TEST_CASE("threads share an area and its tilesets") {
  const infinity::Area area = value_of(infinity::load_area(fixture("area/GLADE.WED")));
  require_as_on_one_thread([&](int thread) -> Result<Image> {
    SoftwareBackend backend(view_size);
    infinity::AreaDrawer drawer(backend);
    drawer.load(area);
    DrawContext context;
    ASSET_CHECK(drawer.draw(context, {.visible = rect_at({}, view_size)}));
    ASSET_TRY(const Texture tile, backend.create_texture(area.tilesets.front()->tile(thread)));
    context.draw({tile, rect_at({}, tile.size)}, {90, 50}, 3);
    return picture_of(context, backend);
  });
}

TEST_CASE("one thread renders a finished frame while another records the next") {
  DrawContext context;
  SoftwareBackend backend({8, 1});
  const auto record = [&](int frame) {
    for (int i = 0; i <= 100 * frame; ++i)
      context.fill_rect({static_cast<float>(frame), 0, 1, 1}, -i);
  };
  record(0);
  for (int frame = 1; frame <= backend.target().width(); ++frame) {
    value_of(context.finish());
    auto rendered = std::async(std::launch::async,
                               [&backend, list = context.list()] { return backend.render(list); });
    context.set_sampling(frame % 2 == 0 ? Sampling::nearest : Sampling::bilinear);
    record(frame);
    value_of(rendered.get());
  }
  CHECK((backend.target() == Image({8, 1}, {255, 255, 255, 255})));
}

}  // namespace
}  // namespace asset::test
