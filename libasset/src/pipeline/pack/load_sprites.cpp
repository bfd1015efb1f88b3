#include "pipeline/pack/load_sprites.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/core/limits.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/font/font_file.hpp"
#include "pipeline/import/codes.hpp"
#include "pipeline/import/image_file.hpp"
#include "pipeline/job/codes.hpp"
#include "pipeline/pack/codes.hpp"
#include "pipeline/pack/list_sources.hpp"
#include "pipeline/pack/load_font.hpp"
#include "pipeline/pack/make_sprite.hpp"
#include "pipeline/pixels/alpha.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

Result<std::vector<SourceSprite>> cut_sheet(const Image& sheet, const SourceFile& source,
                                            const PackRecipe& recipe, const SheetGrid& grid,
                                            LogSink& log) {
  const PackInput& input = recipe.inputs[source.input];
  const std::string file = to_utf8(source.path);
  ASSET_TRY(const std::vector<Rect> cells, sheet_cells(sheet, grid, file, log));
  const std::size_t count = input.cell_names ? input.cell_names->size() : cells.size();
  if (count > cells.size()) {
    return Error(codes::layout_does_not_fit,
                 input.entry ? (*input.entry)["names"].place() : Place{},
                 concat("there are ", count, " names, but ", file, " has ",
                        count_of(std::ssize(cells), "cell")));
  }
  std::vector<SourceSprite> sprites;
  for (std::uint32_t cell = 0; cell < count; ++cell) {
    if (input.cell_names && (*input.cell_names)[cell].empty()) continue;
    ASSET_TRY(SourceSprite sprite, make_sprite(crop(sheet, cells[cell]), recipe.settings));
    sprite.cell = cell;
    sprite.frame.name = input.cell_names ? input.settings.prefix + (*input.cell_names)[cell]
                                         : concat(source.stem, source.extension, '/', cell);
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

Result<std::vector<SourceSprite>> load_file(const SourceFile& source, const PackRecipe& recipe,
                                            Job& job, std::optional<Font>& font, LogSink& log) {
  const SourceSettings& settings = recipe.inputs[source.input].settings;
  ASSET_TRY(const Bytes bytes, job.inputs.read(source.path));
  if (is_font_file(bytes)) {
    ASSET_TRY(LoadedFont loaded, load_font(bytes, source, recipe, job, log));
    font = std::move(loaded.font);
    return std::move(loaded.sprites);
  }
  ASSET_TRY(Image image, decode_image(bytes));
  if (is_animated_image(bytes)) {
    log.warning(codes::frames_ignored, {to_utf8(source.path)},
                "this is an animation, and only its first frame is packed");
  }
  if (settings.color_key)
    apply_color_key(image.pixels(), settings.color_key->color.value_or(image.at(0, 0)));
  if (settings.grid_is_wrong) return Error(codes::already_reported);
  if (settings.grid) return cut_sheet(image, source, recipe, *settings.grid, log);
  std::vector<SourceSprite> sprites(1);
  ASSET_TRY(sprites[0], make_sprite(std::move(image), recipe.settings));
  sprites[0].frame.name = source.stem + source.extension;
  sprites[0].sequence_name = source.stem;
  return sprites;
}

void note_failure(const SourceFile& source, const PackInput& input, const Error& error,
                  SpriteSet& set, LogSink& log) {
  const std::string file = to_utf8(source.path);
  if (input.entry && input.path == source.path && error.code() == codes::file_missing) {
    input.entry->report(codes::file_missing, "there is no file or folder " + file,
                        file.find('*') != std::string::npos
                            ? "a path is not a glob: name the folder, and use exclude"
                            : "check the path, which starts at the recipe's folder");
  } else {
    error.in_file(file).write_to(log);
  }
  set.failed_inputs.insert(source.input);
  set.failed_names.insert(source.stem + source.extension);
  if (!input.cell_names) return;
  for (const std::string& name : *input.cell_names)
    set.failed_names.insert(input.settings.prefix + name);
}

std::string describe_origin(const SourceSprite& sprite) {
  return sprite.cell ? concat("cell ", *sprite.cell, " of ", sprite.file) : sprite.file;
}

void drop_duplicate_names(std::vector<SourceSprite>& sorted, LogSink& log) {
  const auto same_name = [&](const SourceSprite& kept, const SourceSprite& next) {
    if (kept.frame.name != next.frame.name) return false;
    log.error(codes::duplicate_name, {next.file},
              concat(describe_origin(kept), " and ", describe_origin(next), " are both named ",
                     in_quotes(next.frame.name)));
    return true;
  };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), same_name), sorted.end());
}

}  // namespace

SpriteSet load_sprites(const PackRecipe& recipe, Job& job) {
  const std::vector<SourceFile> sources = list_sources(recipe, job);
  struct Loaded {
    Result<std::vector<SourceSprite>> sprites = std::vector<SourceSprite>();
    std::optional<Font> font;
    DiagnosticList warnings;
  };
  std::vector<Loaded> loaded(sources.size());
  job.run_stage("reading", sources.size(), [&](std::size_t i) {
    loaded[i].sprites = load_file(sources[i], recipe, job, loaded[i].font, loaded[i].warnings);
  });

  SpriteSet set{.incomplete = recipe.incomplete};
  set.sprites.reserve(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (const Diagnostic& warning : loaded[i].warnings.items()) job.log.write(warning);
    if (!loaded[i].sprites) {
      note_failure(sources[i], recipe.inputs[sources[i].input], loaded[i].sprites.error(), set,
                   job.log);
      continue;
    }
    if (loaded[i].font) set.fonts.push_back(*std::move(loaded[i].font));
    for (SourceSprite& sprite : *loaded[i].sprites) {
      sprite.file = to_utf8(sources[i].path);
      sprite.input = sources[i].input;
      set.sprites.push_back(std::move(sprite));
    }
  }
  sort_by_name(set.sprites);
  drop_duplicate_names(set.sprites, job.log);
  find_glyph_frames(set);
  if (std::ssize(set.sprites) > limits::frames) {
    job.log.error(codes::over_limit, {},
                  concat(set.sprites.size(), " frames exceed the limit of ", limits::frames));
  } else if (set.sprites.empty() && job.log.verdict()) {
    std::string first = recipe.files.empty() ? "" : recipe.files.front().document->file;
    if (!recipe.inputs.empty()) first = to_utf8(recipe.inputs.front().path);
    job.log.error(codes::no_sprites, {first}, "the inputs hold no images");
  }
  return set;
}

}  // namespace asset
