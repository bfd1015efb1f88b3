#include "pipeline/sprites/pack/recipe/settings.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/export/file_pattern.hpp"
#include "pipeline/sprites/font/character_set.hpp"

namespace asset {
namespace {

using Text = std::string_view;

// The side of a square page of limits::image_pixels.
constexpr std::int32_t largest_page_side = 32768;

Result<void> set_integer(std::int32_t& field, Text text, std::int32_t min, std::int32_t max) {
  ASSET_TRY(const auto value, parse_integer(text, min, max));
  field = static_cast<std::int32_t>(value);
  return {};
}

Result<void> set_switch(bool& field, Text text) {
  if (text != "true" && text != "false") return unexpected_value("true or false", text);
  field = text == "true";
  return {};
}

template <class Enum>
Result<void> set_choice(Enum& field, Text text, std::initializer_list<Text> names) {
  ASSET_TRY(const auto position, parse_choice(text, {names.begin(), names.size()}));
  field = static_cast<Enum>(position);
  return {};
}

template <class Field, class Value>
Result<void> set(Field& field, Result<Value> parsed) {
  ASSET_TRY(field, std::move(parsed));
  return {};
}

Result<void> set_max_size(PackSettings& settings, Text text) {
  const std::size_t cross = text.find_first_of("xX");
  const Text height = cross == Text::npos ? text : text.substr(cross + 1);
  if (set_integer(settings.max_size.width, text.substr(0, cross), 1, largest_page_side) &&
      set_integer(settings.max_size.height, height, 1, largest_page_side))
    return {};
  return unexpected_value(
      concat("a side from 1 to ", largest_page_side, " or two, as in 2048 or 2048x1024"), text);
}

Result<void> set_grid(PackSettings& settings, Text text) {
  settings.source.grid.reset();
  Result<void> parsed;
  if (text != "none") parsed = set(settings.source.grid, parse_grid(text));
  settings.source.grid_is_wrong = !parsed;
  return parsed;
}

Result<void> set_color_key(PackSettings& settings, Text text) {
  auto& key = settings.source.color_key;
  key.reset();
  if (text == "none") return {};
  key.emplace();
  if (text.empty() || text == "corner") return {};
  return set(key->color, parse_color(text));
}

Result<void> set_text(std::string& field, Text text) {
  if (!is_utf8(text)) return unexpected_value("UTF-8 text", text);
  field = text;
  return {};
}

Result<void> set_file_pattern(std::string& field, Text text, bool may_have_folders) {
  ASSET_CHECK(check_file_pattern(text));
  if (!may_have_folders && text.find_first_of("/\\") != Text::npos)
    return unexpected_value("a file name without a folder", text, "put the folder in the output");
  field = text;
  return {};
}

Result<void> set_position(std::uint8_t& field, Text text, std::span<const Text> names) {
  ASSET_TRY(const std::size_t position, parse_choice(trim(text), names));
  field = static_cast<std::uint8_t>(position);
  return {};
}

Result<void> set_texture_filters(PackSettings& settings, Text text) {
  const std::size_t comma = text.find(',');
  auto& [min_filter, mag_filter] = settings.source.texture_filters.emplace();
  ASSET_CHECK(set_position(min_filter, text.substr(0, comma), gdx_filter_names));
  if (comma != Text::npos)
    return set_position(mag_filter, text.substr(comma + 1), gdx_filter_names);
  // Only minification can use mipmaps.
  const bool is_nearest = text == "Nearest" || text.starts_with("MipMapNearest");
  return set_position(mag_filter, is_nearest ? "Nearest" : "Linear", gdx_filter_names);
}

Result<void> add_pattern(std::vector<std::string>& patterns, Text text) {
  patterns.emplace_back(text);
  return {};
}

Result<void> add_characters(PackSettings& settings, Text text) {
  settings.source.characters.emplace_back(text);
  return CharacterSet().add_list(text);
}

Result<void> set_quality(PackSettings& settings, Text text) {
  std::int32_t quality = 0;
  ASSET_CHECK(set_integer(quality, text, 1, 100));
  settings.quality = quality;
  return {};
}

Result<void> set_scales(PackSettings& settings, Text text) {
  std::vector<double> scales;
  for (const Text item : text.empty() ? std::vector{text} : split(text, ',')) {
    ASSET_TRY(const double scale, parse_real(item, 0.001, 64));
    // File names use the scale as a float.
    if (std::ranges::any_of(scales, [&](double earlier) {
          return static_cast<float>(earlier) == static_cast<float>(scale);
        }))
      return unexpected_value("each scale once", text);
    scales.push_back(scale);
  }
  settings.scale = scales.front();
  settings.more_scales.assign(scales.begin() + 1, scales.end());
  return {};
}

// Keeps the table's order, so that the order of the list does not change the output.
Result<void> set_exports(PackSettings& settings, Text text) {
  settings.exports.clear();
  if (text == "none") return {};
  std::vector<Text> names;
  for (const Exporter& exporter : exporters()) names.push_back(exporter.name);
  std::vector<bool> is_wanted(names.size());
  for (const Text item : split(text, ',')) {
    ASSET_TRY(const std::size_t position, parse_choice(trim(item), names));
    is_wanted[position] = true;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_wanted[i]) settings.exports.push_back(&exporters()[i]);
  }
  return {};
}

Result<void> set_companions(PackSettings& settings, Text text) {
  settings.companions.clear();
  if (text == "none") return {};
  std::set<std::string> suffixes;
  for (const Text item : text.empty() ? std::vector{text} : split(text, ',')) {
    const std::size_t sign = item.find('=');
    const std::string name(trim(item.substr(0, sign)));
    const std::string suffix(sign == Text::npos ? '_' + name : trim(item.substr(sign + 1)));
    if (!is_companion_name(name) || suffix.empty() || suffix.find_first_of("/\\") != Text::npos)
      return unexpected_value("a name in lower case and a suffix, as in normal=_n", item);
    if (!settings.companions.emplace(name, suffix).second || !suffixes.insert(suffix).second)
      return unexpected_value("each name and each suffix once", text);
  }
  return {};
}

using S = PackSettings&;
constexpr auto of_atlas = Setting::Scope::atlas;
constexpr auto of_input = Setting::Scope::input;
constexpr auto of_output = Setting::Scope::output;

constexpr Setting setting_table[] = {
    {"--padding", "padding", "N", "Gap between sprites (default: 2)", of_atlas,
     [](S s, Text t) { return set_integer(s.padding, t, 0, widest_gap); }},
    {"--border", "border", "N", "Gap at the page's edge (default: 0)", of_atlas,
     [](S s, Text t) { return set_integer(s.border, t, 0, widest_gap); }},
    {"--extrude", "extrude", "N", "Repeat each sprite's edge texels (default: 0)", of_atlas,
     [](S s, Text t) { return set_integer(s.extrude, t, 0, widest_gap); }},
    {"--max-size", "maxSize", "N|WxH", "Largest page; more are added as needed (default: 4096)",
     of_atlas, set_max_size},
    {"--pot", "pot", "", "Page sides are powers of two", of_atlas,
     [](S s, Text t) { return set_switch(s.power_of_two, t); }},
    {"--square", "square", "", "Pages are square", of_atlas,
     [](S s, Text t) { return set_switch(s.square, t); }},
    {"--align", "align", "N", "Page sides and sprite positions are multiples of N", of_atlas,
     [](S s, Text t) { return set_integer(s.align, t, 1, widest_gap); }},
    {"--no-trim", "trim", "", "Keep transparent margins", of_input,
     [](S s, Text t) { return set_switch(s.source.trim, t); }},
    {"--trim-threshold", "trimThreshold", "N", "Trim margins whose alpha is below N (default: 1)",
     of_input, [](S s, Text t) { return set_integer(s.source.trim_threshold, t, 1, 255); }},
    {"--trim-mode", "trimMode", "both|x|y|crop",
     "Trim along one axis only, or shrink the canvas too", of_input,
     [](S s, Text t) {
       return set_choice(s.source.trim_mode.emplace(), t, {"both", "x", "y", "crop"});
     }},
    {"--trim-margin", "trimMargin", "N", "Keep N pixels of each trimmed margin (default: 0)",
     of_input, [](S s, Text t) { return set_integer(s.source.trim_margin, t, 0, widest_gap); }},
    {"--skip-blank", "skipBlank", "", "Leave out pictures that trimming would empty", of_input,
     [](S s, Text t) { return set_switch(s.source.skip_blank, t); }},
    {"--no-merge", "merge", "", "Store identical sprites separately", of_atlas,
     [](S s, Text t) { return set_switch(s.merge, t); }},
    {"--rotate", "rotate", "", "Sprites may be stored turned", of_atlas,
     [](S s, Text t) { return set_switch(s.rotate, t); }},
    {"--mirror", "mirror", "", "Mirror images share texels", of_atlas,
     [](S s, Text t) { return set_switch(s.mirror, t); }},
    {"--layout", "layout", "tight|grid|pieces",
     "grid writes uniform sheets, untrimmed and upright; pieces cuts sprites, for smaller pages",
     of_atlas,
     [](S s, Text t) {
       return set_choice(s.layout, t, {"tight", "grid", "pieces"});
     }},
    {"--quads", "quads", "N", "Pieces of a frame on average; more make smaller pages (default: 4)",
     of_atlas, [](S s, Text t) { return set(s.quads, parse_real(t, 1, 64)); }},
    {"--grid", "grid", "WxH[,S[,B]]", "Cut the inputs into cells, with spacing S and border B",
     of_input, set_grid},
    {"--alpha", "alpha", "MODE",
     "Colour under transparent texels: keep, clear, bleed or premultiply (default: what the "
     "exports need, else clear)",
     of_atlas,
     [](S s, Text t) {
       return set_choice(s.alpha.emplace(), t, {"keep", "clear", "bleed", "premultiply"});
     }},
    {"--color-key", "colorKey", "[COLOR]",
     "Make ff00ff, say, transparent; alone, each image's top left colour", of_input, set_color_key},
    {"--scale", "scale", "F", "Resize every sprite (default: 1)", of_atlas, set_scales},
    {"--filter", "filter", "smooth|nearest", "How to resize; nearest suits pixel art", of_atlas,
     [](S s, Text t) {
       return set_choice(s.filter, t, {"smooth", "nearest"});
     }},
    {"--effort", "effort", "LEVEL",
     "Packing search and compression: fast, normal (default) or best", of_atlas,
     [](S s, Text t) {
       return set_choice(s.effort, t, {"fast", "normal", "best"});
     }},
    {"--format", "pageFormat", "FORMAT,...",
     "Of the pages: png (default), png8, webp or jpg; as KTX2 bc7, bc1, bc3, astc or astc6x6 ...",
     of_output, [](S s, Text t) { return set(s.formats, parse_page_formats(t)); }},
    {"--mipmaps", "mipmaps", "N", "Levels below the full size, with the sprites apart in each",
     of_output, [](S s, Text t) { return set_integer(s.mipmaps, t, 0, limits::mipmaps); }},
    {"--zstd", "zstd", "", "Compress KTX2 files with zstd, which their loader must then have",
     of_output, [](S s, Text t) { return set_switch(s.zstd.emplace(), t); }},
    {"--quality", "quality", "N", "From 1 to 100 (default: 100 for png8 and webp, 90 for jpg)",
     of_output, [](S s, Text t) { return set_quality(s, t); }},
    {"--dither", "dither", "", "Dither png8 pages, against bands in gradients", of_output,
     [](S s, Text t) { return set_switch(s.dither, t); }},
    {"--companions", "companions", "NAME=SUFFIX,...",
     "Give maps such as hero_n.png pages of the same layout, as in normal=_n", of_output,
     set_companions},
    {"--export", "export", "NAME,...",
     "Also write for phaser, pixi, json-hash, json-array, starling, libgdx, libgdx-legacy, godot, "
     "css, cpp or bam",
     of_output, set_exports},
    {"--page-file", "pageFile", "PATTERN", "Name the pages (default: {name}-{n}.png)", of_output,
     [](S s, Text t) { return set_file_pattern(s.page_file, t, false); }},
    {"--data-file", "dataFile", "PATTERN", "Name the export's file, as in {name}.json", of_output,
     [](S s, Text t) { return set_file_pattern(s.data_file, t, true); }},
    {"--image-prefix", "imagePrefix", "TEXT", "Put this before the pages' names in that file",
     of_output, [](S s, Text t) { return set_text(s.image_prefix, t); }},
    {"--indexes", "indexes", "also|only|none",
     "Whether libGDX gets walk_3 as walk with the index 3 (default: also)", of_input,
     [](S s, Text t) {
       return set_choice(s.source.indexes.emplace(), t, {"also", "only", "none"});
     }},
    {"--texture-filter", "textureFilter", "MIN[,MAG]",
     "libGDX's filters, such as Linear (default: Nearest)", of_input, set_texture_filters},
    {"--texture-wrap", "textureWrap", "none|x|y|xy", "The axes along which libGDX repeats a page",
     of_input,
     [](S s, Text t) { return set_position(s.source.texture_wrap.emplace(), t, gdx_wrap_names); }},
    {"--texture-format", "textureFormat", "NAME", "libGDX's pixel format (default: RGBA8888)",
     of_input,
     [](S s, Text t) {
       return set_position(s.source.texture_format.emplace(), t, gdx_format_names);
     }},
    {"--keep-layout", "keepLayout", "", "Leave sprites where the previous atlas had them",
     of_output, [](S s, Text t) { return set_switch(s.keep_layout, t); }},
    {"--fps", "fps", "N", "Speed of clips that state none (default: 10)", of_input,
     [](S s, Text t) { return set(s.source.fps, parse_real(t, 0.001, 1000)); }},
    {"--no-clips", "findClips", "", "Do not make clips of numbered names", of_input,
     [](S s, Text t) { return set_switch(s.source.find_clips, t); }},
    {"--all-clips", "allClips", "", "Make a clip of any numbered names, as TexturePacker does",
     of_input, [](S s, Text t) { return set_switch(s.source.all_clips, t); }},
    {"--anchor", "anchor", "X,Y|WORD",
     "Default anchor: pixels as 16,32, fractions as 50%,100%, or a word such as center", of_input,
     [](S s, Text t) { return set(s.source.anchor, parse_anchor(t)); }},
    {"--exclude", "exclude", "GLOB", "Pass over matching files and folders; may be repeated",
     of_input, [](S s, Text t) { return add_pattern(s.source.exclude, t); }},
    {"--include", "include", "GLOB", "Take only matching files of folders; may be repeated",
     of_input, [](S s, Text t) { return add_pattern(s.source.include, t); }},
    {"--prefix", "prefix", "TEXT", "Put this before the name of every frame", of_input,
     [](S s, Text t) { return set_text(s.source.prefix, t); }},
    {"--flatten", "flatten", "", "Leave subfolders out of the names", of_input,
     [](S s, Text t) { return set_switch(s.source.flatten, t); }},
    {"--keep-extension", "keepExtension", "", "Keep .png and the like in the names", of_input,
     [](S s, Text t) { return set_switch(s.source.keep_extension, t); }},
    {"--layers", "layers", "GLOB", "Take these Aseprite layers, shown or hidden; may be repeated",
     of_input, [](S s, Text t) { return add_pattern(s.source.layers, t); }},
    {"--exclude-layers", "excludeLayers", "GLOB", "Leave out these layers; may be repeated",
     of_input, [](S s, Text t) { return add_pattern(s.source.excluded_layers, t); }},
    {"--split-layers", "splitLayers", "", "Give each layer its own frames and clips", of_input,
     [](S s, Text t) { return set_switch(s.source.split_layers, t); }},
    {"--split-slices", "splitSlices", "", "Make a sprite of each slice of Aseprite files", of_input,
     [](S s, Text t) { return set_switch(s.source.split_slices, t); }},
    {"--font-size", "fontSize", "PX", "The em of fonts, in pixels (default: 16)", of_input,
     [](S s, Text t) { return set(s.source.font_size_px, parse_real(t, 1, 1024)); }},
    {"--characters", "characters", "TEXT",
     "Which characters of fonts to bake, with ranges as U+0400..U+04FF (default: Latin-1)",
     of_input, add_characters},
};

}  // namespace

std::vector<double> PackSettings::scales() const {
  std::vector<double> all{scale};
  all.insert(all.end(), more_scales.begin(), more_scales.end());
  return all;
}

bool PackSettings::has_format(PageFormat format) const {
  return std::ranges::find(formats, format) != formats.end();
}

std::span<const Setting> pack_settings() { return setting_table; }

}  // namespace asset
