// The Infinity Engine's files, and the manifests of their exports.

#include <asset/infinity/area_drawer.hpp>
#include <asset/raster/software_backend.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "fuzz/targets.hpp"
#include "pipeline/infinity/archive/bif.hpp"
#include "pipeline/infinity/convert/bam_folder.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"
#include "pipeline/infinity/convert/import_tileset.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/infinity/mos_bam/plain_bam.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset::fuzz {
namespace {

constexpr std::int64_t most_drawn_pixels = 1 << 18;

// Going on past a defect runs the more code.
infinity::TilesetOptions leniently(Trial& trial) { return {&trial, &trial, {}, true}; }

Result<void> try_mos(Trial& trial) {
  ASSET_TRY(const Mos mos, parse_mos(trial.bytes()));
  trial.note(mos.pixels);
  ASSET_TRY(const SourcePages pages, SourcePages::load(mos.file, trial.path(), leniently(trial)));
  if (mos.size.area() <= most_drawn_pixels) trial.note(pages.draw(mos.size, mos.file.blocks));
  return {};
}

Result<void> try_bam(Trial& trial) {
  ASSET_TRY(const Bam bam, parse_bam(trial.bytes(), &trial));
  ASSET_TRY(const SourcePages pages, SourcePages::load(bam.file, trial.path(), leniently(trial)));
  std::int64_t pixels = 0;
  for (const BamFrame& frame : bam.frames) pixels += frame.size.area();
  if (pixels > most_drawn_pixels) return {};
  for (const PlainFrame& frame : plain_bam_of(bam, pages).frames) trial.note(frame.pixels);
  return {};
}

}  // namespace

Result<void> try_tileset(Trial& trial) {
  if (const auto page = infinity::parse_pvrz(trial.bytes())) {
    trial.note(infinity::decode_blocks(*page));
    return {};
  }
  ASSET_TRY(const infinity::Tileset tileset, load_tileset(trial.path(), leniently(trial)));
  trial.note(tileset.tile_count());
  for (std::uint32_t tile = 0; tile < tileset.tile_count(); ++tile)
    trial.note(tileset.tile(tile, {tileset.tile_px() - 9, tileset.tile_px() - 6, 9, 6}));
  return {};
}

Result<void> try_packed(Trial& trial) {
  if (as_text(trial.bytes()).starts_with('M')) {
    ASSET_TRY(const Image picture, unpack_picture(trial.bytes()));
    trial.note(picture);
  } else if (as_text(trial.bytes()).starts_with('T')) {
    infinity::TilesetOptions options = leniently(trial);
    options.extra_formats = &tool_formats;
    ASSET_TRY(const infinity::Tileset tileset, load_tileset(trial.path(), options));
    for (std::uint32_t tile = 0; tile < tileset.tile_count(); ++tile)
      trial.note(tileset.tile(tile, {55, 58, 9, 6}));
  } else {
    ASSET_TRY(const infinity::Pvrz page, parse_any_pvrz(trial.bytes()));
    trial.note(infinity::decode_blocks(page));
  }
  return {};
}

Result<void> try_wed(Trial& trial) {
  ASSET_TRY(infinity::Area area, load_area(trial.path(), leniently(trial)));
  SoftwareBackend backend(picture_size);
  infinity::AreaDrawer drawer(backend);
  drawer.load(std::move(area), &trial);
  DrawContext context;
  context.scale({0.25F, 0.25F});
  ASSET_CHECK(drawer.draw(context));
  for (std::size_t door = 0; door < drawer.area().wed.doors.size(); ++door)
    drawer.set_door_closed(door, true);
  ASSET_CHECK(drawer.draw(context, {Rect{60, -5, 48, 32}, 1'234'567}));
  ASSET_CHECK(context.render(backend));
  trial.note(backend.target());
  trial.note(drawer.area().wed.walls.size());
  return {};
}

Result<void> try_archive(Trial& trial) {
  if (as_text(trial.bytes()).starts_with('K')) {
    ASSET_TRY(const KeyFile key, parse_key(trial.bytes()));
    trial.note(key.resources.size());
    return {};
  }
  ASSET_TRY(const Bif bif, Bif::parse({trial.bytes().begin(), trial.bytes().end()}));
  for (const auto& [type, locator] : {std::pair<std::uint16_t, Locator>{1, {0}},
                                      {tis_resource_type, {0}},
                                      {tis_resource_type, {1 << 14}}}) {
    const Result<Bytes> file = bif.extract(type, locator, trial);
    if (!file) file.error().write_to(trial);
    if (file) trial.note(*file);
  }
  return {};
}

Result<void> try_mos_bam(Trial& trial) {
  return as_text(trial.bytes()).starts_with('M') ? try_mos(trial) : try_bam(trial);
}

Result<void> try_export_manifest(Trial& trial) {
  Conversion conversion;
  conversion.encoding.effort = Effort::fast;
  if (as_text(trial.bytes()).find("libasset.bam") != std::string_view::npos) {
    trial.also_serve_as("bam/bam.json");
    ASSET_CHECK(import_bam(trial.path("bam"), trial.output("A.BAM"), conversion, trial.job()));
  } else {
    trial.also_serve_as(concat("tileset/", export_manifest_name));
    ASSET_CHECK(import_tileset(trial.path("tileset"), trial.output("AR01.TIS"), conversion, {},
                               trial.job()));
  }
  return {};
}

}  // namespace asset::fuzz
