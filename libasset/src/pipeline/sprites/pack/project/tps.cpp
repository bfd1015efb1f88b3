// TexturePacker's `.tps`, in XML.

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/paths.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/project/codes.hpp"
#include "pipeline/sprites/pack/project/readers.hpp"
#include "pipeline/sprites/pack/project/tps_sprites.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

struct TpsFormat {
  std::string_view name;
  std::string_view exporter;
  bool rotates = false;
  bool has_animations = false;
  bool has_one_data_file = false;  ///< For all pages.
  bool always_had_pivots = false;  ///< In the versions that had no switch for them.
};

constexpr TpsFormat tps_formats[] = {
    {.name = "json", .exporter = "json-hash", .rotates = true, .always_had_pivots = true},
    {.name = "json-array", .exporter = "json-array", .rotates = true, .always_had_pivots = true},
    {.name = "phaser-json-hash", .exporter = "json-hash"},
    {.name = "phaser-json-array", .exporter = "json-array"},
    {.name = "phaser", .exporter = "phaser", .has_one_data_file = true},
    {.name = "pixijs", .exporter = "json-hash", .rotates = true},
    {.name = "pixijs4", .exporter = "pixi", .rotates = true, .has_animations = true},
    {.name = "melonjs", .exporter = "json-array", .rotates = true, .has_animations = true},
    {.name = "sparrow", .exporter = "starling", .rotates = true},
    {.name = "libgdx", .exporter = "libgdx-legacy", .has_one_data_file = true},
    {.name = "spine", .exporter = "libgdx-legacy", .has_one_data_file = true},
};

struct TpsVariant {
  double scale = 1;
  Size max_size;
  RecipeDraft::Files files{};
};

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

// Returns the pattern with `-{n}` before its extension, unless it has a number already.
fs::path numbered(const fs::path& file) {
  if (to_utf8(file.filename()).find("{n") != std::string::npos) return file;
  return file.parent_path() / (file.stem() += "-{n}") += file.extension();
}

// A side of -1 is not stated.
Size stated_size(const TpsValue& size, Size otherwise) {
  const std::int32_t width = size["width"].integer(-1, -1, 1 << 20);
  const std::int32_t height = size["height"].integer(-1, -1, 1 << 20);
  return {width > 0 ? std::min(width, 32768) : otherwise.width,
          height > 0 ? std::min(height, 32768) : otherwise.height};
}

class TpsReader {
 public:
  TpsReader(const TpsValue& settings, const fs::path& path, const ProjectOptions& options, Job& job)
      : settings_(settings),
        sprites_(settings["globalSpriteSettings"]),
        folder_(path.parent_path()),
        options_(options),
        job_(job),
        draft_(options) {}

  Result<ProjectAtlases> read() {
    read_data_format();
    read_page_format();
    read_layout();
    read_trimming();
    refuse_the_rest();
    ASSET_TRY(const std::vector<TpsVariant> variants, read_variants());
    TpsSpriteOptions sprite_options{.folder = folder_,
                                    .keep_extension = keeps_extension(),
                                    .writes_pivots = writes_pivots(),
                                    .writes_paddings = is_libgdx()};
    for (const TpsVariant& variant : variants) sprite_options.pages.push_back(variant.files.pages);
    read_normal_maps(sprite_options);
    add_tps_sprites(settings_, sprite_options, draft_, job_);

    ProjectAtlases atlases;
    for (const TpsVariant& variant : variants) {
      RecipeDraft scaled = draft_;
      scaled.set("maxSize", concat(variant.max_size.width, 'x', variant.max_size.height));
      if (variant.scale != 1) scaled.set("scale", variant.scale);
      atlases.push_back(scaled.finish(variant.files));
    }
    read_scale_mode(variants);
    return atlases;
  }

 private:
  void refuse(const TpsValue& value, std::string_view effect, std::string remedy = {}) {
    const std::string text = value.text();
    job_.log.error(codes::project_unsupported, value.place(),
                   concat(value.key(), text.empty() ? "" : ' ' + in_quotes(text.substr(0, 80)),
                          " is not supported: ", effect),
                   std::move(remedy));
  }

  void set_aside(const TpsValue& value, std::string_view instead) {
    const std::string text = value.text();
    job_.log.warning(codes::project_setting_ignored, value.place(),
                     concat(value.key(), text.empty() ? "" : ' ' + in_quotes(text.substr(0, 80)),
                            " is not followed: ", instead));
  }

  [[nodiscard]] bool is_libgdx() const { return format_.exporter.starts_with("libgdx"); }
  [[nodiscard]] bool keeps_extension() const {
    return !settings_["trimSpriteNames"].is_on() && !is_libgdx() && format_.name != "sparrow";
  }

  [[nodiscard]] bool writes_pivots() const {
    if (is_libgdx()) return false;
    if (sprites_["writePivotPoints"].is_on()) return true;
    // The plain JSON formats of version 4.2 have the switch, but do not heed it yet.
    const std::string version = settings_["texturePackerVersion"].text();
    const bool is_early = sprites_["pivotPoint"] || version.starts_with("4.0.") ||
                          version.starts_with("4.1.") || version.starts_with("4.2.");
    return format_.always_had_pivots && is_early;
  }

  void read_data_format() {
    const TpsValue stated = settings_["dataFormat"];
    const std::string name = stated.text();
    const auto* found = std::ranges::find(tps_formats, name, &TpsFormat::name);
    if (found != std::end(tps_formats)) {
      format_ = *found;
    } else if (!options_.exports) {
      std::vector<std::string_view> names;
      for (const TpsFormat& format : tps_formats) names.push_back(format.name);
      refuse(stated, "the supported ones are " + join(names, ", "), "choose another with --export");
    }
    if (is_libgdx()) {
      if (settings_["exporterProperties"]["libgdx::legacy-output"]["value"].text() == "false")
        format_.exporter = "libgdx";
      const TpsValue filters = settings_["libGdx"]["filtering"];
      draft_.set("textureFilter",
                 concat(filters["x"].text("Linear"), ',', filters["y"].text("Linear")));
      const bool has_indexes =
          format_.name == "libgdx" && settings_["autodetectAnimations"].is_on(true);
      draft_.set("indexes", has_indexes ? "only" : "none");
    }
    if (keeps_extension()) draft_.set("keepExtension", true);
    // The format of melonJS had none in version 4.
    if (name == "melonjs" && settings_["texturePackerVersion"].text().starts_with("4."))
      format_.has_animations = false;
    if (format_.has_animations && settings_["autodetectAnimations"].is_on()) {
      draft_.set("allClips", true);
    } else {
      draft_.set("findClips", false);
    }
    const std::string prefix = settings_["textureSubPath"].text();
    if (!prefix.empty() && format_.name != "phaser")
      draft_.set("imagePrefix", prefix.ends_with('/') ? prefix : prefix + '/');
  }

  void read_page_format() {
    const TpsValue stated = settings_["textureFormat"];
    const TpsValue pixels = settings_["outputFormat"];
    const std::string format = stated.text("png");
    const std::string pixel_format = pixels.text("RGBA8888");
    if (format == "png8" || (format == "png" && pixel_format == "INDEXED")) {
      draft_.set("pageFormat", "png8");
      const std::string dither = settings_["ditherType"].text("PngQuantLow");
      if (dither != "PngQuantLow" && dither != "NearestNeighbour" && dither != "Linear")
        draft_.set("dither", true);
    } else if (format == "jpg" || format == "webp") {
      page_extension_ = '.' + format;
      draft_.set("pageFormat", format);
      // Above 100, WebP is lossless.
      const std::int32_t quality =
          settings_[format == "jpg" ? "jpgQuality" : "webpQualityLevel"].integer(
              format == "jpg" ? 80 : 101, 0, 101);
      if (format == "jpg" || quality <= 100) draft_.set("quality", std::clamp(quality, 1, 100));
    } else if (format != "png" && !options_.given_keys.contains("pageFormat")) {
      refuse(stated, "the supported ones are png, png8, jpg and webp",
             "choose another with --format");
    }
    if (is_libgdx() &&
        (pixel_format == "RGBA4444" || pixel_format == "RGB888" || pixel_format == "RGB565")) {
      draft_.set("textureFormat", pixel_format);
    } else if (pixel_format.starts_with("ALPHA")) {
      refuse(pixels, "the pages would have colour");
    } else if (pixel_format != "RGBA8888" && pixel_format != "INDEXED" && format == "png") {
      set_aside(pixels, "the pages keep all their colours and their alpha");
    }

    const std::string alpha = settings_["alphaHandling"].text();
    if (alpha == "PremultiplyAlpha" || settings_["premultiplyAlpha"].is_on()) {
      draft_.set("alpha", "premultiply");
    } else if (alpha == "ReduceBorderArtifacts" || settings_["reduceBorderArtifacts"].is_on()) {
      draft_.set("alpha", "bleed");
    } else if (alpha == "KeepTransparentPixels" ||
               !settings_["cleanTransparentPixels"].is_on(true)) {
      draft_.set("alpha", "keep");
    } else {
      draft_.set("alpha", "clear");
    }
  }

  void read_layout() {
    draft_.set("padding", settings_["shapePadding"].integer(2, 0, 1024));
    draft_.set("border", settings_["borderPadding"].integer(2, 0, 1024));
    draft_.set("extrude", sprites_["extrude"].integer(0, 0, 1024));
    if (!settings_["autoAliasEnabled"].is_on(true)) draft_.set("merge", false);
    const TpsValue algorithm = settings_["algorithmSettings"];
    const std::string constraint = algorithm["sizeConstraints"].text("AnySize");
    if (constraint == "POT") draft_.set("pot", true);
    if (constraint == "MultipleOf4" || constraint == "WordAligned")
      draft_.set("align", constraint == "MultipleOf4" ? 4 : 2);
    if (algorithm["forceSquared"].is_on()) draft_.set("square", true);
    const TpsValue kind = algorithm["algorithm"];
    if (kind.text() == "Grid") {
      draft_.set("layout", "grid");
    } else if (kind.text() == "Basic") {
      set_aside(kind, "sprites are not placed in rows, so the game must read the data file");
    } else if (const TpsValue rotation = settings_["allowRotation"]; rotation.is_on()) {
      // TexturePacker also leaves this switch on for formats in which it never rotates.
      if (format_.rotates) draft_.set("rotate", true);
      if (is_libgdx()) set_aside(rotation, "every sprite is stored upright");
    }
    if (const TpsValue fixed = settings_["fixedTextureSize"]; stated_size(fixed, {}) != Size{})
      set_aside(fixed, "a page is no larger than its sprites need");
    if (const TpsValue outlines = settings_["shapeDebug"]; outlines.is_on())
      set_aside(outlines, "no outlines are drawn on the pages");
  }

  void read_trimming() {
    const TpsValue mode = sprites_["trimMode"];
    const std::string name = mode.text("Trim");
    if (name == "None") {
      draft_.set("trim", false);
    } else if (name == "Trim" || name == "Crop" || (name == "Polygon" && options_.exports)) {
      draft_.set("trimMode", name == "Crop" ? "crop" : "both");
      if (const std::int32_t margin = sprites_["trimMargin"].integer(0, 0, 1024); margin != 0)
        draft_.set("trimMargin", margin);
    } else {
      refuse(mode, "the supported ones are None, Trim and Crop",
             name == "Polygon" ? "choose Trim, or give --export if the game needs no meshes" : "");
    }
    if (const std::int32_t threshold = sprites_["trimThreshold"].integer(1, 0, 255); threshold > 1)
      draft_.set("trimThreshold", threshold);
    if (sprites_["heuristicMask"].is_on()) draft_.set("colorKey", "corner");
    const std::string scale_mode = sprites_["scaleMode"].text("Smooth");
    if (scale_mode == "Fast") draft_.set("filter", "nearest");
  }

  void read_scale_mode(std::span<const TpsVariant> variants) {
    const TpsValue mode = sprites_["scaleMode"];
    if (mode.text("Smooth") == "Smooth" || mode.text() == "Fast") return;
    if (std::ranges::any_of(variants, [](const TpsVariant& each) { return each.scale != 1; }))
      refuse(mode, "the supported ones are Smooth and Fast");
  }

  void read_normal_maps(TpsSpriteOptions& options) {
    if (!settings_["packNormalMaps"].is_on()) return;
    for (const std::string_view key :
         {"normalMapFilter", "normalMapSuffix", "normalMapSheetFileName"}) {
      const TpsValue value = settings_[key];
      if (!value.text().empty() && value.text() != normal_map_suffix)
        refuse(value, "only normal maps and pages that end in _n are");
    }
    draft_.set("companions", concat("normal=", normal_map_suffix));
    options.has_normal_maps = true;
    for (const fs::path& page : std::vector(options.pages))
      options.pages.push_back(page.parent_path() / (page.stem() += normal_map_suffix) +=
                              page.extension());
  }

  void refuse_the_rest() {
    if (const TpsValue padding = sprites_["innerPadding"]; padding.integer(0, 0, 1 << 20) != 0)
      refuse(padding, "the frames would be smaller");
    for (const TpsValue& divisor : {settings_["commonDivisorX"], settings_["commonDivisorY"]}) {
      if (divisor.integer(1, 0, 1 << 20) > 1) refuse(divisor, "the frames would be smaller");
    }
    if (const TpsValue renames = settings_["replaceList"]; !renames.items().empty())
      refuse(renames, "the frames would have other names");
    if (const TpsValue protection = settings_["contentProtection"];
        !protection["key"].text().empty())
      refuse(protection, "the pages would not be encrypted");
    if (const TpsValue color = settings_["backgroundColor"]; color.text("0") != "0")
      set_aside(color, "the space between the sprites stays transparent");
  }

  [[nodiscard]] std::string data_file_name() {
    std::string name = settings_["dataFileName"].text();
    for (const TpsValue& file : settings_["dataFileNames"].members()) {
      const TpsValue stated = file["name"];
      if (name.empty()) {
        name = stated.text();
      } else if (!stated.text().empty() && !options_.exports) {
        refuse(stated, "only one data file is written");
      }
    }
    return name;
  }

  [[nodiscard]] RecipeDraft::Files files_of(std::string_view pages, std::string_view data) const {
    RecipeDraft::Files files{format_.exporter, normal_path(folder_ / path_from_any_system(pages)),
                             normal_path(folder_ / path_from_any_system(data)),
                             is_on_another_computer(pages) || is_on_another_computer(data)};
    if (const auto sheets = settings_["fileLists"].members();
        settings_["multiPackMode"].text() == "MultiPackManual" && !sheets.empty()) {
      // The sheet's name takes the place of the number.
      const auto named = [&](const fs::path& file) {
        return path_from_utf8(replace_all(to_utf8(file), "{n}", sheets.front().key()));
      };
      files.pages = named(format_.has_one_data_file ? numbered(files.pages) : files.pages);
      files.data = named(files.data);
    }
    if (!settings_["multiPack"].is_on() && settings_["multiPackMode"].text() != "MultiPackAuto")
      return files;
    // Where the game learns the pages' names from the data file, it cannot tell that they differ.
    const fs::path first = path_from_utf8(replace_all(to_utf8(numbered(files.data)), "{n}", "0"));
    if (!format_.has_one_data_file && is_there(first)) files.data = numbered(files.data);
    if (format_.has_one_data_file || files.data == numbered(files.data))
      files.pages = numbered(files.pages);
    return files;
  }

  Result<std::vector<TpsVariant>> read_variants() {
    const std::string data = data_file_name();
    if (data.empty()) return Error(codes::project_damaged, {}, "the project names no data file");
    std::string pages = settings_["textureFileName"].text();
    if (pages.empty())
      pages = to_utf8(path_from_any_system(data).replace_extension()) + page_extension_;
    const Size max_size = stated_size(settings_["fixedTextureSize"],
                                      stated_size(settings_["maxTextureSize"], {2048, 2048}));
    const double scale = sprites_["scale"].number(1, 0.001, 64);

    // Early versions need not list the main variant, and have its suffix in place of `{v}`.
    const TpsValue main_suffix = settings_["mainExtension"];
    const std::vector<TpsValue> listed = settings_["autoSDSettings"].items();
    if (listed.size() > max_project_scales) {
      return Error(codes::over_limit, {},
                   concat("the project exceeds the limit of ", max_project_scales, " scales"));
    }
    std::vector<TpsVariant> variants;
    if (main_suffix || listed.empty())
      variants.push_back(
          {scale, max_size, files_of(replace_all(pages, "{v}", ""), replace_all(data, "{v}", ""))});
    const std::string placeholder = main_suffix.text().empty() ? "{v}" : main_suffix.text();
    for (const TpsValue& variant : listed) {
      if (const TpsValue filter = variant["spriteFilter"]; !filter.text().empty())
        refuse(filter, "this variant would hold every sprite");
      const std::string suffix = variant["extension"].text();
      if (main_suffix && suffix == main_suffix.text()) continue;
      variants.push_back({scale * variant["scale"].number(1, 0.001, 64),
                          stated_size(variant["maxTextureSize"], max_size),
                          files_of(replace_all(pages, placeholder, suffix),
                                   replace_all(data, placeholder, suffix))});
    }
    return variants;
  }

  const TpsValue& settings_;
  TpsValue sprites_;
  fs::path folder_;
  const ProjectOptions& options_;
  Job& job_;
  RecipeDraft draft_;
  TpsFormat format_;
  std::string page_extension_ = ".png";
};

}  // namespace

Result<ProjectAtlases> read_tps(const fs::path& path, const ProjectOptions& options, Job& job) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(path));
  if (as_text(bytes).starts_with({"\0\0\0\x1A\0T\0e\0x", 10})) {
    return Error(codes::project_unsupported, {},
                 "this is the binary project of an early TexturePacker",
                 "open and save it in a later TexturePacker");
  }
  ASSET_TRY(const XmlElement element, parse_xml(bytes));
  const std::string file = to_utf8(path);
  const TpsValue settings(XmlValue(element, file, job.log).child("struct"), "Settings");
  if (!settings["dataFormat"])
    return Error(codes::wrong_kind, {}, "this XML file is not a project of TexturePacker");
  return TpsReader(settings, path, options, job).read();
}

}  // namespace asset
