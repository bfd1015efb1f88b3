#include "pipeline/sprites/pack/load/companions.hpp"

#include <algorithm>
#include <asset/sprite/atlas.hpp>
#include <map>
#include <set>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/pixels/normal_map.hpp"
#include "pipeline/sprites/pack/load/load_file.hpp"
#include "pipeline/sprites/pack/load/make_sprite.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::string path_without_extension(const SourceFile& source) {
  const fs::path stem = source.is_nine_patch ? source.path.stem().stem() : source.path.stem();
  return to_utf8(normal_path(source.path.parent_path() / stem));
}

CompanionFile companion_for(const SourceFile& sprite, std::string name, const fs::path& path,
                            bool is_nine_patch) {
  CompanionFile file{std::move(name), sprite, to_utf8(sprite.path)};
  file.source.path = path;
  file.source.is_nine_patch = is_nine_patch;
  return file;
}

// Faults of the manifest are reported when its sprites are loaded.
void add_companions_of_atlas(const SourceFile& source, std::vector<CompanionFile>& found) {
  const Result<Bytes> bytes = Disk().read(source.path);
  const Result<Atlas> atlas = bytes ? parse_atlas(*bytes) : bytes.error();
  if (!atlas || atlas->pages().empty()) return;
  for (const CompanionImage& image : atlas->pages().front().companions) {
    found.push_back(companion_for(source, image.name, source.path, false));
    found.back().source.companion = image.name;
  }
}

std::optional<fs::path> file_beside(const SourceFile& source, const std::string& suffix) {
  for (const std::string& extension : {to_utf8(source.path.extension()), std::string(".png")}) {
    fs::path path = path_from_utf8(concat(path_without_extension(source), suffix, extension));
    if (is_there(path)) return path;
  }
  return std::nullopt;
}

// A companion is cut and scaled as its sprite is, but none of its texels is changed or dropped.
PackRecipe recipe_for_companions(const PackRecipe& recipe) {
  PackRecipe as_data{recipe.settings, recipe.inputs};
  as_data.settings.alpha = AlphaMode::keep;
  as_data.settings.max_size = {INT32_MAX, INT32_MAX};
  for (PackInput& input : as_data.inputs) {
    input.settings.color_key.reset();
    input.settings.skip_blank = false;
  }
  return as_data;
}

// On the canvas. Black counts as nothing, since it is the usual background of such maps.
Rect lit_bounds(const SourceSprite& map) {
  Point low{INT32_MAX, INT32_MAX};
  Point high;
  for (std::int32_t y = 0; y < map.pixels.height(); ++y) {
    for (std::int32_t x = 0; x < map.pixels.width(); ++x) {
      const Rgba texel = map.pixels.at(x, y);
      if (texel.a == 0 || (texel.r | texel.g | texel.b) == 0) continue;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x + 1), y + 1};
    }
  }
  if (high == Point{}) return {};
  const Point offset = map.frame.offset;
  return {offset.x + low.x, offset.y + low.y, high.x - low.x, high.y - low.y};
}

Image cut_from_canvas(SourceSprite& sprite, const Rect& area) {
  return crop(on_canvas(std::move(sprite.pixels), sprite.frame.offset, sprite.frame.size), area);
}

// A glow may reach beyond the sprite, but normals there would light nothing.
void attach(SourceSprite& sprite, std::map<std::string, SourceSprite>& maps) {
  Rect kept = rect_at(sprite.frame.offset, sprite.pixels.size());
  for (const auto& [name, map] : maps) {
    const Rect lit = name == normal_map_name ? Rect{} : lit_bounds(map);
    if (lit.empty()) continue;
    const Point corner{std::min(kept.x, lit.x), std::min(kept.y, lit.y)};
    kept = rect_at(corner, {std::max(kept.right(), lit.right()) - corner.x,
                            std::max(kept.bottom(), lit.bottom()) - corner.y});
  }
  for (auto& [name, map] : maps) sprite.companions[name] = cut_from_canvas(map, kept);
  if (kept.size() == sprite.pixels.size()) return;
  sprite.pixels = cut_from_canvas(sprite, kept);
  sprite.frame.offset = kept.origin();
}

// Returns why the companion does not fit the sprite, or nothing.
std::string misfit(const SourceSprite& sprite, const SourceSprite* map) {
  if (map == nullptr)
    return concat("it has nothing for the frame ", in_quotes(sprite.frame.name), " of ",
                  sprite.file);
  if (map->source_size == sprite.source_size) return {};
  return concat("it is ", map->source_size, " px, but the frame ", in_quotes(sprite.frame.name),
                " of ", sprite.file, " is ", sprite.source_size, " px");
}

}  // namespace

std::vector<CompanionFile> take_companion_files(std::vector<SourceFile>& sources,
                                                const PackRecipe& recipe, Job& job) {
  std::vector<CompanionFile> found;
  for (const SourceFile& source : sources) {
    if (to_utf8(source.path).ends_with(manifest_suffix)) add_companions_of_atlas(source, found);
  }
  if (recipe.settings.companions.empty()) return found;

  // Sorted by path, so that a sprite comes before its companions, which then have none themselves.
  std::multimap<std::string, const SourceFile*> by_path;
  for (const SourceFile& source : sources) by_path.emplace(path_without_extension(source), &source);
  std::set<fs::path> taken;
  for (const auto& [path, source] : by_path) {
    if (taken.contains(source->path)) continue;
    const std::size_t before = found.size();
    for (const auto& [name, suffix] : recipe.settings.companions) {
      auto [match, end] = by_path.equal_range(path + suffix);
      const auto same_kind =
          std::find_if(match, end, [extension = source->path.extension()](auto& entry) {
            return entry.second->path.extension() == extension;
          });
      if (match != end) {
        const SourceFile& map = *(same_kind != end ? same_kind : match)->second;
        found.push_back(companion_for(*source, name, map.path, map.is_nine_patch));
        taken.insert(map.path);
      } else if (recipe.inputs[source->input].path == source->path) {
        if (const auto beside = file_beside(*source, suffix))
          found.push_back(companion_for(*source, name, *beside, false));
      }
    }
    for (const auto& [name, suffix] : recipe.settings.companions) {
      if (found.size() > before || !path.ends_with(suffix)) continue;
      job.log.warning(codes::companion_misfit, {to_utf8(source->path)},
                      concat("its name ends in ", suffix, ", but there is no sprite whose ", name,
                             " map it could be, so it is packed as a sprite"),
                      "rename or exclude it, or choose another suffix");
    }
  }
  for (const auto& [name, suffix] : recipe.settings.companions) {
    if (std::ranges::count(found, name, &CompanionFile::name) > 0) continue;
    job.log.warning(codes::companion_misfit, {},
                    concat("no sprite has a map named ", in_quotes(name), ": no file's name adds ",
                           suffix, " to a sprite's"),
                    concat("give the suffix, as in --companions ", name, "=_", name.front()));
  }
  std::erase_if(sources, [&](const SourceFile& source) { return taken.contains(source.path); });
  return found;
}

void attach_companions(const PackRecipe& recipe, SpriteSet& set, Job& job) {
  const std::vector<CompanionFile>& files = set.companion_files;
  if (files.empty() || !job.log.verdict()) return;
  const PackRecipe as_data = recipe_for_companions(recipe);
  std::vector<Result<LoadedArt>> loaded(files.size(), LoadedArt());
  std::vector<DiagnosticList> warnings(files.size());
  job.run_stage("reading companions", files.size(), [&](std::size_t i) {
    loaded[i] = load_file(files[i].source, as_data, job, warnings[i]);
  });

  std::map<std::pair<std::size_t, std::string_view>, std::vector<std::size_t>> sprites_of_file;
  for (std::size_t id = 0; id < set.sprites.size(); ++id)
    sprites_of_file[{set.sprites[id].input, set.sprites[id].file}].push_back(id);
  std::vector<std::map<std::string, SourceSprite>> maps(set.sprites.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string path = to_utf8(files[i].source.path);
    if (path != files[i].sprite_file) {
      for (const Diagnostic& warning : warnings[i].items()) job.log.write(warning);
    }
    if (!loaded[i]) {
      loaded[i].error().in_file(path).write_to(job.log);
      continue;
    }
    const SourceSettings& settings = recipe.inputs[files[i].source.input].settings;
    if (settings.trim && settings.trim_mode == TrimMode::crop) {
      job.log.error(codes::settings_conflict, {path},
                    "--trim-mode crop would cut a sprite and its companion differently");
      continue;
    }
    std::map<std::string, SourceSprite*> by_name;
    for (SourceSprite& map : loaded[i]->sprites) by_name.emplace(to_nfc(map.frame.name), &map);
    for (const std::size_t id : sprites_of_file[{files[i].source.input, files[i].sprite_file}]) {
      SourceSprite* map = by_name[set.sprites[id].frame.name];
      if (std::string cause = misfit(set.sprites[id], map); !cause.empty()) {
        job.log.error(codes::companion_misfit, {path}, std::move(cause));
        break;
      }
      maps[id][files[i].name] = std::move(*map);
    }
  }
  job.workers.for_each(maps.size(), [&](std::size_t id) { attach(set.sprites[id], maps[id]); });
}

}  // namespace asset
