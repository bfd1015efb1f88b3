#include "preview/sources/built_files.hpp"

#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/maps/bake/bake_map.hpp"
#include "pipeline/sprites/pack/project/project.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "preview/sources/codes.hpp"
#include "preview/sources/file_content.hpp"
#include "sprite/page_files.hpp"
#include "world/formats.hpp"

namespace asset::view {
namespace {

namespace fs = std::filesystem;

// Serves the files of a build as if they were beside `source`, and `main` also as `source`.
class FilesInPlace final : public FileReader {
 public:
  FilesInPlace(FilesInMemory files, fs::path main, fs::path source)
      : files_(std::move(files)), main_(std::move(main)), source_(std::move(source)) {}

  Result<Bytes> read(const fs::path& path) override {
    const fs::path wanted = path == source_ ? main_ : main_.parent_path() / path.filename();
    const auto found = files_.find(simple_path(wanted));
    if (found == files_.end()) return Error(codes::file_missing, {to_utf8(path)}, "no such file");
    return found->second;
  }

 private:
  FilesInMemory files_;
  fs::path main_;
  fs::path source_;
};

BuiltFile served_in_place(FilesInMemory files, const fs::path& main, const fs::path& source,
                          LoadOptions options) {
  auto memory = std::make_shared<FilesInPlace>(std::move(files), main, source);
  options.files = memory.get();
  return {source, options, source.parent_path() / main.filename(), std::move(memory)};
}

// `DIR/NAME` for a source that names no output. Nothing is written there.
fs::path nominal_output(const fs::path& source) {
  fs::path name = whole_path(source).filename();
  if (!is_folder(source)) name = name.stem();
  if (name.extension() == ".pack") name = name.stem();
  return source / (manifest_path_for(name) ? name : "preview");
}

Error other_subject(const fs::path& path, Subject subject, std::string_view wanted) {
  return {codes::wrong_kind,
          {to_utf8(path)},
          concat("this is ", to_string(subject), ", not ", wanted),
          "leave out the command: `assetview FILE` takes every kind"};
}

Error flag_of_sources(std::string_view flag) {
  return {codes::usage, {}, concat(flag, " does not apply to a built file"), "leave it out"};
}

Result<std::size_t> choose_atlas(std::span<const PackRecipe> recipes, const std::string& wanted,
                                 const fs::path& source, LogSink& log) {
  std::vector<std::string> names;
  for (const PackRecipe& recipe : recipes) {
    const fs::path output =
        recipe.manifest.parent_path() / path_from_utf8(atlas_name(recipe.manifest));
    names.push_back(recipes.size() == 1 ? atlas_name(recipe.manifest)
                                        : relative_below(whole_path(source), whole_path(output)));
  }
  const std::vector<std::string_view> choices(names.begin(), names.end());
  if (!wanted.empty()) {
    const Result<std::size_t> chosen = parse_choice(wanted, choices);
    return chosen ? chosen : for_flag("--atlas", chosen.error());
  }
  if (names.size() > 1) {
    log.warning(codes::shown_in_part, {to_utf8(source)},
                concat("this is ", in_quotes(names.front()), ", the first of the project's ",
                       names.size(), " atlases"),
                "choose one with --atlas: " + join(choices, ", "));
  }
  return std::size_t{0};
}

Result<PackRecipe> recipe_of(const fs::path& source, const PackChoices& choices, Job& job) {
  // A project's output may be on another computer. A recipe's holds the layout to keep.
  std::optional<fs::path> folder;
  if (is_project(source, {}, job)) folder = source / "";
  ASSET_TRY(std::vector<PackRecipe> recipes,
            gather_recipes({&source, 1}, choices.flags, job, folder));
  if (recipes.front().manifest.empty()) {
    ASSET_TRY(recipes.front().manifest, manifest_path_for(nominal_output(source)));
  }
  ASSET_TRY(const std::size_t chosen, choose_atlas(recipes, choices.atlas, source, job.log));
  return std::move(recipes[chosen]);
}

struct LevelOfProject {
  fs::path project;
  std::string level;
};

// LDtk saves the levels of `NAME.ldtk` as `NAME/LEVEL.ldtkl`. The baker reports any fault.
std::optional<LevelOfProject> level_in_own_file(const fs::path& path, FileReader& files) {
  if (lower_ascii(to_utf8(path.extension())) != ".ldtkl") return std::nullopt;
  fs::path project = whole_path(path).parent_path().filename();
  project = (path.parent_path() / ".." / project.concat(".ldtk")).lexically_normal();
  const Result<Bytes> bytes = files.read(path);
  const auto document = bytes ? parse_json(*bytes, {}, JsonSyntax::typed) : bytes.error();
  if (!document || !is_there(project)) return std::nullopt;
  DiagnosticList ignored;
  const auto level = JsonValue(*document, ignored)["identifier"].string();
  if (!level) return std::nullopt;
  return LevelOfProject{project, std::string(*level)};
}

}  // namespace

std::string_view PackChoices::any_flag() const {
  if (!flags.empty()) return flags.front().setting->flag;
  return atlas.empty() ? "" : "--atlas";
}

std::string_view BakeChoices::any_flag() const {
  if (!level.empty()) return "--level";
  if (!height_layer.empty()) return "--height-layer";
  return actor_layer.empty() ? "" : "--actor-layer";
}

Result<BuiltFile> built_atlas_of(const fs::path& path, const PackChoices& choices,
                                 const LoadOptions& options, Job& job) {
  ASSET_TRY(const FileContent content, content_of(path, job.inputs));
  if (content.subject != Subject::sprites) return other_subject(path, content.subject, "sprites");
  if (!content.is_source) {
    if (!choices.any_flag().empty()) return flag_of_sources(choices.any_flag());
    return BuiltFile{path, options};
  }
  Job part(Job::PartOf{job});
  ASSET_TRY(PackRecipe recipe, recipe_of(path, choices, part));
  recipe.is_for_preview = true;
  const fs::path manifest = recipe.manifest;
  ASSET_TRY(FilesInMemory files,
            build_atlas_in_memory(std::move(recipe), choices.flags, choices.pages, part));
  return served_in_place(std::move(files), manifest, path, options);
}

Result<BuiltFile> built_map_of(const fs::path& path, const BakeChoices& choices,
                               const LoadOptions& options, Job& job) {
  ASSET_TRY(const FileContent content, content_of(path, job.inputs));
  if (content.subject != Subject::map && !content.is_guess)
    return other_subject(path, content.subject, "a map");
  if (!content.is_source) {
    if (!choices.any_flag().empty()) return flag_of_sources(choices.any_flag());
    return BuiltFile{path, options};
  }
  Job part(Job::PartOf{job});
  const auto [source, level] =
      level_in_own_file(path, job.inputs).value_or(LevelOfProject{path, ""});
  FilesInMemory files;
  const BakeOptions baking{.height_layer = choices.height_layer,
                           .level = choices.level.empty() ? level : choices.level,
                           .actor_layer = choices.actor_layer,
                           .binary = true};
  ASSET_TRY(const BakeReport baked, bake_map(source, nominal_output(source), baking, part, &files));
  const fs::path& main = baked.world.empty() ? baked.maps.front().map : baked.world;
  if (main.empty()) {
    return Error(codes::wrong_kind, {to_utf8(path)},
                 "this is not a map: it gives only heights, and has no tiles to draw",
                 "name a Tiled, LDtk or Flare map");
  }
  return served_in_place(std::move(files), main, path, options);
}

Result<bool> is_world(const BuiltFile& file) {
  ASSET_TRY(const Bytes bytes, read_file(file.path, file.options));
  return is_world_index(bytes);
}

}  // namespace asset::view
