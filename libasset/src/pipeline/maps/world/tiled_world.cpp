#include "pipeline/maps/world/tiled_world.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/tiled_file.hpp"
#include "pipeline/maps/import/tiled_values.hpp"
#include "pipeline/maps/world/name_pattern.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::int32_t world_pixels(JsonValue value, std::int32_t fallback = 0) {
  return value.integer(-max_world_px, max_world_px).value_or(fallback);
}

SourceWorldMap map_in_world(const fs::path& path, Point position, const Place& place, Job& job) {
  const auto import = [path, place, &job]() -> Result<SourceMap> {
    const Result<Bytes> bytes = job.inputs.read(path);
    if (!bytes && bytes.error().code() == codes::file_missing)
      return Error(codes::file_missing, place, concat("the map ", to_utf8(path), " is missing"));
    if (!bytes) return bytes.error();
    return import_tiled_map(path, *bytes, job);
  };
  return {.name = to_utf8(path.stem()),
          .place = {to_utf8(path)},
          .position = position,
          .import = import};
}

// A pattern also matches backups, other programs' side files, and what was baked into the folder.
bool may_be_tiled_map(const std::string& name) {
  const std::string lower = lower_ascii(name);
  const auto ends_with = [&](std::string_view suffix) { return lower.ends_with(suffix); };
  return std::ranges::any_of(std::array{".tmx", ".tmj", ".json", ".xml"}, ends_with) &&
         std::ranges::none_of(std::array{".map.json", ".depth.json", ".atlas.json", ".world.json"},
                              ends_with);
}

Result<void> add_pattern(JsonValue entry, const fs::path& folder, SourceWorld& world, Job& job) {
  const JsonValue pattern = entry.require("regexp");
  const auto text = pattern.string();
  if (!text) return {};
  std::vector<std::string> names = job.inputs.list(folder.empty() ? "." : folder);
  std::erase_if(names, std::not_fn(may_be_tiled_map));
  std::ranges::sort(names, natural_less);
  ASSET_TRY(const auto matches, match_name_pattern(std::string(*text), names, pattern.place()));
  if (matches.empty()) {
    job.log.warning(codes::world_pattern_invalid, pattern.place(),
                    concat("the pattern ", in_quotes(*text), " matches no map beside the world"));
  }
  const Point step{world_pixels(entry["multiplierX"], 1), world_pixels(entry["multiplierY"], 1)};
  const Point offset{world_pixels(entry["offsetX"]), world_pixels(entry["offsetY"])};
  for (const auto& [name, numbers] : matches) {
    const std::int64_t x = std::int64_t{numbers.x} * step.x + offset.x;
    const std::int64_t y = std::int64_t{numbers.y} * step.y + offset.y;
    if (std::max(std::abs(x), std::abs(y)) > max_world_px) {
      return Error(codes::over_limit, pattern.place(),
                   concat(name, " would lie at (", x, ", ", y, "), beyond the limit of ",
                          max_world_px, " px"));
    }
    world.maps.push_back(map_in_world(folder / path_from_utf8(name),
                                      {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)},
                                      pattern.place(), job));
  }
  return {};
}

}  // namespace

Result<SourceWorld> import_tiled_world(const JsonDocument& document,
                                       std::span<const std::byte> bytes, Job& job) {
  const fs::path path = path_from_utf8(document.file);
  const JsonValue root(document, job.log);
  SourceWorld world;
  if (root["properties"]) {
    ASSET_TRY(const TiledFile file, parse_tiled_file(path, bytes, "world"));
    TiledValues values(path, job);
    world.properties =
        values.to_properties(values.stated(file.value(job.log)), file.value(job.log));
    if (values.has_file_property()) world.source_folder = whole_path(path).parent_path();
  }
  for (const JsonValue entry : root["maps"].items()) {
    if (!entry.expect_object()) continue;
    const JsonValue file = entry.require("fileName");
    if (const auto name = file.string()) {
      world.maps.push_back(map_in_world(resolve_reference(path.parent_path(), *name),
                                        {world_pixels(entry["x"]), world_pixels(entry["y"])},
                                        file.place(), job));
    }
  }
  for (const JsonValue entry : root["patterns"].items()) {
    if (entry.expect_object() && std::ssize(world.maps) <= max_world_maps)
      ASSET_CHECK(add_pattern(entry, path.parent_path(), world, job));
  }
  return world;
}

}  // namespace asset
