#include "pipeline/sprites/pack/recipe/atlas_files.hpp"

#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {

namespace fs = std::filesystem;

std::string atlas_name(const fs::path& manifest) {
  std::string name = to_utf8(manifest.filename());
  if (name.ends_with(manifest_suffix)) name.resize(name.size() - manifest_suffix.size());
  return name;
}

Result<fs::path> manifest_path_for(const fs::path& output) {
  const std::string name = atlas_name(output);
  if (name == "." || !stays_in_folder(name) || !is_utf8(name)) {
    return Error(
        codes::usage, {},
        concat("the output ", in_quotes(to_utf8(output)), " does not end in a name for the atlas"),
        "write it as DIR/NAME, as in -o build/hero");
  }
  return output.parent_path() / path_from_utf8(concat(name, manifest_suffix));
}

std::vector<std::string> names_in_manifest(const fs::path& manifest) {
  const Result<Bytes> bytes = Disk().read(manifest);
  if (!bytes) return {};
  const Result<JsonDocument> document = parse_json(*bytes, {}, JsonSyntax::strict);
  if (!document) return {};
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  if (root["format"].string() != "libasset.atlas") return {};
  std::vector<std::string> names;
  for (const JsonValue page : root["pages"].items()) {
    const std::string_view name = page["image"].string().value_or("");
    if (name.find('/') == std::string_view::npos) names.emplace_back(name);
  }
  for (const JsonValue file : root["exports"].items())
    names.emplace_back(file["file"].string().value_or(""));
  std::erase_if(names, [](const std::string& name) {
    return name.empty() || !stays_in_folder(name) || name.find("/../") != std::string::npos;
  });
  return names;
}

std::vector<fs::path> files_named_by(const fs::path& manifest) {
  std::vector<fs::path> files;
  for (const std::string& name : names_in_manifest(manifest))
    files.push_back(manifest.parent_path() / path_from_utf8(name));
  return files;
}

}  // namespace asset
