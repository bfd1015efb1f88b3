#include "pipeline/sprites/pack/load/load_file.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/import_file.hpp"
#include "pipeline/sprites/pack/load/find_clips.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "pipeline/sprites/pack/load/trim.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

using sprite_import::ImportedFrame;

Error too_many_names(const PackInput& input, const std::string& file, std::size_t found,
                     std::string_view noun) {
  return {codes::layout_does_not_fit, input.entry ? (*input.entry)["names"].place() : Place{},
          concat("there are ", input.cell_names->size(), " names, but ", file, " has ",
                 count_of(static_cast<std::int64_t>(found), noun)),
          noun == "cell" ? "" : "give at most one for each"};
}

bool gets_nine_slice(const PackRecipe& recipe, std::string_view frame) {
  const std::string name = to_nfc(frame);
  return std::ranges::any_of(recipe.nine_slices, [&](const std::string& stated) {
    return stated == name || glob_matches(stated, name);
  });
}

// The settings that `make_sprite` reads.
PackSettings sprite_settings(const PackRecipe& recipe, const PackInput& input,
                             std::string_view frame) {
  const PackSettings& atlas = recipe.settings;
  std::optional<TrimMode> trim_mode = input.settings.trim_mode;
  if (trim_mode && gets_nine_slice(recipe, frame)) trim_mode.reset();
  return {.max_size = atlas.max_size,
          .rotate = atlas.rotate,
          .layout = atlas.layout,
          .alpha = atlas.alpha,
          .scale = atlas.scale,
          .filter = atlas.filter,
          .source = {.trim = input.settings.trim,
                     .trim_threshold = input.settings.trim_threshold,
                     .trim_mode = trim_mode,
                     .trim_margin = input.settings.trim_margin}};
}

Result<std::vector<SourceSprite>> cut_sheet(const Image& sheet, const SourceFile& source,
                                            const PackRecipe& recipe, const SheetGrid& grid,
                                            LogSink& log) {
  const PackInput& input = recipe.inputs[source.input];
  const std::string file = to_utf8(source.path);
  ASSET_TRY(const std::vector<Rect> cells, sheet_cells(sheet, grid, file, log));
  const std::size_t count = input.cell_names ? input.cell_names->size() : cells.size();
  if (count > cells.size()) return too_many_names(input, file, cells.size(), "cell");
  std::vector<SourceSprite> sprites;
  for (std::uint32_t cell = 0; cell < count; ++cell) {
    if (input.cell_names && (*input.cell_names)[cell].empty()) continue;
    const std::string name = input.cell_names ? input.settings.prefix + (*input.cell_names)[cell]
                                              : concat(source.stem, source.extension, '/', cell);
    ASSET_TRY(SourceSprite sprite,
              make_sprite({.name = name, .size = cells[cell].size()}, crop(sheet, cells[cell]),
                          sprite_settings(recipe, input, name)));
    sprite.cell = cell;
    sprite.sequence_name = input.cell_names ? sprite.frame.name : concat(source.stem, '/', cell);
    sprites.push_back(std::move(sprite));
  }
  // Empty cells that only fill up the last row are frames, but would make the clip flicker.
  const bool count_is_stated = grid.frames != 0 || input.cell_names;
  for (auto last = sprites.rbegin(); !count_is_stated && last != sprites.rend() && last->blank;
       ++last) {
    last->sequence_name.clear();
  }
  return sprites;
}

sprite_import::ImportOptions import_options(const PackInput& input, const PackSettings& atlas,
                                            const Job& job) {
  const SourceSettings& settings = input.settings;
  return {.layers = settings.layers,
          .excluded_layers = settings.excluded_layers,
          .split_layers = settings.split_layers,
          .split_slices = settings.split_slices,
          .keep_extension = settings.keep_extension,
          .verify_checksums = !job.force,
          .scale = atlas.scale,
          .font_size_px = settings.font_size_px,
          .characters = settings.characters,
          .character_files = input.character_files};
}

class FileLoader {
 public:
  FileLoader(const SourceFile& source, const PackRecipe& recipe, LogSink& log)
      : source_(source), recipe_(recipe), input_(recipe.inputs[source.input]), log_(log) {}

  Result<void> take(ImportedFrame imported) {
    const SourceSettings& settings = input_.settings;
    const auto number = static_cast<std::uint32_t>(positions_.size());
    positions_.emplace_back();
    if (settings.color_key && !imported.is_glyph) {
      visible_before_key_ = visible_before_key_ || has_visible_pixel(imported.pixels);
      const Rgba corner = imported.frame.offset == Point{} ? imported.pixels.at(0, 0) : Rgba{};
      apply_color_key(imported.pixels.pixels(), settings.color_key->color.value_or(corner));
    }
    visible_ = visible_ || imported.is_glyph || has_visible_pixel(imported.pixels);
    has_hidden_color_ = has_hidden_color_ || (!visible_ && has_color(imported.pixels));
    const bool is_whole_file = imported.frame.name.empty();
    if (is_whole_file && settings.grid_is_wrong) return Error(codes::already_reported);
    if (is_whole_file && settings.grid) {
      const Image sheet =
          on_canvas(std::move(imported.pixels), imported.frame.offset, imported.frame.size);
      ASSET_TRY(sheet_cells_, cut_sheet(sheet, source_, recipe_, *settings.grid, log_));
      return {};
    }
    if (is_whole_file && settings.skip_blank && !source_.is_nine_patch &&
        alpha_bounds(imported.pixels, settings.trim_threshold).empty()) {
      visible_ = true;  // It is left out on purpose.
      return {};
    }
    has_glyphs_ = has_glyphs_ || imported.is_glyph;
    const auto& names = input_.cell_names;
    if (names && (number >= names->size() || (*names)[number].empty())) return {};
    ASSET_TRY(SourceSprite sprite, make_named_sprite(std::move(imported), number));
    held_pixels_ += sprite.pixels.size().area();
    if (held_pixels_ > limits::image_pixels) {
      return Error(codes::over_limit, {},
                   concat("the trimmed frames exceed the limit of ", limits::image_pixels,
                          " pixels in one file"));
    }
    positions_.back() = static_cast<std::uint32_t>(file_.sprites.size());
    file_.sprites.push_back(std::move(sprite));
    return {};
  }

  Result<LoadedArt> finish(sprite_import::ImportedArt art) {
    const std::string file = to_utf8(source_.path);
    const bool loses_color = has_hidden_color_ && recipe_.settings.alpha != AlphaMode::keep;
    if (!visible_ && (visible_before_key_ || loses_color))
      log_.write(invisible_image_warning(file, visible_before_key_));
    if (sheet_cells_) {
      if (!art.clips.empty() || !file_.sprites.empty()) {
        log_.warning(codes::import_left_out, {file},
                     "the file is cut by a grid, so its own clips and parts are left out");
      }
      return LoadedArt{*std::move(sheet_cells_)};
    }
    if (input_.cell_names && input_.cell_names->size() > positions_.size())
      return too_many_names(input_, file, positions_.size(), "frame");
    if (input_.cell_names && positions_.size() == 1 && !file_.sprites.empty() &&
        !file_.sprites.front().cell) {
      return Error(codes::json_missing_key, (*input_.entry)["names"].place(),
                   "names are for the cells of a sheet, or a file of several frames",
                   "add a grid, or use name");
    }
    if (input_.settings.grid && !has_glyphs_) {
      log_.warning(codes::settings_conflict, {file},
                   "this file has frames of its own, so the grid does not cut it",
                   "give the grid only to the sheets, in a recipe");
    }
    file_.clips = std::move(art.clips);
    file_.fonts = std::move(art.fonts);
    renumber_frames(file_, positions_);
    for (Font& font : file_.fonts) font.name = full_name(font.name, source_.extension);
    for (Clip& clip : file_.clips) adopt(clip);
    return std::move(file_);
  }

 private:
  [[nodiscard]] std::string full_name(std::string_view own, std::string_view extension = {}) const {
    if (own.empty()) return concat(source_.stem, extension);
    if (input_.name == no_file_name) return concat(input_.settings.prefix, own);
    return concat(source_.stem, extension, '/', own);
  }

  Result<SourceSprite> make_named_sprite(ImportedFrame imported, std::uint32_t number) const {
    const std::string own = imported.frame.name;
    const std::string name = input_.cell_names
                                 ? input_.settings.prefix + (*input_.cell_names)[number]
                                 : full_name(own, source_.extension);
    // Outlines are drawn at the final size, and not resampled.
    PackSettings settings = sprite_settings(recipe_, input_, name);
    if (imported.is_glyph) settings.scale = 1;
    if (imported.is_glyph) settings.source.trim_mode.reset();
    ASSET_TRY(SourceSprite sprite,
              make_sprite(std::move(imported.frame), std::move(imported.pixels), settings));
    sprite.duration_us = imported.duration_us;
    sprite.libgdx = imported.libgdx;
    if (!own.empty()) sprite.cell = number;
    sprite.frame.name = name;
    sprite.sequence_name =
        input_.cell_names ? name : full_name(sprite_import::without_image_extension(own));
    if (imported.is_glyph) sprite.sequence_name.clear();
    sprite.may_join_by_name =
        imported.may_join_by_name || (input_.cell_names && !imported.is_glyph);
    return sprite;
  }

  void adopt(Clip& clip) {
    clip.name = full_name(clip.name);
    for (ClipTrack& track : clip.tracks) {
      for (ClipFrame& entry : track.frames) {
        if (entry.duration_us == 0) entry.duration_us = frame_duration_us(input_.settings.fps);
        if (!input_.cell_names)
          file_.sprites[static_cast<std::size_t>(entry.frame)].may_join_by_name = false;
      }
    }
  }

  const SourceFile& source_;
  const PackRecipe& recipe_;
  const PackInput& input_;
  LogSink& log_;
  LoadedArt file_;
  std::optional<std::vector<SourceSprite>> sheet_cells_;
  std::vector<std::optional<std::uint32_t>>
      positions_;  ///< In `file_.sprites`, per imported frame.
  std::int64_t held_pixels_ = 0;
  bool has_glyphs_ = false;
  // Each is true if it holds for any frame so far.
  bool visible_ = false;
  bool visible_before_key_ = false;
  bool has_hidden_color_ = false;
};

}  // namespace

Result<LoadedArt> load_file(const SourceFile& source, const PackRecipe& recipe, Job& job,
                            LogSink& log) {
  ASSET_TRY(const Bytes bytes, job.inputs.read(source.path));
  auto options = import_options(recipe.inputs[source.input], recipe.settings, job);
  options.is_nine_patch = source.is_nine_patch;
  options.companion = source.companion;
  FileLoader loader(source, recipe, log);
  ASSET_TRY(auto art, sprite_import::import_file(
                          {bytes, source.path, job.inputs, options},
                          [&](ImportedFrame frame) { return loader.take(std::move(frame)); }, log));
  return loader.finish(std::move(art));
}

void renumber_frames(LoadedArt& art, std::span<const std::optional<std::uint32_t>> ids) {
  bool complete = true;
  const auto renumber = [&](FrameId& id) {
    const std::optional<std::uint32_t> found = ids[static_cast<std::size_t>(id)];
    complete = complete && found;
    id = FrameId{found.value_or(0)};
  };
  for (Clip& clip : std::exchange(art.clips, {})) {
    for (ClipTrack& track : clip.tracks) {
      for (ClipFrame& entry : track.frames) renumber(entry.frame);
    }
    if (std::exchange(complete, true)) art.clips.push_back(std::move(clip));
  }
  for (Font& font : std::exchange(art.fonts, {})) {
    for (Glyph& glyph : font.glyphs) {
      if (glyph.frame) renumber(*glyph.frame);
    }
    if (std::exchange(complete, true)) art.fonts.push_back(std::move(font));
  }
}

}  // namespace asset
