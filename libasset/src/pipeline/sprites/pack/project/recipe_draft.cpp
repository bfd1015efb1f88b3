#include "pipeline/sprites/pack/project/recipe_draft.hpp"

#include <algorithm>

#include "core/paths.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

fs::path whole_folder(const fs::path& folder) { return whole_path(folder.empty() ? "." : folder); }

std::string path_from_folder(const fs::path& folder, const fs::path& path) {
  const fs::path relative = whole_folder(path).lexically_relative(whole_folder(folder));
  return to_utf8(relative.empty() ? whole_folder(path) : relative);
}

// `ui` of `ui-{n}.png`.
std::string name_in_pattern(const fs::path& pages) {
  const std::string stem = to_utf8(pages.stem());
  std::string name = stem.substr(0, stem.find('{'));
  if (name != stem) name.erase(name.find_last_not_of("-_. ") + 1);
  return name.find_first_not_of('.') == std::string::npos ? "atlas" : name;
}

// `{name}-{n}.png` for `ui-{n}.png`, so that `-o` renames the file.
std::string with_name_placeholder(const fs::path& file, std::string_view name) {
  std::string text = to_utf8(file.filename());
  const std::string_view rest = std::string_view(text).substr(std::min(name.size(), text.size()));
  if (!text.starts_with(name) || (!rest.empty() && rest.find_first_of("-_. {") != 0)) return text;
  return concat("{name}", rest);
}

}  // namespace

void RecipeDraft::add_input(const fs::path& path, const JsonObject& keys) {
  const std::string text = path_from_folder(*options_.recipe_folder, path);
  inputs_.push_back(keys.empty() ? Json(text) : Json(JsonObject().add("path", text).add_all(keys)));
}

ProjectAtlas RecipeDraft::finish(const Files& files) const {
  const fs::path folder = files.pages.parent_path();
  std::string name = files.name.empty() ? name_in_pattern(files.pages) : files.name;
  // The manifest must not take the name of the data file.
  if (equal_in_any_case(to_utf8(files.data.filename()), name + ".atlas.json")) name += "-manifest";
  const fs::path output = folder / path_from_utf8(name);

  JsonObject root;
  root.add("format", "libasset.pack").add("version", 2);
  if (!files.are_unreachable)
    root.add_line("output", path_from_folder(*options_.recipe_folder, output), 2);
  if (options_.exports || !files.exporter.empty())
    root.add_line("export", options_.exports ? std::string_view(*options_.exports) : files.exporter,
                  2);
  root.add_line("pageFile", with_name_placeholder(files.pages, name), 2);
  if (!options_.exports || export_flag_names(options_, files.exporter)) {
    const std::string data_folder = path_from_folder(folder, files.data.parent_path());
    root.add_line("dataFile",
                  concat(data_folder == "." || files.are_unreachable ? "" : data_folder + '/',
                         with_name_placeholder(files.data, name)),
                  2);
  }
  root.add_all(settings_).add_line("inputs", Json::list_by_line(inputs_, 4), 2);
  if (!frames_.empty()) root.add_line("frames", frames_, 2);
  return {Json(root).text() + '\n', output, files.are_unreachable};
}

Json json_texts(std::span<const std::string> texts) {
  return Json::list({texts.begin(), texts.end()});
}

bool export_flag_names(const ProjectOptions& options, std::string_view exporter) {
  return options.exports && std::ranges::any_of(split(*options.exports, ','),
                                                [&](auto name) { return trim(name) == exporter; });
}

std::string escape_glob(std::string_view text) {
  std::string glob;
  for (const char letter : text) {
    const bool is_wildcard = letter == '*' || letter == '?' || letter == '[';
    glob += is_wildcard ? concat('[', letter, ']') : concat(letter);
  }
  return glob;
}

std::string path_below(const fs::path& folder, const fs::path& inner) {
  return relative_below(whole_folder(folder), whole_folder(inner));
}

bool is_on_another_computer(std::string_view stated) {
  const fs::path path = path_from_any_system(stated);
  const bool has_drive = stated.size() > 1 && stated[1] == ':';
  if (path.is_absolute()) return !is_folder(path.parent_path());
  return has_drive || path.has_root_directory();
}

std::vector<FoundFile> peek_into_folder(const fs::path& folder,
                                        std::span<const std::string> exclude, Job& job) {
  const fs::path top = folder.empty() ? "." : folder;
  if (job.inputs.list(top).empty()) return {};
  // Loading searches the folder again, and reports its faults.
  DiagnosticList ignored;
  Job scratch(ignored, job.progress, {.threads = 1});
  return search_folder(top, exclude, scratch);
}

Result<Size> picture_size_of(const fs::path& path, Job& job) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(path));
  const Result<Image> image = decode_image(bytes);
  if (!image) return image.error().in_file(to_utf8(path));
  return image->size();
}

}  // namespace asset
