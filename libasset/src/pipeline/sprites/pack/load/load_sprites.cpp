#include "pipeline/sprites/pack/load/load_sprites.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/load/find_clips.hpp"
#include "pipeline/sprites/pack/load/load_file.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

void note_failure(const SourceFile& source, const PackInput& input, const Error& error,
                  SpriteSet& set, LogSink& log) {
  const std::string file = to_utf8(source.path);
  if (input.entry && input.path == source.path && error.code() == codes::file_missing) {
    std::string remedy = "check the path, which starts at the recipe's folder";
    if (file.find('*') != std::string::npos)
      remedy = "a path is not a glob: name the folder, and use exclude";
    // Not used instead, because frame names follow the recipe's spelling of the file.
    if (const auto twin = find_in_any_case(source.path))
      remedy = "letter case matters on this system, which has " + to_utf8(*twin);
    input.entry->report(codes::file_missing, "there is no file or folder " + file, remedy);
  } else {
    error.in_file(file).write_to(log);
  }
  set.failed_inputs.insert(source.input);
  set.failed_names.insert({to_nfc(source.stem), to_nfc(source.stem + source.extension)});
  if (input.name == no_file_name) set.incomplete = true;
  if (!input.cell_names) return;
  for (const std::string& name : *input.cell_names)
    set.failed_names.insert(to_nfc(input.settings.prefix + name));
}

void normalize_names(LoadedArt& file) {
  for (SourceSprite& sprite : file.sprites) {
    sprite.frame.name = to_nfc(sprite.frame.name);
    sprite.sequence_name = to_nfc(sprite.sequence_name);
  }
  for (Clip& clip : file.clips) clip.name = to_nfc(clip.name);
  for (Font& font : file.fonts) font.name = to_nfc(font.name);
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

// Clips and fonts use the file's own frame indices until all sprites are sorted.
struct PendingArt {
  const SourceFile* source;
  LoadedArt file;
  std::vector<std::string> frame_names{};
};

void add_clips_and_fonts(std::span<PendingArt> pending, SpriteSet& set, LogSink& log) {
  std::map<std::string, std::string> clip_files;
  std::map<std::string, std::string> font_files;
  for (auto& [source, file, frame_names] : pending) {
    const std::string path = to_utf8(source->path);
    const auto is_new = [&](std::string_view noun, const std::string& name, auto& files) {
      const auto [owner, is_first] = files.try_emplace(name, path);
      if (!is_first && owner->second != path) {
        log.error(
            codes::duplicate_name, {path},
            concat(owner->second, " and ", path, " both give the ", noun, ' ', in_quotes(name)));
      }
      return is_first;
    };
    std::vector<std::optional<std::uint32_t>> ids;
    for (const std::string& name : frame_names) {
      // A frame that lost its name to another file's has been reported.
      const auto id = set.find(name);
      ids.push_back(id && set.sprites[*id].file == path ? id : std::nullopt);
    }
    renumber_frames(file, ids);
    for (Clip& clip : file.clips) {
      if (is_new("clip", clip.name, clip_files)) set.clips.push_back(std::move(clip));
    }
    for (Font& font : file.fonts) {
      if (is_new("font", font.name, font_files)) set.fonts.push_back(std::move(font));
    }
  }
  sort_by_name(set.clips);
  sort_by_name(set.fonts);
}

void report_hidden_sequences(const PackRecipe& recipe, const SpriteSet& set, LogSink& log) {
  if (set.clips.empty()) return;
  for (const auto& [name, found] : find_clips(recipe, set).clips) {
    const auto imported = find_by_name(set.clips, name);
    if (!imported || set.first_sprite(set.clips[*imported]).file == set.first_sprite(found).file)
      continue;
    log.warning(
        codes::duplicate_name, {set.first_sprite(set.clips[*imported]).file},
        concat("its clip ", in_quotes(name), " takes the place of the one that starts with ",
               set.first_sprite(found).file),
        "rename or exclude one");
  }
}

}  // namespace

SpriteSet load_sprites(const PackRecipe& recipe, Job& job) {
  SpriteSet set{.incomplete = recipe.incomplete};
  std::vector<SourceFile> sources = list_sources(recipe, job);
  set.companion_files = take_companion_files(sources, recipe, job);
  struct Loaded {
    Result<LoadedArt> file = LoadedArt();
    DiagnosticList warnings;
  };
  std::vector<Loaded> loaded(sources.size());
  job.run_stage("reading", sources.size(), [&](std::size_t i) {
    loaded[i].file = load_file(sources[i], recipe, job, loaded[i].warnings);
    if (!loaded[i].file) return;
    for (SourceSprite& sprite : loaded[i].file->sprites) {
      sprite.file = to_utf8(sources[i].path);
      sprite.input = sources[i].input;
    }
    normalize_names(*loaded[i].file);
  });

  set.sprites.reserve(sources.size());
  std::vector<PendingArt> pending;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const SourceFile& source = sources[i];
    const PackInput& input = recipe.inputs[source.input];
    for (const Diagnostic& warning : loaded[i].warnings.items()) job.log.write(warning);
    if (!loaded[i].file) {
      note_failure(source, input, loaded[i].file.error(), set, job.log);
      continue;
    }
    std::vector<SourceSprite> sprites = std::move(loaded[i].file->sprites);
    if (!loaded[i].file->clips.empty() || !loaded[i].file->fonts.empty()) {
      pending.push_back({&source, *std::move(loaded[i].file)});
      for (const SourceSprite& sprite : sprites)
        pending.back().frame_names.push_back(sprite.frame.name);
    }
    if (input.path == source.path) set.file_names[source.input] = to_nfc(source.stem);
    std::ranges::move(sprites, std::back_inserter(set.sprites));
  }
  sort_by_name(set.sprites);
  drop_duplicate_names(set.sprites, job.log);
  std::vector<std::string_view> names;
  names.reserve(set.sprites.size());
  for (const SourceSprite& sprite : set.sprites) names.push_back(sprite.frame.name);
  set.name_index = GlobIndex(std::move(names));
  add_clips_and_fonts(pending, set, job.log);
  report_hidden_sequences(recipe, set, job.log);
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
