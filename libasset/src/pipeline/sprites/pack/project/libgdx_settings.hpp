#pragma once

// The settings of libGDX's packer, which `pack.json` and `.tpproj` share.

#include "pipeline/sprites/pack/project/readers.hpp"
#include "pipeline/sprites/pack/project/recipe_draft.hpp"

namespace asset {

/// The defaults are libGDX's.
struct GdxSettings {
  bool pot = true;
  bool multiple_of_four = false;
  bool square = false;
  bool edge_padding = true;
  bool duplicate_padding = false;
  bool alias = true;
  bool grid = false;
  bool bleed = true;
  bool premultiply_alpha = false;
  bool strip_x = false;
  bool strip_y = false;
  bool ignore_blank_images = true;
  bool use_indexes = true;
  bool flatten_paths = false;
  bool ignore = false;
  bool legacy_output = true;
  bool scales_get_folders = true;  ///< Those of several that have no suffix.
  std::int32_t padding_x = 2;
  std::int32_t padding_y = 2;
  std::int32_t max_width = 1024;
  std::int32_t max_height = 1024;
  std::int32_t alpha_threshold = 0;
  std::int32_t jpeg_quality = 90;  ///< In percent.
  std::string filter_min = "Nearest";
  std::string filter_mag = "Nearest";
  std::string wrap_x = "ClampToEdge";
  std::string wrap_y = "ClampToEdge";
  std::string format = "RGBA8888";
  std::string output_format = "png";
  std::string atlas_extension = ".atlas";
  std::vector<double> scales{1};
  std::vector<std::string> scale_suffixes{""};
  std::vector<std::string> resamplings{"bicubic"};

  /// Sets the setting that libGDX calls `key`, or logs why not. Only scales have several `values`.
  void set(std::string_view key, std::span<const std::string> values, const Place& place,
           LogSink& log);

  /// The keys of a recipe's input that these settings decide, and no flag does.
  [[nodiscard]] JsonObject input_keys(const ProjectOptions& options) const;
};

[[nodiscard]] bool is_gdx_setting(std::string_view key);

/// Adds the files that libGDX's packer takes from a folder to an input's keys.
void add_gdx_file_types(JsonObject& keys, bool with_subfolders);

/// Returns one atlas per scale. `draft` holds the inputs, and `output` is `DIR/NAME`.
[[nodiscard]] ProjectAtlases finish_gdx_atlases(RecipeDraft draft, const GdxSettings& settings,
                                                const std::filesystem::path& output,
                                                bool output_is_unreachable);

}  // namespace asset
