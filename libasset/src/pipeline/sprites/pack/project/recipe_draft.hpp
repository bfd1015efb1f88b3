#pragma once

// What the project readers share: the recipe that they fill in, and helpers for its paths.

#include <span>

#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/base/read/folder_search.hpp"
#include "pipeline/sprites/pack/project/project.hpp"

namespace asset {

class RecipeDraft {
 public:
  explicit RecipeDraft(const ProjectOptions& options) : options_(options) {}

  void set(std::string_view key, const Json& value) { settings_.add_line(key, value, 2); }
  /// `keys` are the input's keys other than `path`.
  void add_input(const std::filesystem::path& path, const JsonObject& keys);
  void add_frame(std::string_view name, const JsonObject& geometry) {
    frames_.add_line(name, geometry, 4);
  }

  struct Files {
    std::string_view exporter;
    std::filesystem::path pages;  ///< Its file name may have placeholders, as may that of `data`.
    std::filesystem::path data;
    bool are_unreachable = false;
    std::string name{};  ///< Of the atlas. If empty, it is taken from `pages`.
  };
  [[nodiscard]] ProjectAtlas finish(const Files& files) const;

 private:
  const ProjectOptions& options_;
  JsonObject settings_;
  std::vector<Json> inputs_;
  JsonObject frames_;
};

[[nodiscard]] Json json_texts(std::span<const std::string> texts);

/// Whether `--export` is given, and names `exporter`.
[[nodiscard]] bool export_flag_names(const ProjectOptions& options, std::string_view exporter);

/// Returns a glob that matches only `text`.
[[nodiscard]] std::string escape_glob(std::string_view text);

/// Returns the path of `inner` from `folder`, with `/`; empty when it is not below it.
[[nodiscard]] std::string path_below(const std::filesystem::path& folder,
                                     const std::filesystem::path& inner);

/// Whether `stated` is an absolute path whose folder this computer does not have.
[[nodiscard]] bool is_on_another_computer(std::string_view stated);

/// As `search_folder`, but the job need not account for the files.
[[nodiscard]] std::vector<FoundFile> peek_into_folder(const std::filesystem::path& folder,
                                                      std::span<const std::string> exclude,
                                                      Job& job);

/// Decodes the picture.
[[nodiscard]] Result<Size> picture_size_of(const std::filesystem::path& path, Job& job);

}  // namespace asset
