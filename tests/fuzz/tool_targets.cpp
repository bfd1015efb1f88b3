// What the tools read. Whatever they make of it, the runtime must load.

#include <asset/core/codes.hpp>
#include <asset/raster/software_backend.hpp>
#include <asset/world/world.hpp>

#include "core/byte_reader.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "fuzz/targets.hpp"
#include "pipeline/maps/bake/bake_map.hpp"
#include "pipeline/maps/bake/map_writer.hpp"
#include "pipeline/maps/import/tiled_values.hpp"
#include "pipeline/maps/world/import_source.hpp"
#include "pipeline/sprites/font/bake_font.hpp"
#include "pipeline/sprites/font/font_file.hpp"
#include "pipeline/sprites/import/import_file.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"
#include "preview/scene/scene.hpp"

namespace asset::fuzz {
namespace {

// A large job is legal, but would only slow the search.
constexpr std::int64_t most_job_pixels = 1 << 18;
constexpr std::int64_t most_job_cells = 1 << 12;

// Two pixels in the corners of an Aseprite document are a sound frame as large as its canvas.
bool has_large_canvas(std::span<const std::byte> file) {
  ByteReader header(file, 4);
  const bool is_aseprite = header.little<std::uint16_t>() == 0xA5E0;
  header.skip(2);
  const Size canvas{header.little<std::uint16_t>(), header.little<std::uint16_t>()};
  return is_aseprite && canvas.area() > 16 * most_job_pixels;
}

Result<void> pack_and_load(const PackRecipe& recipe, Trial& trial) {
  ASSET_TRY(PackedAtlas atlas, pack_atlas(recipe, trial.job()));
  ASSET_CHECK(trial.job().log.verdict());
  for (Page& page : atlas.manifest.pages) page.image = "page.png";
  expect_ok(parse_atlas(bytes_of(format_manifest(atlas.manifest))));
  for (const RowSource& page : atlas.pages) {
    if (page.size.area() > most_job_pixels) continue;
    Image pixels(page.size);
    page.fill(0, pixels.pixels());
  }
  return {};
}

}  // namespace

Result<void> try_sprite_file(Trial& trial) {
  if (has_large_canvas(trial.bytes()) || is_font_file(trial.bytes())) return {};
  std::int64_t pixels = 0;
  const auto take = [&](const sprite_import::ImportedFrame& imported) -> Result<void> {
    pixels += imported.frame.size.area() + 1024;
    if (pixels > most_job_pixels) return Error(codes::over_limit);
    trial.note(imported.pixels);
    return {};
  };
  const sprite_import::ImportOptions options;
  ASSET_CHECK(sprite_import::import_file({trial.bytes(), trial.path(), trial.job().inputs, options},
                                         take, trial));
  PackRecipe recipe{.settings = {.effort = Effort::fast}};
  recipe.inputs.push_back({trial.path(), {.split_layers = trial.bytes().size() % 2 == 0}});
  return pack_and_load(recipe, trial);
}

Result<void> try_font(Trial& trial) {
  if (!is_font_file(trial.bytes())) return Error(codes::wrong_kind);
  (void)check_font_tables(trial.bytes(), true);
  ASSET_TRY(const BakedFont baked,
            bake_font(trial.bytes(), 2, {.ranged = {'A', 'B', 'C'}}, false, trial));
  for (const GlyphPicture& picture : baked.pictures) trial.note(picture.pixels);
  return {};
}

Result<void> try_tiled_project(Trial& trial) {
  ASSET_TRY(const TiledProject project, TiledProject::parse(trial.path(), trial.bytes()));
  trial.note(project.lists(trial.path("maps/m.tmx")) ? 1 : 0);
  const XmlValue root = project.root(trial.job().log);
  TiledValues values(trial.path("maps/m.tmx"), project, trial.job());
  trial.note(values.to_properties(values.of_project(), root).items.size());
  for (const XmlValue type : root.children("class")) {
    const Properties defaults =
        values.to_properties(values.defaults(type.text("name"), "object"), type);
    expect_ok(parse_json(bytes_of(properties_json(defaults).text()), {}, JsonSyntax::strict));
  }
  return trial.job().log.verdict();
}

Result<void> try_source_map(Trial& trial) {
  ASSET_TRY(const MapSource source, import_source(trial.path(), {}, {}, trial.job()));
  std::int64_t cells = 0;
  if (const auto* map = std::get_if<SourceMap>(&source)) {
    trial.note(std::as_bytes(std::span(map->heights)));
    cells = map->grid.size().area();
  } else {
    for (const SourceWorld& world : std::get<std::vector<SourceWorld>>(source)) {
      for (const SourceWorldMap& each : world.maps) {
        ASSET_TRY(const SourceMap level, each.import());
        cells += level.grid.size().area();
      }
    }
  }
  if (cells > most_job_cells) return {};
  BakeOptions options{.chunk_tiles = 4, .binary = true};
  options.packing.effort = Effort::fast;
  ASSET_TRY(
      const BakeReport baked,
      bake_map(trial.path(), trial.output(source.index() == 0 ? "m" : "w"), options, trial.job()));
  if (!baked.world.empty()) expect_ok(load_worlds(baked.world));
  for (const BakedMapReport& map : baked.maps) {
    expect_ok(load_depth_tables(map.depth));
    if (!map.map.empty()) expect_ok(load_and_draw_map(map.map, {}));
  }
  return {};
}

Result<void> try_recipe(Trial& trial) {
  ASSET_TRY(PackRecipe recipe, gather_recipe(std::array{trial.path()}, {}, trial.job()));
  // Folders are searched on the disk.
  std::erase_if(recipe.inputs, [&](const PackInput& input) {
    return !trial.is_inside(input.path) || input.settings.font_size_px > 100;
  });
  for (PackRecipe::MachineUse& machine : recipe.machines)
    machine.max_steps = std::min<std::int64_t>(machine.max_steps, 2000);
  recipe.settings.scale = std::min(recipe.settings.scale, 3.0);
  return pack_and_load(recipe, trial);
}

Result<void> try_scene(Trial& trial) {
  SoftwareBackend backend(picture_size);
  ASSET_TRY(view::Scene scene,
            view::load_scene(trial.path(), trial.path(""), {{&trial}, backend, trial}));
  const auto stage = view::make_scene_stage(std::move(scene), backend);
  const std::vector<std::string_view> overlays = stage->overlays();
  DrawContext context;
  for (const std::int64_t step_us : {250'000, 1'100'000}) {
    stage->advance(step_us);
    stage->handle_key("x", true, [](std::string_view) {});
    Camera camera = stage->camera();
    camera.size = picture_size;
    const std::size_t overlay = (trial.bytes().size() + step_us) % (overlays.size() + 1);
    ASSET_CHECK(
        stage->draw(context, camera, overlay < overlays.size() ? overlays[overlay] : "", 1));
    ASSET_CHECK(context.render(backend));
  }
  return {};
}

}  // namespace asset::fuzz
