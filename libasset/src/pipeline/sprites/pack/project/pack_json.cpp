// A folder of libGDX's packer. A `pack.json` holds the settings of its folder and those below.

#include <algorithm>
#include <map>

#include "core/paths.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/project/codes.hpp"
#include "pipeline/sprites/pack/project/libgdx_settings.hpp"
#include "pipeline/sprites/pack/project/relaxed_json.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view pack_json_name = "pack.json";

Result<JsonDocument> parse_pack_json(std::span<const std::byte> bytes, const fs::path& path) {
  const std::string text = decode_lines(bytes);
  if (const Result<void> checked = check_utf8(text); !checked)
    return checked.error().in_file(to_utf8(path));
  return parse_relaxed_json(trim(text).empty() ? "{}" : text, to_utf8(path));
}

// Recipes, sprite sheets and the files of other programs may have this name too.
bool is_gdx_pack_json(const fs::path& path, Job& job) {
  const Result<Bytes> bytes = job.inputs.peek(path);
  if (!bytes) return false;
  const Result<JsonDocument> document = parse_pack_json(*bytes, path);
  if (!document) return decode_lines(*bytes).find("\"inputs\"") == std::string::npos;
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  if (root.kind() != JsonKind::object || root["inputs"] || root["frames"] ||
      root["format"].string().value_or("").starts_with("libasset."))
    return false;
  bool has_setting = root.members().empty();
  for (const JsonValue member : root.members())
    has_setting = has_setting || is_gdx_setting(member.key());
  return has_setting;
}

// Returns the subfolders that have a `pack.json`, each with `/` at its end.
std::vector<std::string> folders_with_settings(const fs::path& root, Job& job) {
  std::vector<std::string> folders;
  for (const FoundFile& file : peek_into_folder(root, {}, job)) {
    if (file.relative.ends_with(concat('/', pack_json_name)) && is_gdx_pack_json(file.path, job))
      folders.push_back(file.relative.substr(0, file.relative.size() - pack_json_name.size()));
  }
  return folders;
}

Result<void> merge_pack_json(const fs::path& path, GdxSettings& settings, Job& job) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(path));
  ASSET_TRY(const JsonDocument document, parse_pack_json(bytes, path));
  // libGDX takes the last of a repeated key, so that is no fault.
  DiagnosticList ignored;
  for (const JsonValue member : JsonValue(document, ignored).members()) {
    std::vector<std::string> values;
    for (const JsonValue value : one_or_many(member))
      values.emplace_back(value.string().value_or(""));
    settings.set(member.key(), values, {document.file, member.place().line}, job.log);
  }
  return {};
}

// All folders share pages, unless their texture settings differ. So the gaps are the widest that
// any folder asks for.
void add_to_shared(const GdxSettings& folder, const Place& place, GdxSettings& shared,
                   LogSink& log) {
  const auto refuse_if = [&](bool differs, std::string_view key) {
    if (!differs) return;
    log.error(codes::project_unsupported, place,
              concat(key, " differs between the folders of one atlas"),
              "give all folders the same value, or pack this one apart");
  };
  refuse_if(folder.premultiply_alpha != shared.premultiply_alpha, "premultiplyAlpha");
  refuse_if(folder.scales != shared.scales, "scale");
  refuse_if(folder.scale_suffixes != shared.scale_suffixes, "scaleSuffix");
  refuse_if(folder.atlas_extension != shared.atlas_extension, "atlasExtension");
  if (folder.output_format != shared.output_format) {
    log.warning(codes::project_setting_ignored, place,
                "outputFormat differs between the folders of one atlas, so every page is a PNG");
    shared.output_format = "png";
  }
  if (folder.grid != shared.grid) {
    log.warning(codes::project_setting_ignored, place,
                "grid differs between the folders of one atlas, so no page is a grid");
    shared.grid = false;
  }
  for (const auto field : {&GdxSettings::padding_x, &GdxSettings::padding_y,
                           &GdxSettings::max_width, &GdxSettings::max_height})
    shared.*field = std::max(shared.*field, folder.*field);
  for (const auto field : {&GdxSettings::pot, &GdxSettings::square, &GdxSettings::multiple_of_four,
                           &GdxSettings::edge_padding, &GdxSettings::duplicate_padding,
                           &GdxSettings::bleed, &GdxSettings::legacy_output})
    shared.*field = shared.*field || folder.*field;
}

using SettingsByFolder = std::map<std::string, GdxSettings>;

JsonObject folder_keys(const std::string& folder, const SettingsByFolder& all,
                       const ProjectOptions& options) {
  const GdxSettings& settings = all.at(folder);
  JsonObject keys;
  if (settings.flatten_paths) {
    keys.add("flatten", true);
  } else if (!folder.empty()) {
    keys.add("prefix", folder);
  }
  add_gdx_file_types(keys, true);
  std::vector<std::string> inner;
  for (auto other = all.upper_bound(folder); other != all.end() && other->first.starts_with(folder);
       ++other)
    inner.push_back('/' + escape_glob(other->first.substr(folder.size())));
  if (!inner.empty()) keys.add("exclude", json_texts(inner));
  return keys.add_all(settings.input_keys(options));
}

}  // namespace

bool has_pack_json(const fs::path& path, const ProjectOptions& options, Job& job) {
  if (!is_folder(path)) return path.filename() == pack_json_name && is_gdx_pack_json(path, job);
  if (is_there(path / pack_json_name) && is_gdx_pack_json(path / pack_json_name, job)) return true;
  // Otherwise a downloaded skin somewhere among the art would take over the whole folder.
  return (export_flag_names(options, "libgdx") || export_flag_names(options, "libgdx-legacy")) &&
         !folders_with_settings(path, job).empty();
}

Result<ProjectAtlases> read_pack_json(const fs::path& path, const ProjectOptions& options,
                                      Job& job) {
  const fs::path root = project_folder(path);
  SettingsByFolder folders{{"", {}}};
  if (is_gdx_pack_json(root / pack_json_name, job))
    ASSET_CHECK(merge_pack_json(root / pack_json_name, folders[""], job));
  for (const std::string& folder : folders_with_settings(root, job)) folders[folder];

  RecipeDraft draft(options);
  std::optional<GdxSettings> shared;
  // A folder sorts after those above it.
  for (auto& [folder, settings] : folders) {
    const fs::path file = root / path_from_utf8(concat(folder, pack_json_name));
    if (!folder.empty()) {
      std::string above = folder.substr(0, folder.size() - 1);
      while (!folders.contains(above)) above.pop_back();
      settings = folders[above];
      ASSET_CHECK(merge_pack_json(file, settings, job));
    }
    if (settings.ignore) continue;
    if (!shared) shared = settings;
    add_to_shared(settings, {to_utf8(file)}, *shared, job.log);
    draft.add_input(file.parent_path(), folder_keys(folder, folders, options));
  }
  // libGDX's own default.
  const fs::path name = whole_path(root.empty() ? "." : root).filename() += "-packed";
  ProjectAtlases atlases =
      finish_gdx_atlases(std::move(draft), shared.value_or(folders[""]),
                         options.output.value_or(normal_path(root / ".." / name / "pack")), false);
  for (ProjectAtlas& atlas : atlases) atlas.follows_given_output = options.output.has_value();
  return atlases;
}

}  // namespace asset
