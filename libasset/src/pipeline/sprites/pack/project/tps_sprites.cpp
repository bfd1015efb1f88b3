#include "pipeline/sprites/pack/project/tps_sprites.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <map>

#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/import/nine_patch.hpp"
#include "pipeline/sprites/pack/project/codes.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

// Each is compared with every entry of the ignore list.
constexpr std::size_t max_tps_inputs = 65536;
constexpr std::size_t max_tps_ignored = 1024;

std::vector<TpsValue> listed_files(const TpsValue& settings, LogSink& log) {
  std::vector<TpsValue> files = settings["fileList"].items();
  for (const TpsValue& sheet : settings["fileLists"].members()) {
    const std::vector<TpsValue> of_sheet = sheet["files"].items();
    if (!files.empty() && !of_sheet.empty()) {
      log.error(codes::project_unsupported, sheet.place(),
                concat("manual multipack is not supported, and ", in_quotes(sheet.key()),
                       " is a second sheet"),
                "choose automatic multipack, or make a project of each sheet");
    }
    files.insert(files.end(), of_sheet.begin(), of_sheet.end());
  }
  return files;
}

// Globs for the first hundred pages of a pattern.
std::vector<std::string> page_globs(const std::string& pattern) {
  const std::size_t open = pattern.find("{n");
  const std::size_t close = pattern.find('}', open);
  if (close == std::string::npos) return {'/' + escape_glob(pattern)};
  const auto with = [&](std::string_view digits) {
    return concat('/', escape_glob(pattern.substr(0, open)), digits,
                  escape_glob(pattern.substr(close + 1)));
  };
  return {with("[0-9]"), with("[0-9][0-9]")};
}

// In TexturePacker's patterns, `*` also crosses folders.
std::string ignore_glob(std::string_view pattern) {
  while (pattern.starts_with('*')) pattern.remove_prefix(1);
  const bool starts_folder = pattern.starts_with('/');
  std::string glob = starts_folder ? "**" : "**/*";
  for (const char letter : pattern) glob += letter == '*' ? "**" : concat(letter);
  return glob;
}

std::string anchor_in_percent(std::span<const double> pivot) {
  const auto percent = [](double fraction) { return Json(static_cast<float>(fraction * 100)); };
  return concat(percent(pivot[0]).text(), "%,", percent(pivot[1]).text(), '%');
}

std::string default_anchor(const TpsValue& sprites) {
  if (const TpsValue pivot = sprites["defaultPivotPoint"])
    return anchor_in_percent(pivot.numbers(2));
  // Early versions have a word such as `TopLeft`.
  const std::string word = sprites["pivotPoint"].text("Center");
  const auto side = [&](std::string_view low, std::string_view high) {
    return word.find(low) != word.npos ? 0 : word.find(high) != word.npos ? 1 : 0.5;
  };
  return anchor_in_percent(std::array{side("Left", "Right"), side("Top", "Bottom")});
}

class TpsSprites {
 public:
  TpsSprites(const TpsValue& settings, const TpsSpriteOptions& options, RecipeDraft& draft,
             Job& job)
      : options_(options),
        draft_(draft),
        job_(job),
        ignored_(settings["ignoreFileList"].items()),
        prepends_folder_(settings["prependSmartFolderName"].is_on()),
        default_anchor_(default_anchor(settings["globalSpriteSettings"])) {
    if (options.writes_pivots) draft.set("anchor", default_anchor_);
  }

  [[nodiscard]] std::size_t ignored_count() const { return ignored_.size(); }

  void add_input(const TpsValue& listed) {
    const fs::path path = resolve_reference(options_.folder, listed.text());
    if (!is_there(path)) {
      return job_.log.error(codes::file_missing, listed.place(),
                            "there is no file or folder " + to_utf8(path),
                            "restore it, or remove it from the project");
    }
    if (!seen_.insert(key_of(path)).second) return;
    if (is_folder(path)) return add_folder(path, listed);
    if (add_name(path, to_utf8(path.filename()))) draft_.add_input(path, {});
  }

  void add_settings(const TpsValue& sprite) {
    const fs::path path = resolve_reference(options_.folder, sprite.key());
    if (is_normal_map(path)) return;
    // TexturePacker keeps the settings of files that are gone.
    const auto name = names_.find(key_of(path));
    if (name == names_.end() || !described_.insert(name->second).second) return;
    if (const TpsValue scale = sprite["spriteScale"]; scale.number(1, 0, 1e6) != 1) {
      job_.log.error(
          codes::project_unsupported, scale.place(),
          concat("spriteScale is not supported, and ", sprite.key(), " has ", scale.text()),
          "resize the picture, and set its scale to 1");
    }
    JsonObject geometry;
    if (const TpsValue pivot = sprite["pivotPoint"]; pivot && options_.writes_pivots) {
      if (const std::string anchor = anchor_in_percent(pivot.numbers(2)); anchor != default_anchor_)
        geometry.add("anchor", anchor);
    }
    if (sprite["scale9Enabled"].is_on() && !sprite["scale9FromFile"].is_on())
      add_nine_slice(sprite, path, geometry);
    if (!geometry.empty()) draft_.add_frame(name->second, geometry);
  }

  [[nodiscard]] bool found_normal_map() const {
    return std::ranges::any_of(
        names_, [&](const auto& named) { return is_normal_map(path_from_utf8(named.first)); });
  }

 private:
  [[nodiscard]] bool is_normal_map(const fs::path& path) const {
    return options_.has_normal_maps && to_utf8(path.stem()).ends_with(normal_map_suffix);
  }

  static std::string key_of(const fs::path& path) { return to_utf8(whole_path(path)); }

  // Returns false if the file is a sprite already, which TexturePacker then packs once.
  bool add_name(const fs::path& path, const std::string& relative) {
    const std::string extension = to_utf8(path.extension());
    std::string name = relative.substr(0, relative.size() - extension.size());
    if (sprite_import::is_nine_patch_file(path)) name.resize(name.size() - 2);
    return names_.try_emplace(key_of(path), options_.keep_extension ? name + extension : name)
        .second;
  }

  [[nodiscard]] std::vector<std::string> exclusions(const fs::path& folder) const {
    std::vector<std::string> globs;
    for (const fs::path& pages : options_.pages) {
      const std::string inner = path_below(folder, pages);
      if (!inner.empty()) std::ranges::move(page_globs(inner), std::back_inserter(globs));
    }
    for (const TpsValue& entry : ignored_) {
      const std::string text = entry.text();
      const std::string inner = path_below(folder, resolve_reference(options_.folder, text));
      if (text.starts_with('*') || (!entry.is_file_name() && !text.empty())) {
        globs.push_back(ignore_glob(text));
      } else if (!inner.empty()) {
        globs.push_back('/' + inner);
      }
    }
    return globs;
  }

  void add_folder(const fs::path& folder, const TpsValue& listed) {
    const std::string prefix = prepends_folder_ ? to_utf8(whole_path(folder).filename()) + '/' : "";
    std::vector<std::string> excluded = exclusions(folder);
    for (const FoundFile& file : peek_into_folder(folder, excluded, job_)) {
      const std::string extension = lower_ascii(to_utf8(file.path.extension()));
      if (extension == ".svg" || extension == ".svgz" || extension == ".swf" ||
          extension == ".tif" || extension == ".tiff") {
        job_.log.error(codes::project_unsupported, listed.place(),
                       concat("TexturePacker packs ", to_utf8(file.path),
                              ", but this kind of picture cannot be read"),
                       "save it as a PNG, or move it out of the folder");
      } else if (extension == ".ase" || extension == ".aseprite") {
        if (std::ranges::count(excluded, '*' + extension) == 0) excluded.push_back('*' + extension);
      } else if (!add_name(file.path, prefix + file.relative)) {
        excluded.push_back('/' + escape_glob(file.relative));
      }
    }
    JsonObject keys;
    if (!prefix.empty()) keys.add("prefix", prefix);
    if (!excluded.empty()) keys.add("exclude", json_texts(excluded));
    draft_.add_input(folder, keys);
  }

  void add_nine_slice(const TpsValue& sprite, const fs::path& path, JsonObject& geometry) {
    const Result<Size> size = picture_size_of(path, job_);
    if (!size) return size.error().write_to(job_.log);
    const std::vector<double> centre = sprite["scale9Borders"].numbers(4);
    geometry.add("nineSlice", Json::list({centre[0], centre[1],
                                          std::max(0.0, size->width - centre[0] - centre[2]),
                                          std::max(0.0, size->height - centre[1] - centre[3])}));
    if (const TpsValue content = sprite["scale9Paddings"]; content && options_.writes_paddings) {
      const std::vector<double> box = content.numbers(4);
      geometry.add("boxes", JsonObject().add("content", Json::list({box.begin(), box.end()})));
    }
  }

  const TpsSpriteOptions& options_;
  RecipeDraft& draft_;
  Job& job_;
  std::vector<TpsValue> ignored_;
  bool prepends_folder_;
  std::string default_anchor_;
  std::set<std::string> seen_;                // The listed files and folders.
  std::map<std::string, std::string> names_;  // Of the frames, by file.
  std::set<std::string> described_;
};

}  // namespace

void add_tps_sprites(const TpsValue& settings, const TpsSpriteOptions& options, RecipeDraft& draft,
                     Job& job) {
  TpsSprites sprites(settings, options, draft, job);
  const std::vector<TpsValue> files = listed_files(settings, job.log);
  if (files.size() > max_tps_inputs || sprites.ignored_count() > max_tps_ignored) {
    return job.log.error(codes::over_limit, settings.place(),
                         concat("the project exceeds the limit of ", max_tps_inputs,
                                " listed files, or of ", max_tps_ignored, " ignored ones"));
  }
  for (const TpsValue& listed : files) sprites.add_input(listed);
  if (options.has_normal_maps && !sprites.found_normal_map()) {
    job.log.error(codes::project_unsupported, settings["packNormalMaps"].place(),
                  "packNormalMaps is supported only for maps that end in _n, and there is none",
                  "save the normal map of hero.png as hero_n.png");
  }
  for (const TpsValue& sprite : settings["individualSpriteSettings"].members())
    sprites.add_settings(sprite);
}

}  // namespace asset
