#include "pipeline/sprites/pack/recipe/recipe.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <map>

#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/import/import_file.hpp"
#include "pipeline/sprites/machine/check_machine.hpp"
#include "pipeline/sprites/pack/project/project.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/recipe/page_rules.hpp"
#include "sprite/manifest_fields.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

constexpr int recipe_version = 2;

fs::path path_in_recipe(const fs::path& recipe, std::string_view text) {
  const fs::path path =
      text == "." ? recipe.parent_path() : recipe.parent_path() / path_from_any_system(text);
  return path.empty() ? "." : path;
}

std::optional<std::string> as_flag_text(JsonValue value) {
  switch (value.kind()) {
    case JsonKind::boolean: return *value.boolean() ? "true" : "false";
    case JsonKind::number: return Json(value.number(-1e300, 1e300).value_or(0)).text();
    case JsonKind::string: return std::string(*value.string());
    default: return std::nullopt;
  }
}

void read_grid_object(JsonValue object, SourceSettings& settings) {
  settings.grid_is_wrong = false;
  object.refuse_unknown_keys(
      {"frameWidth", "frameHeight", "columns", "rows", "frameSpacing", "sheetBorder", "frames"});
  const auto field = [&](std::string_view key, std::uint32_t min) {
    const auto value = object[key].integer<std::uint32_t>(min, limits::image_side);
    if (object[key] && !value) settings.grid_is_wrong = true;
    return value.value_or(0);
  };
  settings.grid = SheetGrid{{field("frameWidth", 1), field("frameHeight", 1), field("columns", 1),
                             field("rows", 1), field("frameSpacing", 0), field("sheetBorder", 0)},
                            field("frames", 1)};
}

void apply_text(const Setting& setting, JsonValue value, PackSettings& settings) {
  const auto text = as_flag_text(value);
  if (!text) {
    value.report_expected(setting.value_name.empty() ? "true or false"
                                                     : concat("one value, as for ", setting.flag,
                                                              ' ', setting.value_name));
    if (setting.key == "grid") settings.source.grid_is_wrong = true;
    return;
  }
  if (const auto applied = setting.apply(settings, *text); !applied) {
    const Diagnostic fault = applied.error().diagnostics().front();
    value.report(codes::json_bad_value, fault.cause, fault.remedy);
  }
}

// Some settings have a form in JSON that a flag does not.
void apply_value(const Setting& setting, JsonValue value, PackSettings& settings) {
  if (setting.key == "anchor" && value.kind() == JsonKind::array) {
    if (const auto anchor = read_anchor(value)) settings.source.anchor = anchor;
  } else if (setting.value_name == "GLOB" && value.kind() == JsonKind::array) {
    for (const JsonValue pattern : value.items()) apply_text(setting, pattern, settings);
  } else if (setting.key == "grid" && value.kind() == JsonKind::object) {
    read_grid_object(value, settings.source);
  } else {
    apply_text(setting, value, settings);
  }
  if (setting.key == "grid" && settings.source.grid)
    settings.source.grid->stated_at = value.place();
}

void refuse_unknown_keys(JsonValue object, std::vector<std::string_view> known, bool top_level) {
  for (const Setting& setting : pack_settings()) {
    if (top_level || setting.scope == Setting::Scope::input) known.push_back(setting.key);
  }
  object.refuse_unknown_keys(known);
}

SourceSettings source_settings(JsonValue object, const SourceSettings& inherited) {
  PackSettings settings{.source = inherited};
  for (const Setting& setting : pack_settings()) {
    const JsonValue value = object[setting.key];
    if (value && setting.scope == Setting::Scope::input) apply_value(setting, value, settings);
  }
  return settings.source;
}

std::optional<PackInput> read_input(JsonValue entry, const fs::path& recipe,
                                    const SourceSettings& inherited) {
  const bool is_object = entry.kind() == JsonKind::object;
  refuse_unknown_keys(
      entry, {"path", "name", "names", "nineSlice", "boxes", "points", "clips", "charactersFrom"},
      false);
  const auto path = (is_object ? entry.require("path") : entry).string();
  if (!path) return std::nullopt;
  PackInput input{path_in_recipe(recipe, *path), source_settings(entry, inherited)};
  input.entry = entry;
  if (is_object && entry["nineSlice"]) input.settings.trim_mode.reset();
  if (const auto name = entry["name"].string()) {
    if (name->empty()) entry["name"].report_expected("a name");
    input.name = *name;
  }
  for (const JsonValue file : one_or_many(entry["charactersFrom"])) {
    if (const auto text = file.string())
      input.character_files.push_back(path_in_recipe(recipe, *text));
  }
  if (const JsonValue names = entry["names"]) {
    if (!input.settings.grid && !input.settings.grid_is_wrong && is_folder(input.path))
      names.report(codes::json_missing_key, "names are for the cells of a sheet",
                   "add a grid, or use name");
    input.cell_names.emplace();
    for (const JsonValue name : names.items()) {
      input.cell_names->emplace_back(name.kind() == JsonKind::null ? ""
                                                                   : name.string().value_or(""));
    }
  }
  return input;
}

ProjectOptions project_options(std::span<const FlagValue> flags) {
  ProjectOptions options;
  for (const FlagValue& flag : flags) {
    if (flag.setting->key == "export") options.exports = flag.text;
    options.given_keys.insert(flag.setting->key);
  }
  return options;
}

class RecipeGatherer {
 public:
  RecipeGatherer(std::span<const FlagValue> flags, Job& job) : flags_(flags), job_(job) {}

  /// If `only_atlas` is given, the one input is the project that it comes from.
  Result<PackRecipe> gather(std::span<const fs::path> inputs, const std::optional<fs::path>& output,
                            const ProjectAtlas* only_atlas = nullptr) {
    recipe_.is_redirected = output.has_value();
    if (output) {
      ASSET_TRY(recipe_.manifest, manifest_path_for(*output));
    }
    PackSettings flags_alone;
    ASSET_CHECK(apply_flags(flags_alone));
    for (const fs::path& path : inputs) {
      const Result<void> added = only_atlas != nullptr ? add_project_atlas(*only_atlas, path)
                                                       : add(path, flags_alone.source);
      if (added) continue;
      added.error().write_to(job_.log);
      recipe_.incomplete = true;
    }
    ASSET_CHECK(apply_flags(recipe_.settings));
    // With no recipe, settings that allow no page can only be the command line's fault.
    if (const auto rules = PageRules::from(recipe_.settings); !rules && recipe_.files.empty()) {
      return Error(codes::usage, {}, rules.error().diagnostics().front().cause,
                   codes::settings_conflict.remedy);
    }
    return std::move(recipe_);
  }

 private:
  Result<void> apply_flags(PackSettings& settings) const {
    for (const FlagValue& flag : flags_) {
      const auto applied = flag.setting->apply(settings, flag.text);
      if (!applied) return for_flag(flag.setting->flag, applied.error());
    }
    return {};
  }

  Result<void> add(const fs::path& path, const SourceSettings& flags_alone) {
    if (is_project(path, project_options(flags_), job_)) {
      ASSET_TRY(const auto atlases, read_project(path, project_options(flags_), job_));
      if (atlases.size() == 1) return add_project_atlas(atlases.front(), path);
      return Error(
          codes::settings_conflict, {to_utf8(path)},
          concat("this project makes ", atlases.size(), " atlases, and cannot go into one"),
          "pack it alone");
    }
    if (lower_ascii(to_utf8(path.extension())) == ".json" && !is_folder(path))
      return add_json(path, flags_alone);
    recipe_.inputs.push_back({path, flags_alone});
    return {};
  }

  Result<void> add_project_atlas(const ProjectAtlas& atlas, const fs::path& project) {
    if (atlas.output_is_unreachable && !recipe_.is_redirected) {
      return Error(codes::file_missing, {to_utf8(project)},
                   "the project's output is an absolute path that this computer does not have",
                   "add -o DIR/");
    }
    ASSET_TRY(JsonDocument document,
              parse_json(bytes_of(atlas.recipe), to_utf8(project), JsonSyntax::strict));
    // These are not lines of the project.
    for (JsonDocument::Node& node : document.nodes) node.line = 0;
    return add_recipe(std::move(document), project_folder(project) / "recipe");
  }

  // Adds a recipe or a sprite sheet.
  Result<void> add_json(const fs::path& path, const SourceSettings& flags_alone) {
    ASSET_TRY(const Bytes bytes, job_.inputs.read(path));
    ASSET_TRY(auto parsed, sprite_import::parse_sprite_json(bytes, to_utf8(path)));
    if (DiagnosticList ignored; sprite_import::is_importable_json({parsed, ignored})) {
      recipe_.inputs.push_back({path, flags_alone});
      return {};
    }
    return add_recipe(std::move(parsed), path);
  }

  Result<void> add_recipe(JsonDocument parsed, const fs::path& path) {
    auto document = std::make_unique<JsonDocument>(std::move(parsed));
    const JsonValue root(*document, job_.log);
    if (!expect_format(root, "pack", recipe_version, JsonSyntax::typed))
      return Error(codes::already_reported);
    if (!root["inputs"] && !root["format"] &&
        !lower_ascii(document->file).ends_with(".pack.json")) {
      return Error(codes::wrong_kind, {document->file},
                   "this JSON file is not a recipe or a sprite sheet: it has no \"inputs\", and "
                   "lists no frames");
    }
    refuse_unknown_keys(root,
                        {"$schema", "format", "version", "output", "inputs", "frames", "clips",
                         "require", "machine"},
                        true);
    take_atlas_settings(root);
    take_output(root["output"], path);
    PackSettings defaults{.source = source_settings(root, {})};
    ASSET_CHECK(apply_flags(defaults));
    for (const JsonValue entry : root["inputs"].items()) {
      if (auto input = read_input(entry, path, defaults.source))
        recipe_.inputs.push_back(*std::move(input));
    }
    for (const JsonValue entry : one_or_many(root["machine"])) take_machine(entry, path);
    take_nine_slices(*document);
    recipe_.files.push_back({std::move(document), root, defaults.source});
    return {};
  }

  // Faults of these entries are reported once the frames are known.
  void take_nine_slices(const JsonDocument& document) {
    DiagnosticList ignored;
    for (const JsonValue entry : JsonValue(document, ignored)["frames"].members()) {
      if (entry["nineSlice"]) recipe_.nine_slices.push_back(to_nfc(entry.key()));
    }
  }

  void take_machine(JsonValue entry, const fs::path& recipe) {
    entry.refuse_unknown_keys({"path", "clipPrefix", "maxSteps"});
    const auto path = (entry.kind() == JsonKind::object ? entry.require("path") : entry).string();
    if (!path) return;
    recipe_.machines.push_back({path_in_recipe(recipe, *path),
                                std::string(entry["clipPrefix"].string().value_or("")),
                                entry["maxSteps"]
                                    .integer<std::int64_t>(1, max_explored_steps)
                                    .value_or(default_explored_steps)});
  }

  void take_output(JsonValue value, const fs::path& recipe) {
    const auto text = value.string();
    if (!text || recipe_.is_redirected) return;
    const auto manifest = manifest_path_for(path_in_recipe(recipe, *text));
    if (!manifest) return value.report_expected("a folder and a name, as in \"build/hero\"");
    recipe_.manifest = *manifest;
    expect_agreement(value, to_utf8(normal_path(*manifest)));
  }

  void take_atlas_settings(JsonValue root) {
    for (const Setting& setting : pack_settings()) {
      const JsonValue value = root[setting.key];
      if (!value || setting.scope != Setting::Scope::atlas) continue;
      apply_value(setting, value, recipe_.settings);
      const bool overridden = std::any_of(flags_.begin(), flags_.end(), [&](const FlagValue& flag) {
        return flag.setting == &setting;
      });
      const bool is_scalar = value.kind() >= JsonKind::boolean && value.kind() <= JsonKind::string;
      if (!overridden && is_scalar) expect_agreement(value, as_flag_text(value).value_or(""));
    }
  }

  // If the later of two recipes won, the result would depend on the order of the inputs.
  void expect_agreement(JsonValue value, const std::string& text) {
    const auto [earlier, is_first] =
        stated_.try_emplace(std::string(value.key()), text, value.place());
    if (is_first || earlier->second.first == text) return;
    value.report(codes::settings_conflict,
                 concat("this is ", text, ", but ", to_string(earlier->second.second), " says ",
                        earlier->second.first));
  }

  std::span<const FlagValue> flags_;
  Job& job_;
  PackRecipe recipe_;
  std::map<std::string, std::pair<std::string, Place>> stated_;
};

Result<void> add_project_recipes(const fs::path& project, std::span<const FlagValue> flags,
                                 Job& job, const std::optional<fs::path>& output,
                                 std::vector<PackRecipe>& recipes) {
  ProjectOptions options = project_options(flags);
  if (output && output->has_filename()) {
    ASSET_TRY(const fs::path manifest, manifest_path_for(*output));
    options.output = manifest.parent_path() / path_from_utf8(atlas_name(manifest));
  }
  ASSET_TRY(const auto atlases, read_project(project, options, job));
  std::vector<std::string> names = distinct_names(atlases);
  for (std::size_t i = 0; i < atlases.size(); ++i) {
    std::optional<fs::path> redirected = output;
    if (atlases[i].follows_given_output) {
      redirected = atlases[i].output;
    } else if (output && !output->has_filename()) {
      redirected = *output / path_from_utf8(names[i]);
    } else if (output && i > 0) {
      std::ranges::replace(names[i], '/', '-');
      redirected =
          output->parent_path() / path_from_utf8(concat(atlas_name(*output), '-', names[i]));
    }
    ASSET_TRY(recipes.emplace_back(),
              RecipeGatherer(flags, job).gather({&project, 1}, redirected, &atlases[i]));
  }
  return {};
}

}  // namespace

Result<PackRecipe> gather_recipe(std::span<const fs::path> inputs, std::span<const FlagValue> flags,
                                 Job& job, const std::optional<fs::path>& output) {
  return RecipeGatherer(flags, job).gather(inputs, output);
}

Result<std::vector<PackRecipe>> gather_recipes(std::span<const fs::path> inputs,
                                               std::span<const FlagValue> flags, Job& job,
                                               const std::optional<fs::path>& output) {
  std::vector<PackRecipe> recipes;
  const bool names_one_atlas = inputs.size() != 1 && output && output->has_filename();
  const auto is_a_project = [&](const fs::path& input) {
    return is_project(input, project_options(flags), job);
  };
  if (inputs.empty() || names_one_atlas || !std::ranges::all_of(inputs, is_a_project)) {
    ASSET_TRY(recipes.emplace_back(), gather_recipe(inputs, flags, job, output));
    return recipes;
  }
  for (const fs::path& project : inputs)
    ASSET_CHECK(add_project_recipes(project, flags, job, output, recipes));
  return recipes;
}

}  // namespace asset
