#include "pipeline/sprites/pack/recipe/atlas_files.hpp"

#include <algorithm>

#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// A manifest that was copied or edited may name files that were never this atlas's. Its own start
// with `NAME.`, `NAME-1.` or `NAME@0.5x.`.
bool is_file_of(std::string_view atlas, std::string_view file) {
  if (!file.starts_with(atlas)) return false;
  file.remove_prefix(atlas.size());
  if (file.starts_with('-'))
    return parse_number<unsigned>(file.substr(1, file.find('.') - 1)).has_value();
  if (file.starts_with('@'))
    return parse_number<double>(file.substr(1, file.find("x.") - 1)).has_value();
  return file.starts_with('.');
}

}  // namespace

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

Result<Atlas> read_previous_atlas(const fs::path& manifest) {
  ASSET_TRY(const Bytes bytes, Disk().read(manifest));
  return parse_atlas(bytes, to_utf8(manifest));
}

Result<JsonDocument> read_previous_json(const fs::path& file) {
  ASSET_TRY(const Bytes bytes, Disk().read(file));
  return parse_json(bytes, to_utf8(file), JsonSyntax::strict);
}

std::vector<ListedFile> files_named_by(const fs::path& manifest) {
  const Result<JsonDocument> document = read_previous_json(manifest);
  if (!document) return {};
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  if (root["format"].string() != "libasset.atlas") return {};
  std::vector<ListedFile> files;
  const auto list = [&](std::string_view name, JsonValue entry) {
    if (!stays_in_folder(name)) return;
    files.push_back({manifest.parent_path() / path_from_utf8(name),
                     entry["crc32"].integer<std::uint32_t>(0, UINT32_MAX)});
  };
  const auto list_file = [&](JsonValue entry) {
    const std::string_view name = entry["image"].string().value_or("");
    if (name.find('/') == std::string_view::npos) list(name, entry);
  };
  const auto list_image = [&](JsonValue image) {
    if (image["files"].items().empty()) list_file(image);
    for (const JsonValue file : image["files"].items()) list_file(file);
  };
  for (const JsonValue page : root["pages"].items()) {
    list_image(page);
    for (const JsonValue companion : page["companions"].members()) list_image(companion);
  }
  for (const JsonValue file : root["exports"].items())
    list(file["file"].string().value_or(""), file);
  return files;
}

std::vector<ListedFile> files_of_atlas(const fs::path& manifest) {
  std::vector<ListedFile> files;
  const std::string atlas = atlas_name(manifest);
  for (const ListedFile& file : files_named_by(manifest)) {
    const std::string name = relative_below(manifest.parent_path(), file.path);
    if (!is_file_of(atlas, name)) continue;
    files.push_back(file);
    if (name[atlas.size()] != '@' || !name.ends_with(manifest_suffix)) continue;
    for (ListedFile& of_size : files_of_atlas(file.path)) files.push_back(std::move(of_size));
  }
  return files;
}

std::vector<fs::path> exports_outside(const fs::path& manifest) {
  const Result<JsonDocument> document = read_previous_json(manifest);
  if (!document) return {};
  DiagnosticList ignored;
  std::vector<fs::path> files;
  for (const JsonValue entry : JsonValue(*document, ignored)["exports"].items()) {
    const std::string_view name = entry["file"].string().value_or("");
    const fs::path path = manifest.parent_path() / path_from_utf8(name);
    if (name.starts_with("../")) {
      files.push_back(path);
    } else if (name.starts_with(atlas_name(manifest) + '@') && name.ends_with(manifest_suffix) &&
               stays_in_folder(name)) {
      std::ranges::move(exports_outside(path), std::back_inserter(files));
    }
  }
  return files;
}

}  // namespace asset
