#include "pipeline/sprites/pack/recipe/manifest_notes.hpp"

#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

ManifestNotes read_manifest_notes(const std::filesystem::path& manifest) {
  const Result<JsonDocument> document = read_previous_json(manifest);
  if (!document) return {};
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  const JsonValue tiles = root["mapTiles"];
  const auto names = [&](std::string_view key) {
    std::set<std::string> all;
    for (const JsonValue item : tiles[key].items()) {
      if (const auto name = item.string()) all.emplace(*name);
    }
    return all;
  };
  return {{names("frames"), names("clips"), tiles["extrude"].integer(0, widest_gap).value_or(0)},
          root["needsRecipe"].boolean().value_or(false)};
}

}  // namespace asset
