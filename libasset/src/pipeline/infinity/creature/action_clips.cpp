#include "pipeline/infinity/creature/action_clips.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/creature/codes.hpp"
#include "pipeline/infinity/mos_bam/atlas_cycles.hpp"

namespace asset {
namespace {

using ClipsByAction = std::map<std::string_view, const Clip*>;

std::string without_case_and_separators(std::string_view name) {
  std::string plain = lower_ascii(name);
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return plain;
}

/// A name also matches the last part of a clip's name, so `attack1` finds `wolf/Attack_1`. Returns
/// null if no clip matches.
Result<const Clip*> find_clip(std::span<const Clip> clips, std::span<const std::string_view> names,
                              std::string_view action) {
  std::vector<const Clip*> found;
  for (const Clip& clip : clips) {
    const std::string last_part =
        without_case_and_separators(clip.name.substr(clip.name.rfind('/') + 1));
    if (names.size() == 1 && clip.name == names[0]) return &clip;
    if (std::any_of(names.begin(), names.end(), [&](std::string_view name) {
          return without_case_and_separators(name) == last_part;
        }))
      found.push_back(&clip);
  }
  if (found.size() <= 1) return found.empty() ? nullptr : found[0];
  return Error(codes::action_ambiguous, {},
               concat("both ", in_quotes(found[0]->name), " and ", in_quotes(found[1]->name),
                      " could be the clip for ", action));
}

Result<ClipsByAction> find_own_clips(std::span<const Clip> clips, const ClipChoices& choices) {
  ClipsByAction own;
  for (const CreatureAction& action : creature_actions()) {
    const auto choice = choices.find(action.name);
    const std::string_view name = choice != choices.end() ? choice->second : action.name;
    ASSET_TRY(const Clip* clip, find_clip(clips, {&name, 1}, action.name));
    if (clip == nullptr && choice != choices.end()) {
      std::vector<std::string_view> known;
      for (const Clip& each : clips) known.emplace_back(each.name);
      return Error(codes::action_missing, {},
                   concat("there is no clip ", in_quotes(name), " for ", action.name),
                   suggest(name, known));
    }
    if (clip == nullptr) {
      ASSET_TRY(clip, find_clip(clips, split(action.aliases, ' '), action.name));
    }
    if (clip != nullptr) own[action.name] = clip;
  }
  return own;
}

/// Returns one frame of each track: the first or the last that is played.
Clip still_of(const Clip& clip, bool last) {
  Clip still = clip;
  for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
    const std::vector<ClipFrame> frames = as_played(clip, track);
    still.tracks[track].frames = {last ? frames.back() : frames.front()};
  }
  return still;
}

}  // namespace

Result<std::map<std::string_view, Clip>> clips_for_actions(std::span<const Clip> clips,
                                                           const CreatureType& type,
                                                           const ClipChoices& choices,
                                                           LogSink& log) {
  ASSET_TRY(const ClipsByAction own, find_own_clips(clips, choices));
  std::set<std::string_view> needed;
  for (const CreatureFile& file : type.files) {
    for (const std::string_view action : split(file.actions, ' ')) needed.insert(action);
  }
  std::map<std::string_view, Clip> result;
  std::vector<std::string> missing;
  for (const CreatureAction& action : creature_actions()) {
    if (const auto clip = own.find(action.name); clip != own.end())
      result[action.name] = *clip->second;
  }
  for (const CreatureAction& action : creature_actions()) {
    if (own.contains(action.name)) continue;
    const std::vector<std::string_view> others = split(action.stand_ins, ' ');
    const auto other = std::find_if(others.begin(), others.end(),
                                    [&](std::string_view name) { return result.contains(name); });
    if (other == others.end())
      return Error(codes::action_missing, {}, "there is no clip for stand, ready or walk");
    // A creature that has only a walk must not walk on the spot.
    const Clip& clip = result[*other];
    result[action.name] = *other == "walk" ? still_of(clip, false) : clip;
    if (needed.contains(action.name))
      missing.push_back(concat(action.name, " from ", in_quotes(clip.name)));
  }
  const std::string& dying = result["die"].name;
  if (Clip& dead = result["dead"]; dead.name == dying) dead = still_of(dead, true);
  if (Clip& rising = result["get_up"]; rising.name == dying || rising.name == result["sleep"].name)
    rising.reverse = !rising.reverse;
  std::erase_if(result, [&](const auto& entry) { return !needed.contains(entry.first); });

  std::vector<std::string> unused;
  for (const Clip& clip : clips) {
    if (std::none_of(result.begin(), result.end(),
                     [&](const auto& entry) { return entry.second.name == clip.name; }))
      unused.push_back(in_quotes(clip.name));
  }
  if (!missing.empty()) {
    log.warning(codes::action_missing, {},
                fmt::format("these actions have no clip, and are made from another: {}",
                            fmt::join(missing, ", ")));
  }
  if (!unused.empty()) {
    log.warning(
        codes::clip_without_action, {},
        fmt::format("the type {} has no action for {}", type.name, fmt::join(unused, ", ")));
  }
  return result;
}

}  // namespace asset
