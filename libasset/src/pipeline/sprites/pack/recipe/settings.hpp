#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/picture/pixels/effort.hpp"
#include "pipeline/picture/pixels/resample.hpp"
#include "pipeline/sprites/import/libgdx_traits.hpp"
#include "pipeline/sprites/import/sheet.hpp"
#include "pipeline/sprites/pack/recipe/anchor.hpp"
#include "pipeline/sprites/pack/recipe/page_format.hpp"

namespace asset {

enum class PageLayout : std::uint8_t { tight, grid, pieces };
enum class AlphaMode : std::uint8_t { keep, clear, bleed, premultiply };
/// `x` and `y` trim along one axis, and `crop` also shrinks the canvas.
enum class TrimMode : std::uint8_t { both, x, y, crop };

inline constexpr double default_quads = 4;
inline constexpr std::int32_t widest_gap = 1024;

struct Exporter;

struct ColorKey {
  std::optional<Rgba> color;  ///< If empty, each image's top left pixel is the key.
};

/// The settings that each input can override.
struct SourceSettings {
  std::optional<SheetGrid> grid;
  bool grid_is_wrong = false;  ///< The grid had an error, so its frames are unknown.
  std::optional<ColorKey> color_key;
  bool trim = true;
  std::int32_t trim_threshold = 1;    ///< Margins whose alpha is below it are trimmed.
  std::optional<TrimMode> trim_mode;  ///< If given, margins go whatever colour they hide.
  std::int32_t trim_margin = 0;
  bool skip_blank = false;
  bool find_clips = true;
  bool all_clips = false;  ///< As TexturePacker finds them.
  double fps = 10;
  std::optional<StatedAnchor> anchor;
  std::vector<std::string> exclude;
  std::vector<std::string> include;  ///< Globs. With none, a folder gives every picture.
  std::string prefix;
  bool flatten = false;
  bool keep_extension = false;
  std::vector<std::string> layers;  ///< Globs. With none, the visible layers are taken.
  std::vector<std::string> excluded_layers;
  bool split_layers = false;
  bool split_slices = false;
  double font_size_px = 16;
  std::vector<std::string> characters;  ///< Lists for a `CharacterSet`.
  // For libGDX. Each replaces what an imported atlas states.
  std::optional<GdxIndexes> indexes;
  std::optional<std::array<std::uint8_t, 2>> texture_filters;
  std::optional<std::uint8_t> texture_wrap;
  std::optional<std::uint8_t> texture_format;
};

struct PackSettings {
  std::int32_t padding = 2;
  std::int32_t border = 0;
  std::int32_t extrude = 0;
  Size max_size{4096, 4096};
  bool power_of_two = false;
  bool square = false;
  std::int32_t align = 1;
  bool merge = true;
  bool rotate = false;
  bool mirror = false;
  PageLayout layout = PageLayout::tight;
  std::optional<double> quads{};     ///< The most quads of a frame on average, if it is cut.
  std::optional<AlphaMode> alpha{};  ///< If empty, the exports decide, or else it is `clear`.
  double scale = 1;
  ResampleFilter filter = ResampleFilter::smooth;
  Effort effort = Effort::normal;
  SourceSettings source;
  std::vector<PageFormat> formats{PageFormat::png};  ///< The preferred one first.
  std::int32_t mipmaps = 0;                          ///< Levels below the full size.
  std::optional<bool> zstd{};                        ///< If empty, the exports decide.

  // Only `build_atlas` uses these.
  std::vector<double> more_scales{};
  std::optional<std::int32_t> quality{};
  bool dither = false;
  std::vector<const Exporter*> exports{};
  std::string page_file{};  ///< A file pattern, or empty for the default. So is the next.
  std::string data_file{};
  std::string image_prefix{};
  std::map<std::string, std::string> companions{};  ///< From a name to the suffix of its files.
  bool keep_layout = false;
  bool clips_need_one_page = false;  ///< Even where that costs a page.
  bool one_palette = false;          ///< For all `png8` pages.

  [[nodiscard]] std::vector<double> scales() const;
  [[nodiscard]] bool has_format(PageFormat format) const;
};

/// One setting, under its flag and its recipe key. Both pass their value to `apply` as text.
struct Setting {
  /// `output` settings say which files are written. Recipes that are packed together must agree.
  enum class Scope : std::uint8_t { atlas, input, output };

  std::string_view flag;
  std::string_view key;
  std::string_view value_name;  ///< Empty for a switch, whose text is `true` or `false`.
  std::string_view help;
  Scope scope;
  /// Fails with `codes::usage`.
  Result<void> (*apply)(PackSettings& settings, std::string_view text);

  /// The value that a switch has when it is given.
  [[nodiscard]] std::string_view switch_text() const {
    return flag.starts_with("--no-") ? "false" : "true";
  }
};

[[nodiscard]] std::span<const Setting> pack_settings();

/// A value from the command line.
struct FlagValue {
  const Setting* setting;
  std::string text;
};

}  // namespace asset
