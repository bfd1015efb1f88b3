#include "isobake/baked_file.hpp"

#include <map>

#include "core/try.hpp"
#include "iso/formats.hpp"
#include "world/formats.hpp"

namespace asset::isobake {

std::vector<const DepthTable*> BakedFile::tables() const {
  std::map<std::int32_t, const DepthTable*> by_layer;
  for (const DepthTable& table : own_tables) by_layer[table.options().layer] = &table;
  for (std::size_t i = 0; map && i < map->layers().size(); ++i) {
    if (const DepthTable* table = map->ground(i)) by_layer[table->options().layer] = table;
  }
  std::vector<const DepthTable*> all;
  all.reserve(by_layer.size());
  for (const auto& [layer, table] : by_layer) all.push_back(table);
  return all;
}

Result<BakedFile> load_baked_file(const cli::Arguments& arguments, Job& job) {
  const std::filesystem::path path = arguments.path("FILE");
  ASSET_TRY(const Bytes bytes, job.inputs.read(path));
  BakedFile file;
  if (is_world_index(bytes)) {
    ASSET_TRY(file.worlds, load_worlds(path, &job.inputs));
  } else if (as_text(bytes).starts_with(depth_signature) ||
             as_text(bytes).find("\"libasset.map\"") == std::string_view::npos) {
    ASSET_TRY(file.own_tables, parse_depth_tables(bytes, to_utf8(path)));
  } else {
    ASSET_TRY(file.map, load_map(path, {&job.inputs, !arguments.has("--no-verify")}));
  }
  return file;
}

cli::Operand baked_file_operand() {
  return cli::built_file("FILE", "A *.depth.json, *.depth.bin, *.map.json or *.world.json");
}

cli::Flag no_verify_flag() {
  return {"--no-verify", "", "Accept files that were changed after their map was baked"};
}

}  // namespace asset::isobake
