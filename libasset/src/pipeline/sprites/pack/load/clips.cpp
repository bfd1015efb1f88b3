#include "pipeline/sprites/pack/load/clips.hpp"
#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/sprites/pack/load/clip_globs.hpp"
#include "pipeline/sprites/pack/load/find_clips.hpp"
#include "pipeline/sprites/pack/load/stated_clip.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

class ClipGatherer {
 public:
  ClipGatherer(const PackRecipe& recipe, const SpriteSet& set, LogSink& log)
      : recipe_(recipe),
        set_(set),
        log_(log),
        found_(find_clips(recipe, set)),
        clips_(found_.clips) {
    // Only a recipe's entries refer to frames by number, and sorting the frames is slow.
    if (std::ranges::any_of(recipe.inputs,
                            [](const PackInput& input) { return input.entry.has_value(); }))
      input_frames_ = set.by_input(recipe.inputs.size());
    for (const Clip& clip : set.clips) {
      clips_[clip.name] = clip;
      found_.size_series.erase(clip.name);
      importing_inputs_.insert(set_.first_sprite(clip).input);
    }
  }

  std::vector<Clip> gather() {
    // An entry that changes a clip with directions must wait until they are joined.
    std::vector<StatedClip> before_join;
    std::vector<StatedClip> after_join;
    for (StatedClip& stated : stated_clips()) {
      const bool can_apply = stated.has_own_frames() || clips_.contains(stated.source);
      (can_apply ? before_join : after_join).push_back(std::move(stated));
    }
    apply_all(before_join);
    drop_default_sheet_clips();
    join_guessed_directions();
    apply_all(after_join);
    apply_clip_globs(std::move(globs_), own_entries_, recipe_, set_, clips_);
    for (const PackRecipe::File& file : recipe_.files) check_required(file.root["require"]);
    drop_size_series();
    report_doubts();
    std::vector<Clip> sorted;
    for (auto& [name, clip] : clips_) sorted.push_back(std::move(clip));
    return sorted;
  }

 private:
  // In an input, a clip may be named without the name of its file.
  std::optional<std::string> clip_of_input(std::size_t input, std::string_view own,
                                           const ClipsByName& joined) const {
    std::vector<std::string> names{to_nfc(concat(recipe_.inputs[input].settings.prefix, own))};
    if (const auto file = set_.file_names.find(input); file != set_.file_names.end())
      names.push_back(concat(file->second, '/', to_nfc(own)));
    for (const std::string& name : names) {
      if (comes_from(input, name, clips_) || comes_from(input, name, joined)) return name;
    }
    return std::nullopt;
  }

  // Returns the entry's `frames` if that is a single name and no frame has it.
  std::optional<std::string> clip_named_in(JsonValue entry, std::string_view prefix) const {
    if (entry["frames"].kind() != JsonKind::string) return std::nullopt;
    std::string name = to_nfc(*entry["frames"].string());
    const bool are_numbers = name.find_first_not_of("0123456789-") == std::string::npos;
    if (are_numbers || set_.find(concat(prefix, name))) return std::nullopt;
    return name;
  }

  StatedClip stated_in_input(std::size_t index, JsonValue entry, const ClipsByName& joined) const {
    const SourceSettings& settings = recipe_.inputs[index].settings;
    StatedClip stated{to_nfc(concat(settings.prefix, entry.key())), entry, settings.fps,
                      &input_frames_[index], set_.failed_inputs.contains(index)};
    const auto other = clip_named_in(entry, settings.prefix);
    const auto file = set_.file_names.find(index);
    if (const auto source =
            clip_of_input(index, other.value_or(std::string(entry.key())), joined)) {
      stated.source = *source;
      stated.frames_name_source = other.has_value();
    } else if (file == set_.file_names.end() || !importing_inputs_.contains(index)) {
      stated.takes_whole_input = true;
    } else if (comes_from(index, file->second, clips_)) {
      stated.source = file->second;
    } else if (recipe_.inputs[index].name != no_file_name) {
      // A misspelt tag, which is reported with the nearest name.
      stated.source = concat(file->second, '/', to_nfc(entry.key()));
    }
    return stated;
  }

  bool comes_from(std::size_t input, const std::string& name, const ClipsByName& clips) const {
    const auto found = clips.find(name);
    return found != clips.end() && set_.first_sprite(found->second).input == input;
  }

  // The clips that the input states, and those of a folder.
  std::vector<std::string_view> names_for_globs(std::size_t input, JsonValue::Children entries,
                                                const ClipsByName& found) const {
    std::vector<std::string_view> names;
    for (const JsonValue entry : entries) {
      if (!may_be_clip_glob(entry)) names.push_back(entry.key());
    }
    if (set_.file_names.contains(input)) return names;
    for (const auto& [name, clip] : found) {
      if (set_.first_sprite(clip).input == input)
        std::ranges::copy(names_in_input(name, input, recipe_, set_), std::back_inserter(names));
    }
    return names;
  }

  // An input's entry without frames may also name a new clip, such as "hit[2]".
  bool takes_as_glob(const StatedClip& stated, const GlobIndex& names) const {
    const std::string_view key = stated.entry.key();
    if (!stated.takes_whole_input && !clips_.contains(stated.source)) return true;
    if (!names.matches(to_nfc(key)).empty()) return true;
    if (key.find('*') != std::string_view::npos && !stated.input_failed) {
      log_.warning(codes::unknown_clip, stated.entry.place(),
                   concat("no clip of this input matches ", in_quotes(key),
                          ", so it is taken as the name of a new clip"),
                   "correct the glob, or give the clip its frames");
    }
    return false;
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
      std::optional<GlobIndex> names;
      const JsonValue::Children entries = (*input.entry)["clips"].members();
      for (const JsonValue entry : entries) {
        StatedClip stated = stated_in_input(i, entry, joined);
        if (may_be_clip_glob(entry) && !clip_of_input(i, entry.key(), joined)) {
          if (!names) names.emplace(names_for_globs(i, entries, joined));
          if (takes_as_glob(stated, *names)) {
            globs_.push_back({entry, i});
            continue;
          }
        }
        add(std::move(stated));
      }
    }
    for (const PackRecipe::File& file : recipe_.files) {
      for (const JsonValue entry : file.root["clips"].members()) {
        const std::string name = to_nfc(entry.key());
        if (may_be_clip_glob(entry) && !clips_.contains(name) && !joined.contains(name)) {
          globs_.push_back({entry, std::nullopt});
          continue;
        }
        StatedClip stated{name, entry, file.defaults.fps, nullptr, false};
        const auto other = clip_named_in(entry, "");
        stated.frames_name_source = other && (clips_.contains(*other) || joined.contains(*other));
        if (stated.frames_name_source) stated.source = *other;
        add(std::move(stated));
      }
    }
    return all;
  }

  // Reads all before storing any, so that two clips may share a source or swap names.
  void apply_all(std::span<const StatedClip> all) {
    std::vector<Clip> read;
    for (const StatedClip& stated : all) {
      if (auto clip = read_over_source(stated)) read.push_back(*std::move(clip));
    }
    for (const StatedClip& stated : all) {
      if (!stated.has_own_frames() && stated.source != stated.name) clips_.erase(stated.source);
    }
    for (Clip& clip : read) clips_[clip.name] = std::move(clip);
  }

  std::optional<Clip> read_over_source(const StatedClip& stated) {
    const auto found = clips_.find(stated.source);
    if (found == clips_.end() && !stated.has_own_frames() && !set_.incomplete &&
        set_.failed_names.empty()) {
      stated.entry.report(codes::unknown_clip,
                          concat("this has no frames, and no clip ", in_quotes(stated.source),
                                 " was found by name"),
                          suggest_clip(stated.source));
    }
    OwnEntry& own = own_entries_.emplace(stated.name, OwnEntry{stated.entry}).first->second;
    return read_stated_clip(stated, found != clips_.end() ? &found->second : nullptr, set_, own);
  }

  // A sheet with stated clips does not also get the default clip of all its cells.
  void drop_default_sheet_clips() {
    std::erase_if(clips_, [&](const auto& named) {
      if (stated_at_.contains(named.first)) return false;
      const SourceSprite& first = set_.first_sprite(named.second);
      const PackInput& input = recipe_.inputs[first.input];
      // Named cells form clips by their names, and a folder's other sheets keep theirs.
      return input.entry && (*input.entry)["clips"] && first.cell && input.settings.grid &&
             !input.cell_names && !importing_inputs_.contains(first.input) &&
             first.file == to_utf8(input.path);
    });
  }

  // TexturePacker's clips keep their own names.
  void join_guessed_directions() {
    ClipsByName apart;
    for (const auto& [name, clip] : found_.clips) {
      if (recipe_.inputs[set_.first_sprite(clip).input].settings.all_clips)
        apart.insert(clips_.extract(name));
    }
    join_directions(clips_);
    clips_.merge(apart);
  }

  // This comes last, so that a recipe can still make a clip of such a series by naming it.
  void drop_size_series() {
    ClipsByName series;
    for (const std::string& name : found_.size_series) series.emplace(name, found_.clips.at(name));
    const auto drop = [&] {
      for (const auto& [name, guessed] : series) {
        const auto clip = clips_.find(name);
        if (clip != clips_.end() && !stated_at_.contains(name) && !required_clips_.contains(name) &&
            &set_.first_sprite(clip->second) == &set_.first_sprite(guessed))
          clips_.erase(clip);
      }
    };
    drop();
    join_directions(series);
    drop();
  }

  // A recipe that lists a clip's frames has settled the doubt.
  void report_doubts() const {
    for (const auto& [name, doubt] : found_.doubts) {
      const auto own = own_entries_.find(name);
      if (own == own_entries_.end() ||
          !(own->second.entry["frames"] || own->second.entry["directions"]))
        log_.write(doubt);
    }
  }

  std::string suggest_clip(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const auto& named : clips_) names.push_back(named.first);
    return suggest(name, names);
  }

  void check_required(JsonValue required) {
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
      const auto text = item.string();
      const auto name = text ? std::optional(to_nfc(*text)) : std::nullopt;
      if (name) required_clips_.insert(*name);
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
  LogSink& log_;
  std::vector<std::vector<std::uint32_t>> input_frames_;
  FoundClips found_;
  ClipsByName clips_;
  std::set<std::string> required_clips_;
  std::set<std::size_t> importing_inputs_;  ///< The inputs whose files contain clips.
  std::map<std::string, Place, std::less<>> stated_at_;
  OwnEntries own_entries_;
  std::vector<ClipGlob> globs_;
};

}  // namespace

std::vector<Clip> gather_clips(const PackRecipe& recipe, const SpriteSet& set, LogSink& log) {
  return ClipGatherer(recipe, set, log).gather();
}

}  // namespace asset
