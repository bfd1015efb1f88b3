#include "pipeline/sprites/pack/load/find_clips.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"

namespace asset {
namespace {

constexpr std::string_view separators = "_-/. ";

struct Numbered {
  std::string_view before;  ///< The text before the number, with the separator.
  std::string_view number;  ///< Without leading zeros.
  std::uint32_t id;
};

std::optional<Numbered> split_number(std::string_view name, std::uint32_t id) {
  const std::size_t start = name.find_last_not_of("0123456789") + 1;
  if (start == name.size()) return std::nullopt;
  return Numbered{name.substr(0, start),
                  name.substr(std::min(name.find_first_not_of('0', start), name.size() - 1)), id};
}

// Files named by a number alone share only their folder.
std::string shared_name(const Numbered& member, const SourceSprite& sprite) {
  const std::string_view stem =
      member.before.substr(0, member.before.find_last_not_of(separators) + 1);
  if (!stem.empty()) return std::string(stem);
  return to_nfc(to_utf8(whole_path(path_from_utf8(sprite.file)).parent_path().filename()));
}

// `walk_1` and `walk-1` cannot both be the first frame of `walk`.
bool mixes_sequences(std::span<const Numbered> sorted) {
  return std::adjacent_find(sorted.begin(), sorted.end(), [](const Numbered& a, const Numbered& b) {
           return a.number == b.number && a.before != b.before;
         }) != sorted.end();
}

// Animations start near 0 and count in small steps. Sizes are multiples of 8, or match the image.
bool looks_like_size(const Numbered& member, const SourceSprite& sprite) {
  const auto number = parse_number<std::int32_t>(member.number).value_or(0);
  const bool is_padded = sprite.sequence_name.size() != member.before.size() + member.number.size();
  return number >= 8 && !is_padded &&
         (number % 8 == 0 || number == sprite.source_size.width ||
          number == sprite.source_size.height);
}

/// By the name that they share. Each is sorted by number.
using Sequences = std::map<std::string, std::vector<Numbered>>;

void add_doubt(const std::string& clip, const SourceSprite& sprite, std::string cause,
               FoundClips& found) {
  found.doubts.emplace(
      clip, Diagnostic{Severity::warning, codes::clip_in_doubt, {sprite.file}, std::move(cause)});
}

void find_repeated_number(const std::string& name, std::span<const Numbered> members,
                          const SpriteSet& set, FoundClips& found) {
  const auto twice = std::ranges::adjacent_find(members, {}, &Numbered::number);
  if (twice == members.end()) return;
  add_doubt(name, set.sprites[twice[1].id],
            concat(in_quotes(set.sprites[twice[0].id].frame.name), " and ",
                   in_quotes(set.sprites[twice[1].id].frame.name), " are both number ",
                   twice->number, " of ", in_quotes(name)),
            found);
}

// `A_1`, `A_2` beside `a_1`, `a_2` are two clips. But `Walk_3` fills a gap of `walk`.
void find_other_case(const Sequences& sequences, const SpriteSet& set, FoundClips& found) {
  std::map<std::string, std::vector<const Sequences::value_type*>> by_folded_name;
  for (const auto& sequence : sequences)
    by_folded_name[fold_case(sequence.first)].push_back(&sequence);
  for (const auto& [folded, spellings] : by_folded_name) {
    const auto& [name, members] = **std::ranges::max_element(
        spellings, {}, [](const auto* sequence) { return sequence->second.size(); });
    const auto is_taken = [&, &all = members](const Numbered& member) {
      return std::ranges::binary_search(all, member.number, natural_less, &Numbered::number);
    };
    for (const auto* other : spellings) {
      if (std::ranges::any_of(other->second, is_taken)) continue;
      const SourceSprite& sprite = set.sprites[other->second.front().id];
      add_doubt(name, sprite,
                concat(in_quotes(sprite.frame.name), " is not in one clip with ",
                       in_quotes(set.sprites[members.front().id].frame.name),
                       ", since their letter case differs"),
                found);
    }
  }
}

bool same_playback(const Clip& a, const Clip& b) {
  const auto same_marker = [](const Marker& x, const Marker& y) {
    return x.name == y.name && x.frame == y.frame;
  };
  return a.mode == b.mode && a.reverse == b.reverse && a.repeat == b.repeat &&
         a.anchor == b.anchor &&
         std::equal(a.markers.begin(), a.markers.end(), b.markers.begin(), b.markers.end(),
                    same_marker);
}

}  // namespace

std::int64_t frame_duration_us(double fps) { return std::llround(1e6 / fps); }

std::int64_t frame_duration_us(const SourceSprite& sprite, double fps) {
  return sprite.duration_us != 0 ? sprite.duration_us : frame_duration_us(fps);
}

FoundClips find_clips(const PackRecipe& recipe, const SpriteSet& set) {
  Sequences sequences;
  for (std::uint32_t id = 0; id < set.sprites.size(); ++id) {
    const SourceSprite& sprite = set.sprites[id];
    if (!recipe.inputs[sprite.input].settings.find_clips || !sprite.may_join_by_name) continue;
    if (const auto member = split_number(sprite.sequence_name, id))
      sequences[shared_name(*member, sprite)].push_back(*member);
  }
  FoundClips found;
  ClipsByName& clips = found.clips;
  for (auto& [shared, members] : sequences) {
    std::stable_sort(members.begin(), members.end(), [](const Numbered& a, const Numbered& b) {
      return natural_less(a.number, b.number);
    });
    find_repeated_number(shared, members, set, found);
    const bool are_sizes = std::ranges::all_of(members, [&](const Numbered& member) {
      const SourceSprite& sprite = set.sprites[member.id];
      return !recipe.inputs[sprite.input].settings.all_clips && looks_like_size(member, sprite);
    });
    const bool mixed = mixes_sequences(members);
    for (const Numbered& member : members) {
      const std::string name =
          mixed && !member.before.empty() ? std::string(member.before) : shared;
      Clip& clip =
          clips.try_emplace(name, Clip{.name = name, .tracks = {ClipTrack{}}}).first->second;
      const SourceSprite& sprite = set.sprites[member.id];
      clip.tracks.front().frames.push_back(
          {FrameId{member.id},
           frame_duration_us(sprite, recipe.inputs[sprite.input].settings.fps)});
      if (are_sizes && clip.tracks.front().frames.size() > 1) found.size_series.insert(name);
    }
  }
  std::erase_if(clips,
                [](const auto& named) { return named.second.tracks.front().frames.size() < 2; });
  find_other_case(sequences, set, found);
  return found;
}

void join_directions(ClipsByName& clips) {
  std::map<std::string, std::multimap<Direction, const Clip*>> families;
  for (const auto& [name, clip] : clips) {
    const std::size_t separator = name.find_last_of(separators);
    if (separator == std::string::npos || separator == 0 || clip.tracks.front().direction) continue;
    if (const auto direction = parse_direction(lower_ascii(name.substr(separator + 1)))) {
      families[name.substr(0, separator)].emplace(*direction, &clip);
    }
  }
  for (const auto& [name, members] : families) {
    const Clip& first = *members.begin()->second;
    const bool agree =
        std::all_of(members.begin(), members.end(), [&, &all = members](const auto& member) {
          return all.count(member.first) == 1 && same_playback(*member.second, first);
        });
    if (members.size() < 2 || !agree || clips.contains(name)) continue;
    Clip joined = first;
    joined.name = name;
    joined.tracks.clear();
    for (const auto& [direction, clip] : members) {
      joined.tracks.push_back({direction, clip->tracks.front().frames});
      clips.erase(clips.find(clip->name));
    }
    clips.emplace(name, std::move(joined));
  }
}

}  // namespace asset
