#include "pipeline/sprites/pack/project/libgdx_settings.hpp"

#include <algorithm>
#include <cmath>

#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/sprites/import/libgdx_traits.hpp"
#include "pipeline/sprites/pack/project/codes.hpp"

namespace asset {
namespace {

constexpr std::array<std::string_view, 2> gdx_booleans{"false", "true"};
constexpr std::array<std::string_view, 3> gdx_wraps{"ClampToEdge", "Repeat", "MirroredRepeat"};
constexpr std::array<std::string_view, 3> gdx_output_formats{"png", "jpg", "jpeg"};

struct GdxSwitch {
  std::string_view key;
  bool GdxSettings::*field;
};
constexpr GdxSwitch gdx_switches[] = {{"pot", &GdxSettings::pot},
                                      {"multipleOfFour", &GdxSettings::multiple_of_four},
                                      {"mof", &GdxSettings::multiple_of_four},
                                      {"square", &GdxSettings::square},
                                      {"forceSquareOutput", &GdxSettings::square},
                                      {"edgePadding", &GdxSettings::edge_padding},
                                      {"duplicatePadding", &GdxSettings::duplicate_padding},
                                      {"alias", &GdxSettings::alias},
                                      {"grid", &GdxSettings::grid},
                                      {"bleed", &GdxSettings::bleed},
                                      {"premultiplyAlpha", &GdxSettings::premultiply_alpha},
                                      {"stripWhitespaceX", &GdxSettings::strip_x},
                                      {"stripWhitespaceY", &GdxSettings::strip_y},
                                      {"ignoreBlankImages", &GdxSettings::ignore_blank_images},
                                      {"useIndexes", &GdxSettings::use_indexes},
                                      {"flattenPaths", &GdxSettings::flatten_paths},
                                      {"ignore", &GdxSettings::ignore},
                                      {"legacyOutput", &GdxSettings::legacy_output}};

struct GdxNumber {
  std::string_view key;
  std::int32_t GdxSettings::*field;
  std::int32_t min;
  std::int32_t max;
};
constexpr GdxNumber gdx_numbers[] = {{"paddingX", &GdxSettings::padding_x, 0, 1024},
                                     {"paddingY", &GdxSettings::padding_y, 0, 1024},
                                     {"maxWidth", &GdxSettings::max_width, 1, 32768},
                                     {"maxHeight", &GdxSettings::max_height, 1, 32768},
                                     {"alphaThreshold", &GdxSettings::alpha_threshold, 0, 255}};

struct GdxWord {
  std::string_view key;
  std::string GdxSettings::*field;
  std::span<const std::string_view> choices;
};
constexpr GdxWord gdx_words[] = {{"filterMin", &GdxSettings::filter_min, gdx_filter_names},
                                 {"filterMag", &GdxSettings::filter_mag, gdx_filter_names},
                                 {"wrapX", &GdxSettings::wrap_x, gdx_wraps},
                                 {"wrapY", &GdxSettings::wrap_y, gdx_wraps},
                                 {"format", &GdxSettings::format, gdx_format_names},
                                 {"outputFormat", &GdxSettings::output_format, gdx_output_formats}};

// These only steer libGDX's own search, memory and messages, or the white space of its file.
constexpr std::string_view gdx_idle_keys[] = {
    "fast", "silent", "limitMemory", "bleedIterations", "prettyPrint", "combineSubdirectories"};
constexpr std::string_view gdx_other_keys[] = {"rotation",  "debug",       "minWidth",
                                               "minHeight", "jpegQuality", "atlasExtension",
                                               "scale",     "scaleSuffix", "scaleResampling"};

std::vector<std::string_view> gdx_keys() {
  std::vector<std::string_view> keys(std::begin(gdx_idle_keys), std::end(gdx_idle_keys));
  keys.insert(keys.end(), std::begin(gdx_other_keys), std::end(gdx_other_keys));
  for (const GdxSwitch& each : gdx_switches) keys.push_back(each.key);
  for (const GdxNumber& each : gdx_numbers) keys.push_back(each.key);
  for (const GdxWord& each : gdx_words) keys.push_back(each.key);
  return keys;
}

Result<std::size_t> choice_in_any_case(std::string_view text,
                                       std::span<const std::string_view> choices) {
  const auto found = std::ranges::find_if(
      choices, [&](std::string_view choice) { return equal_in_any_case(choice, text); });
  return parse_choice(found != choices.end() ? *found : text, choices);
}

// Java also takes `0.5f`.
Result<double> parse_java_real(std::string_view text, double min, double max) {
  if (text.ends_with('f')) text.remove_suffix(1);
  return parse_real(text, min, max);
}

Result<void> set_gdx_list(GdxSettings& settings, std::string_view key,
                          std::span<const std::string> values) {
  if (values.size() > max_project_scales || (key == "scale" && values.empty()))
    return unexpected_value(concat("1 to ", max_project_scales, " values"), concat(values.size()));
  if (key == "scale") {
    std::vector<double> scales;
    for (const std::string& text : values) {
      ASSET_TRY(scales.emplace_back(), parse_java_real(text, 0.001, 64));
    }
    settings.scales = std::move(scales);
  } else {
    (key == "scaleSuffix" ? settings.scale_suffixes : settings.resamplings)
        .assign(values.begin(), values.end());
  }
  return {};
}

Result<void> set_gdx_value(GdxSettings& settings, std::string_view key, std::string_view text) {
  for (const GdxSwitch& each : gdx_switches) {
    if (each.key != key) continue;
    ASSET_TRY(const std::size_t is_on, choice_in_any_case(text, gdx_booleans));
    settings.*each.field = is_on != 0;
  }
  for (const GdxNumber& each : gdx_numbers) {
    if (each.key != key) continue;
    ASSET_TRY(const double number, parse_java_real(text, each.min, each.max));
    settings.*each.field = static_cast<std::int32_t>(number);
  }
  for (const GdxWord& each : gdx_words) {
    if (each.key != key) continue;
    ASSET_TRY(const std::size_t position, choice_in_any_case(text, each.choices));
    settings.*each.field = each.choices[position];
  }
  if (key == "atlasExtension") settings.atlas_extension = text;
  if (key != "jpegQuality") return {};
  ASSET_TRY(const double quality, parse_java_real(text, 0, 1));
  settings.jpeg_quality = std::max(1, static_cast<std::int32_t>(std::lround(quality * 100)));
  return {};
}

std::string_view why_not_followed(std::string_view key, std::string_view text) {
  const bool is_on = equal_in_any_case(text, "true");
  if (key == "rotation" && is_on) return "every sprite is stored upright";
  if (key == "debug" && is_on) return "no outlines are drawn on the pages";
  if ((key == "minWidth" || key == "minHeight") && parse_number<double>(text).value_or(0) > 16)
    return "a page is no larger than its sprites need";
  return {};
}

}  // namespace

bool is_gdx_setting(std::string_view key) { return std::ranges::count(gdx_keys(), key) != 0; }

void GdxSettings::set(std::string_view key, std::span<const std::string> values, const Place& place,
                      LogSink& log) {
  if (!is_gdx_setting(key)) {
    return log.warning(codes::project_setting_ignored, place,
                       concat("libGDX has no setting ", in_quotes(key)), suggest(key, gdx_keys()));
  }
  Result<void> outcome;
  if (key.starts_with("scale")) {
    outcome = set_gdx_list(*this, key, values);
  } else if (values.size() != 1) {
    outcome = unexpected_value("one value", "a list");
  } else {
    outcome = set_gdx_value(*this, key, values.front());
    if (const std::string_view why = why_not_followed(key, values.front()); !why.empty())
      log.warning(codes::project_setting_ignored, place, concat(key, " is not followed: ", why));
  }
  if (outcome) return;
  const Diagnostic fault = outcome.error().diagnostics().front();
  log.error(codes::project_damaged, place, concat(key, ": ", fault.cause), fault.remedy);
}

JsonObject GdxSettings::input_keys(const ProjectOptions& options) const {
  JsonObject keys;
  const auto add = [&](std::string_view key, const Json& value) {
    if (!options.given_keys.contains(key)) keys.add(key, value);
  };
  if (strip_x || strip_y) {
    add("trimMode", !strip_y ? "x" : !strip_x ? "y" : "both");
    if (alpha_threshold > 0) add("trimThreshold", std::min(alpha_threshold + 1, 255));
    if (duplicate_padding) add("trimMargin", 1);
    if (ignore_blank_images) add("skipBlank", true);
  } else {
    add("trim", false);
  }
  add("indexes", use_indexes ? "only" : "none");
  if (filter_min != "Nearest" || filter_mag != "Nearest")
    add("textureFilter", concat(filter_min, ',', filter_mag));
  // libGDX's file cannot state a mirrored repeat, and then states none along either axis.
  const std::string wrap = concat(wrap_x == "Repeat" ? "x" : "", wrap_y == "Repeat" ? "y" : "");
  if (!wrap.empty() && wrap_x != "MirroredRepeat" && wrap_y != "MirroredRepeat")
    add("textureWrap", wrap);
  if (format != "RGBA8888") add("textureFormat", format);
  return keys;
}

void add_gdx_file_types(JsonObject& keys, bool with_subfolders) {
  const std::string start = with_subfolders ? "*" : "/*";
  keys.add("include", Json::list({start + ".png", start + ".jpg", start + ".jpeg"}));
}

ProjectAtlases finish_gdx_atlases(RecipeDraft draft, const GdxSettings& settings,
                                  const std::filesystem::path& output, bool output_is_unreachable) {
  // libGDX fills the gap with copies of the edges, where our extrusion comes on top of it. At the
  // edge of a page that repeats, a copy would be a seam.
  const std::int32_t gap = std::max(settings.padding_x, settings.padding_y);
  const bool repeats = settings.wrap_x == "Repeat" || settings.wrap_y == "Repeat";
  const bool extrudes = settings.duplicate_padding && (settings.edge_padding || !repeats);
  const std::int32_t extrude = extrudes ? gap / 2 : 0;
  draft.set("maxSize", concat(settings.max_width, 'x', settings.max_height));
  draft.set("padding", gap - 2 * extrude);
  if (extrude != 0) draft.set("extrude", extrude);
  if (settings.edge_padding && !settings.duplicate_padding) draft.set("border", gap);
  if (settings.pot) draft.set("pot", true);
  if (settings.square) draft.set("square", true);
  if (settings.multiple_of_four && !settings.pot) draft.set("align", 4);
  if (settings.grid) draft.set("layout", "grid");
  if (!settings.alias) draft.set("merge", false);
  draft.set("alpha", settings.premultiply_alpha ? "premultiply"
                     : settings.bleed           ? "bleed"
                                                : "keep");
  const bool is_jpeg = settings.output_format.starts_with('j');
  if (settings.output_format != "png") draft.set("pageFormat", is_jpeg ? "jpg" : "png8");
  if (is_jpeg) draft.set("quality", settings.jpeg_quality);
  draft.set("findClips", false);

  ProjectAtlases atlases;
  for (std::size_t i = 0; i < settings.scales.size(); ++i) {
    RecipeDraft scaled = draft;
    const double scale = settings.scales[i];
    if (scale != 1) scaled.set("scale", scale);
    // libGDX averages when it shrinks, whatever the resampling.
    if (scale > 1 && i < settings.resamplings.size() && settings.resamplings[i] == "nearest")
      scaled.set("filter", "nearest");
    std::string name = to_utf8(output.filename());
    if (i < settings.scale_suffixes.size() && !settings.scale_suffixes[i].empty()) {
      name += settings.scale_suffixes[i];
    } else if (settings.scales.size() > 1 && settings.scales_get_folders) {
      name = concat(Json(scale).text(), '/', name);
    }
    const auto file = [&](std::string_view end) {
      return output.parent_path() / path_from_utf8(concat(name, end));
    };
    atlases.push_back(scaled.finish({settings.legacy_output ? "libgdx-legacy" : "libgdx",
                                     file("{more}." + (is_jpeg ? settings.output_format : "png")),
                                     file(settings.atlas_extension), output_is_unreachable,
                                     to_utf8(file("").filename())}));
  }
  return atlases;
}

}  // namespace asset
