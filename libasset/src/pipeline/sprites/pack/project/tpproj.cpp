// The projects of the GDX Texture Packer: packs of `key=value` lines, and then a section for all.

#include <algorithm>
#include <asset/core/codes.hpp>
#include <map>

#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/project/codes.hpp"
#include "pipeline/sprites/pack/project/libgdx_settings.hpp"
#include "pipeline/sprites/pack/project/relaxed_json.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

// Each is compared with every folder of its pack.
constexpr std::size_t max_tpproj_inputs = 65536;
constexpr std::size_t max_tpproj_folders = 1024;

struct TpprojLine {
  std::string value;
  Place place;
};
using TpprojSection = std::map<std::string, TpprojLine, std::less<>>;

struct TpprojSections {
  std::vector<TpprojSection> packs{{}};
  TpprojSection project;
};

Result<TpprojSections> split_tpproj(std::string_view text, const std::string& file) {
  TpprojSections sections;
  bool packs_are_over = false;
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_line(text));
    const std::size_t equals = line.find('=');
    if (line == "-PROJ-") {
      packs_are_over = true;
    } else if (line == "---") {
      if (!sections.packs.back().empty()) sections.packs.emplace_back();
    } else if (equals != std::string_view::npos) {
      (packs_are_over ? sections.project : sections.packs.back())
          .try_emplace(std::string(trim(line.substr(0, equals))),
                       TpprojLine{std::string(trim(line.substr(equals + 1))), {file, number}});
    } else if (!line.empty()) {
      return Error(codes::project_damaged, {file, number},
                   "expected key=value, but found " + in_quotes(line.substr(0, 80)));
    }
  }
  if (sections.packs.back().empty()) sections.packs.pop_back();
  if (sections.packs.empty()) return Error(codes::project_damaged, {}, "the project has no pack");
  return sections;
}

TpprojLine take_tpproj_line(TpprojSection& section, const std::string& key) {
  auto node = section.extract(key);
  return node ? std::move(node.mapped()) : TpprojLine{};
}

Result<JsonDocument> parse_tpproj_json(const TpprojLine& line, std::string_view if_empty) {
  const bool is_empty = line.value.empty() || line.value == "null";
  return parse_relaxed_json(is_empty ? if_empty : line.value, line.place.file,
                            std::max(line.place.line, 1U));
}

std::string text_or_empty(JsonValue value) {
  return value.kind() == JsonKind::null ? "" : std::string(value.string().value_or(""));
}

Result<GdxSettings> read_file_type(TpprojSection& project, const ProjectOptions& options,
                                   LogSink& log) {
  GdxSettings settings{.scales_get_folders = false};
  const TpprojLine type = take_tpproj_line(project, "fileTypeType");
  if (type.value == "jpeg") {
    settings.output_format = "jpg";
  } else if (type.value != "png" && !type.value.empty()) {
    if (options.given_keys.contains("pageFormat")) return settings;
    log.error(codes::project_unsupported, type.place,
              concat("pages of the type ", in_quotes(type.value), " are not supported"),
              "choose png or jpeg, or give --format");
  }
  ASSET_TRY(const JsonDocument document,
            parse_tpproj_json(take_tpproj_line(project, "fileTypeData"), "{}"));
  const JsonValue data(document, log);
  for (const auto& [own, key] : {std::pair{"encoding", "format"}, {"quality", "jpegQuality"}}) {
    if (data[own]) settings.set(key, std::array{text_or_empty(data[own])}, data.place(), log);
  }
  const std::string compression = lower_ascii(text_or_empty(data["compType"]));
  if (compression == "te_png8" || compression == "pngquant" || compression == "tiny_png")
    settings.output_format = "png8";
  return settings;
}

Result<void> read_scale_factors(const TpprojLine& line, GdxSettings& settings, LogSink& log) {
  ASSET_TRY(const JsonDocument document, parse_tpproj_json(line, "[{factor:1}]"));
  for (const auto& [own, key] : {std::pair{"factor", "scale"},
                                 {"suffix", "scaleSuffix"},
                                 {"resampling", "scaleResampling"}}) {
    std::vector<std::string> values;
    for (const JsonValue factor : JsonValue(document, log).items())
      values.push_back(text_or_empty(factor[own]));
    settings.set(key, values, line.place, log);
  }
  return {};
}

// Left, right, top and bottom.
std::array<std::int32_t, 4> read_gdx_sides(JsonValue list) {
  std::array<std::int32_t, 4> sides{};
  std::size_t count = 0;
  for (const JsonValue item : list.items()) {
    const auto side = parse_number<std::int32_t>(text_or_empty(item));
    if (!side || *side < -1 || *side > limits::image_side || count == sides.size()) break;
    sides[count++] = *side;
  }
  if (list && count != sides.size()) list.report_expected("four numbers");
  return sides;
}

class TpprojInputs {
 public:
  TpprojInputs(const GdxSettings& settings, bool keep_extension, const ProjectOptions& options,
               Job& job)
      : settings_(settings), keep_extension_(keep_extension), options_(options), job_(job) {}

  void add(JsonValue entry, const fs::path& project_folder) {
    const std::string stated = text_or_empty(entry.require("path"));
    const fs::path path = resolve_reference(project_folder, stated);
    if (text_or_empty(entry["type"]) == "Ignore") {
      ignored_.push_back(path);
    } else if (!is_there(path)) {
      job_.log.warning(codes::file_missing, entry.place(),
                       concat("there is no ", to_utf8(path), ", so it is left out"));
    } else {
      (is_folder(path) ? folders_ : files_).push_back({path, entry});
    }
  }

  Result<void> write_to(RecipeDraft& draft) {
    if (folders_.size() > max_tpproj_folders ||
        files_.size() + ignored_.size() > max_tpproj_inputs) {
      return Error(codes::over_limit, {},
                   concat("a pack exceeds the limit of ", max_tpproj_folders, " folders, or of ",
                          max_tpproj_inputs, " files"));
    }
    for (const Input& folder : folders_) draft.add_input(folder.path, folder_keys(folder));
    for (const Input& file : files_) {
      if (std::ranges::count(ignored_, file.path) != 0) continue;
      ASSET_TRY(const JsonObject keys, file_keys(file));
      draft.add_input(file.path, keys);
    }
    return {};
  }

 private:
  struct Input {
    fs::path path;
    JsonValue entry;
  };

  [[nodiscard]] std::string default_name(fs::path relative) const {
    if (!keep_extension_) relative.replace_extension();
    if (relative.extension() == ".9") relative.replace_extension();
    return to_utf8(relative);
  }

  [[nodiscard]] std::string region_name(const Input& file) const {
    std::string name = text_or_empty(file.entry["regionName"]);
    if (name.ends_with(".9")) name.resize(name.size() - 2);
    return name.empty() ? default_name(file.path.filename()) : name;
  }

  [[nodiscard]] JsonObject folder_keys(const Input& folder) const {
    const std::string prefix = text_or_empty(folder.entry["dirFilePrefix"]);
    const bool flatten = text_or_empty(folder.entry["flattenPaths"]) == "true";
    JsonObject keys;
    if (!prefix.empty()) keys.add("prefix", prefix);
    if (flatten) keys.add("flatten", true);
    if (keep_extension_) keys.add("keepExtension", true);
    add_gdx_file_types(keys, text_or_empty(folder.entry["recursive"]) == "true");
    std::vector<std::string> excluded;
    for (const fs::path& file : ignored_) {
      if (const std::string inner = path_below(folder.path, file); !inner.empty())
        excluded.push_back('/' + escape_glob(inner));
    }
    // A file that is also listed by itself replaces the folder's region of the same name.
    for (const Input& file : files_) {
      const std::string inner = path_below(folder.path, file.path);
      const fs::path named = flatten ? file.path.filename() : path_from_utf8(inner);
      if (!inner.empty() && prefix + default_name(named) == region_name(file))
        excluded.push_back('/' + escape_glob(inner));
    }
    if (!excluded.empty()) keys.add("exclude", json_texts(excluded));
    return keys.add_all(settings_.input_keys(options_));
  }

  Result<JsonObject> file_keys(const Input& file) {
    JsonObject keys;
    keys.add("name", region_name(file));
    GdxSettings settings = settings_;
    if (const JsonValue patch = file.entry["ninepatch"]) {
      settings.strip_x = settings.strip_y = false;
      const auto split = read_gdx_sides(patch.require("splits"));
      auto pad = read_gdx_sides(patch.require("pads"));
      for (std::size_t side = 0; side < pad.size(); ++side) {
        if (pad[side] < 0) pad[side] = split[side];
      }
      ASSET_TRY(const Size size, picture_size_of(file.path, job_));
      const Rect content{pad[0], pad[2], std::max(0, size.width - pad[0] - pad[1]),
                         std::max(0, size.height - pad[2] - pad[3])};
      keys.add("nineSlice", Json::list({split[0], split[2], split[1], split[3]}))
          .add("boxes", JsonObject().add("content", content));
    }
    return keys.add_all(settings.input_keys(options_));
  }

  const GdxSettings& settings_;
  bool keep_extension_;
  const ProjectOptions& options_;
  Job& job_;
  std::vector<Input> folders_;
  std::vector<Input> files_;
  std::vector<fs::path> ignored_;
};

Result<ProjectAtlases> read_tpproj_pack(TpprojSection& pack, GdxSettings settings,
                                        const fs::path& folder, const ProjectOptions& options,
                                        Job& job) {
  const Place place = pack.begin()->second.place;
  const std::string name = take_tpproj_line(pack, "name").value;
  const std::string file_name = take_tpproj_line(pack, "filename").value;
  if (name.empty() && file_name.empty())
    return Error(codes::project_damaged, place, "this pack has no name");
  const fs::path data = path_from_any_system(file_name.empty() ? name + ".atlas" : file_name);
  const std::string output = take_tpproj_line(pack, "output").value;
  const bool keep_extension = take_tpproj_line(pack, "keepInputFileExtensions").value == "true";
  const TpprojLine only_folder = take_tpproj_line(pack, "input");
  TpprojLine inputs = take_tpproj_line(pack, "inputFiles");
  ASSET_CHECK(read_scale_factors(take_tpproj_line(pack, "scaleFactors"), settings, job.log));
  for (const auto& [key, line] : pack)
    settings.set(key, std::array{line.value}, line.place, job.log);
  settings.atlas_extension = to_utf8(data.extension());

  // Before version 4.4, a pack had one folder.
  if (inputs.value.empty() && !only_folder.value.empty()) {
    inputs = {Json::list({JsonObject()
                              .add("path", only_folder.value)
                              .add("recursive", true)
                              .add("flattenPaths", settings.flatten_paths)})
                  .text(),
              only_folder.place};
  }
  ASSET_TRY(const JsonDocument document, parse_tpproj_json(inputs, "[]"));
  TpprojInputs listed(settings, keep_extension, options, job);
  for (const JsonValue entry : JsonValue(document, job.log).items()) listed.add(entry, folder);
  RecipeDraft draft(options);
  ASSET_CHECK(listed.write_to(draft));
  return finish_gdx_atlases(
      std::move(draft), settings,
      normal_path(folder / path_from_any_system(output) / data.parent_path() / data.stem()),
      is_on_another_computer(output));
}

}  // namespace

Result<ProjectAtlases> read_tpproj(const fs::path& path, const ProjectOptions& options, Job& job) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(path));
  const std::string text = decode_lines(bytes);
  ASSET_CHECK(check_utf8(text));
  ASSET_TRY(TpprojSections sections, split_tpproj(text, to_utf8(path)));
  ASSET_TRY(const GdxSettings defaults, read_file_type(sections.project, options, job.log));
  ProjectAtlases atlases;
  for (TpprojSection& pack : sections.packs) {
    ASSET_TRY(const ProjectAtlases scales,
              read_tpproj_pack(pack, defaults, path.parent_path(), options, job));
    atlases.insert(atlases.end(), scales.begin(), scales.end());
    if (atlases.size() > max_project_atlases) {
      return Error(codes::over_limit, {},
                   concat("the project exceeds the limit of ", max_project_atlases, " atlases"));
    }
  }
  return atlases;
}

}  // namespace asset
