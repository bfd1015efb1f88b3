#include "pipeline/pack/clips.hpp"

#include "core/text.hpp"
#include "pipeline/pack/codes.hpp"
#include "pipeline/pack/find_clips.hpp"
#include "pipeline/pack/stated_clip.hpp"

namespace asset {
namespace {

class ClipGatherer {
 public:
  ClipGatherer(const PackRecipe& recipe, const SpriteSet& set)
      : recipe_(recipe),
        set_(set),
        input_frames_(set.by_input(recipe.inputs.size())),
        clips_(find_clips(recipe, set)) {}

  std::vector<Clip> gather() {
    // One that only refines a joined clip has to wait for the join.
    std::vector<StatedClip> after_join;
    for (const StatedClip& stated : stated_clips()) {
      if (stated.brings_frames() || clips_.contains(stated.name)) {
        apply(stated);
      } else {
        after_join.push_back(stated);
      }
    }
    drop_replaced_finds();
    join_directions(clips_);
    for (const StatedClip& stated : after_join) apply(stated);
    for (const PackRecipe::File& file : recipe_.files) check_required(file.root["require"]);
    std::vector<Clip> sorted;
    for (auto& [name, clip] : clips_) sorted.push_back(std::move(clip));
    return sorted;
  }

 private:
  const SourceSprite& first_sprite(const Clip& clip) const {
    return set_.sprites[static_cast<std::size_t>(clip.tracks.front().frames.front().frame)];
  }

  bool comes_from(std::size_t input, const std::string& name, const ClipsByName& clips) const {
    const auto found = clips.find(name);
    return found != clips.end() && first_sprite(found->second).input == input;
  }

  std::vector<StatedClip> stated_clips() {
    std::vector<StatedClip> all;
    const auto add = [&](StatedClip stated) {
      if (!stated.entry.expect_object()) return;
      const auto [earlier, is_first] = stated_at_.try_emplace(stated.name, stated.entry.place());
      if (is_first) return all.push_back(std::move(stated));
      stated.entry.report(codes::duplicate_name,
                          concat("the clip ", in_quotes(stated.name), " is also stated at ",
                                 to_string(earlier->second)),
                          "rename one");
    };
    ClipsByName joined = clips_;
    join_directions(joined);
    for (std::size_t i = 0; i < recipe_.inputs.size(); ++i) {
      const PackInput& input = recipe_.inputs[i];
      if (!input.entry) continue;
      for (const JsonValue entry : (*input.entry)["clips"].members()) {
        const std::string name = concat(input.settings.prefix, entry.key());
        const bool was_found = comes_from(i, name, clips_) || comes_from(i, name, joined);
        add({name, entry, input.settings.fps, &input_frames_[i], set_.failed_inputs.contains(i),
             !was_found});
      }
    }
    for (const PackRecipe::File& file : recipe_.files) {
      for (const JsonValue entry : file.root["clips"].members())
        add({std::string(entry.key()), entry, file.defaults.fps, nullptr, false});
    }
    return all;
  }

  void apply(const StatedClip& stated) {
    const auto found = clips_.find(stated.name);
    if (found == clips_.end() && !stated.brings_frames() && !set_.incomplete &&
        set_.failed_names.empty()) {
      stated.entry.report(
          codes::unknown_clip,
          concat("this has no frames, and no clip ", in_quotes(stated.name), " was found by name"),
          suggest_clip(stated.name));
    }
    if (auto clip =
            read_stated_clip(stated, found != clips_.end() ? &found->second : nullptr, set_))
      clips_[stated.name] = *std::move(clip);
  }

  // A sheet whose clips are stated does not also get one of all its cells.
  void drop_replaced_finds() {
    std::erase_if(clips_, [&](const auto& named) {
      if (stated_at_.contains(named.first)) return false;
      const SourceSprite& first = first_sprite(named.second);
      const PackInput& input = recipe_.inputs[first.input];
      // Named cells form clips by their names, and a folder's other sheets keep theirs.
      return input.entry && (*input.entry)["clips"] && first.cell && !input.cell_names &&
             first.file == to_utf8(input.path);
    });
  }

  std::string suggest_clip(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const auto& named : clips_) names.push_back(named.first);
    return suggest(name, names);
  }

  void check_required(JsonValue required) const {
    if (!required.expect_object()) return;
    required.refuse_unknown_keys({"frames", "clips"});
    for (const JsonValue item : required["frames"].items()) {
      const auto name = item.string();
      if (!name || set_.find(*name) || set_.may_be_lost(*name)) continue;
      item.report(codes::required_missing,
                  concat("the required frame ", in_quotes(*name), " is missing"),
                  set_.suggestion_for(*name));
    }
    for (const JsonValue item : required["clips"].items()) {
      const auto name = item.string();
      if (!name || clips_.contains(*name) || set_.may_be_lost(*name)) continue;
      // A stated clip that is not there has been reported, unless it became a direction of another.
      if (stated_at_.contains(*name) &&
          !clips_.contains(name->substr(0, name->find_last_of("_-/. "))))
        continue;
      item.report(codes::required_missing,
                  concat("the required clip ", in_quotes(*name), " is missing"),
                  suggest_clip(*name));
    }
  }

  const PackRecipe& recipe_;
  const SpriteSet& set_;
  std::vector<std::vector<std::uint32_t>> input_frames_;
  ClipsByName clips_;
  std::map<std::string, Place, std::less<>> stated_at_;
};

}  // namespace

std::vector<Clip> gather_clips(const PackRecipe& recipe, const SpriteSet& set) {
  return ClipGatherer(recipe, set).gather();
}

}  // namespace asset
