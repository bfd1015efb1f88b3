#include "pipeline/sprites/pack/load/clip_globs.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

/// The clips that the globs of one input, or of the top level, can match.
struct GlobScope {
  std::vector<std::string_view> names;
  std::vector<Clip*> clips;  ///< One per name. A clip's names are adjacent.
  GlobIndex index;
  std::map<std::string_view, Clip*> by_name;  ///< Only the names that look like globs.

  // As for frames, an exact name comes before a glob.
  [[nodiscard]] std::vector<Clip*> matches(std::string_view pattern) const {
    std::vector<Clip*> found;
    if (const auto exact = by_name.find(pattern); exact != by_name.end()) return {exact->second};
    for (const std::uint32_t at : index.matches(pattern)) {
      if (found.empty() || found.back() != clips[at]) found.push_back(clips[at]);
    }
    return found;
  }

  void add(std::string_view name, Clip& clip) {
    names.push_back(name);
    clips.push_back(&clip);
    if (is_glob(name)) by_name.emplace(name, &clip);
  }
};

}  // namespace

bool may_be_clip_glob(JsonValue entry) {
  return is_glob(entry.key()) && entry.kind() == JsonKind::object && !entry["frames"] &&
         !entry["directions"];
}

std::vector<std::string_view> names_in_input(std::string_view clip, std::size_t input,
                                             const PackRecipe& recipe, const SpriteSet& set) {
  const PackInput& source = recipe.inputs[input];
  std::vector<std::string> starts{source.settings.prefix};
  if (const auto file = set.file_names.find(input); file != set.file_names.end()) {
    starts.push_back(file->second + '/');
  } else if (source.name) {
    starts.push_back(concat(source.settings.prefix, *source.name, '/'));
  }
  std::vector<std::string_view> names;
  for (const std::string& stated : starts) {
    if (const std::string start = to_nfc(stated); clip.starts_with(start))
      names.push_back(clip.substr(start.size()));
  }
  return names;
}

void apply_clip_globs(std::vector<ClipGlob> globs, const OwnEntries& own_entries,
                      const PackRecipe& recipe, const SpriteSet& set, ClipsByName& clips) {
  if (globs.empty()) return;
  std::map<std::optional<std::size_t>, GlobScope> scopes;
  for (auto& [name, clip] : clips) {
    scopes[std::nullopt].add(name, clip);
    const std::size_t input = set.first_sprite(clip).input;
    for (const std::string_view own : names_in_input(name, input, recipe, set))
      scopes[input].add(own, clip);
  }
  for (auto& [input, scope] : scopes) scope.index = GlobIndex(scope.names);

  std::ranges::stable_sort(globs, {}, &ClipGlob::input);
  for (const auto& [entry, input] : globs) {
    const std::vector<Clip*> matches = scopes[input].matches(to_nfc(entry.key()));
    if (matches.empty() && !set.may_be_lost(entry.key())) {
      entry.report(codes::unknown_clip, "no clip matches " + in_quotes(entry.key()),
                   "correct the glob: * stays within a folder, and ** crosses folders");
    }
    apply_clip_glob(entry, matches, own_entries, set);
  }
}

}  // namespace asset
