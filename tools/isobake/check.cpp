#include <asset/scene/map_drawer.hpp>

#include "core/try.hpp"
#include "isobake/baked_file.hpp"
#include "isobake/commands.hpp"
#include "isobake/world_file.hpp"
#include "pipeline/picture/decode/page_image.hpp"

namespace asset::isobake {
namespace {

Result<cli::Outcome> run_check(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const BakedFile file, load_baked_file(arguments, job));
  const LoadOptions options = with_page_decoders({&job.inputs, !arguments.has("--no-verify")});
  if (!file.worlds.empty()) return check_worlds(arguments.text("FILE"), file.worlds, options, job);
  const std::vector<const DepthTable*> tables = file.tables();
  std::int64_t keys = 0;
  for (const DepthTable* table : tables) {
    const std::int64_t side = table->options().chunk_tiles;
    keys += std::ssize(table->stored_chunks()) * side * side;
  }
  cli::Outcome outcome{
      .summary = concat(arguments.text("FILE"), ": sound, with ", count_of(keys, "key"), " in ",
                        count_of(std::ssize(tables), "depth table")),
      .json = JsonObject().add("tables", tables.size()).add("keys", keys)};
  if (file.map) {
    ASSET_TRY(const LoadedAtlas art, file.map->load_atlas(options));
    ASSET_CHECK(MapDrawer::create(*file.map, art.atlas, {}));
    outcome.summary += concat(" and the art of ", count_of(std::ssize(file.map->tiles()), "tile"));
    outcome.json.add("tiles", file.map->tiles().size());
  }
  return outcome;
}

}  // namespace

cli::Command check_command() {
  return {
      "check",
      "Prove each key against its height, a map against its atlas, and a world against its maps",
      {baked_file_operand()},
      {no_verify_flag()},
      {"isobake check build/level1.map.json"},
      run_check};
}

}  // namespace asset::isobake
