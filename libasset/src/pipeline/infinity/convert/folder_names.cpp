#include "pipeline/infinity/convert/folder_names.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "core/text.hpp"

namespace asset {
namespace {

using FolderWords = std::set<std::string>;

constexpr std::string_view kind_words[] = {"are",      "area",    "areas",    "bitmaps", "bmp",
                                           "mbc",      "minimap", "minimaps", "mos",     "moz",
                                           "pages",    "pvrz",    "tbc",      "tiles",   "tileset",
                                           "tilesets", "tis",     "tiz",      "wed",     "weds"};
constexpr std::string_view enhanced_words[] = {"bg1ee",    "bg2ee", "bgee",  "ee", "eet",
                                               "enhanced", "iwdee", "pstee", "sod"};
constexpr std::string_view classic_words[] = {"bg1", "bg2",   "bgt",  "classic",
                                              "iwd", "nonee", "old",  "original",
                                              "soa", "tob",   "tutu", "vanilla"};
constexpr std::string_view packed_words[] = {"tbc", "tiz"};

FolderWords words_of(std::string_view names) {
  FolderWords words;
  std::string word;
  for (const char c : lower_ascii(names) + '/') {
    if (std::string_view("/_-. ").find(c) == std::string_view::npos) {
      word += c;
    } else if (!word.empty() && (word != "non" || c == '/')) {  // "non-ee" is one word.
      words.insert(std::exchange(word, {}));
    }
  }
  return words;
}

bool has_any(const FolderWords& words, std::span<const std::string_view> wanted) {
  return std::ranges::any_of(wanted, [&](auto word) { return words.contains(std::string(word)); });
}

/// What the path to a file says about its version.
struct FolderVersion {
  FolderWords words;
  std::optional<Edition> edition{};

  explicit FolderVersion(const FoundFile& file)
      : words(words_of(file.relative.substr(0, file.relative.rfind('/') + 1))) {
    const bool is_enhanced = has_any(words, enhanced_words);
    if (is_enhanced || has_any(words, classic_words) || has_any(words, packed_words))
      edition = is_enhanced ? Edition::enhanced : Edition::classic;
    for (const std::string_view word : kind_words) words.erase(std::string(word));
  }
};

struct FolderMatch {
  int score = 0;
  FolderWords further_words{};

  [[nodiscard]] bool beats(const FolderMatch& other) const {
    if (score != other.score) return score > other.score;
    return further_words != other.further_words &&
           std::ranges::includes(other.further_words, further_words);
  }
};

FolderMatch match_folders(const FolderVersion& wanted, const FolderVersion& found) {
  FolderMatch match;
  if (wanted.edition && found.edition) match.score = wanted.edition == found.edition ? 1 : -1;
  for (const std::string& word : found.words) {
    if (wanted.words.contains(word)) {
      match.score += 2;
    } else {
      match.further_words.insert(word);
    }
  }
  return match;
}

}  // namespace

bool is_area_folder_name(std::string_view name) { return has_any(words_of(name), kind_words); }

std::optional<Edition> edition_named_by(const FoundFile& file) {
  return FolderVersion(file).edition;
}

std::vector<FoundFile> nearest_files(const FoundFile& file, std::optional<Edition> edition,
                                     std::vector<FoundFile> candidates) {
  const auto is_here = [&](const FoundFile& other) { return is_beside(file, other); };
  if (std::ranges::any_of(candidates, is_here)) {
    std::erase_if(candidates, std::not_fn(is_here));
    return candidates;
  }
  FolderVersion wanted(file);
  if (!wanted.edition) wanted.edition = edition;
  std::vector<FolderMatch> matches;
  matches.reserve(candidates.size());
  for (const FoundFile& other : candidates)
    matches.push_back(match_folders(wanted, FolderVersion(other)));
  std::vector<FoundFile> nearest;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (std::ranges::none_of(matches, [&](const auto& other) { return other.beats(matches[i]); }))
      nearest.push_back(std::move(candidates[i]));
  }
  return nearest;
}

}  // namespace asset
