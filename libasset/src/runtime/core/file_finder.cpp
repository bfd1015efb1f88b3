#include "core/file_finder.hpp"

#include "core/text.hpp"

namespace asset {

std::optional<std::filesystem::path> FileFinder::find(const std::filesystem::path& folder,
                                                      std::string_view name) {
  const auto [listing, is_new] = names_by_lower_case_.try_emplace(folder);
  auto& names = listing->second;
  if (is_new) {
    for (std::string& each : files().list(folder)) names.emplace(lower_ascii(each), each);
  }
  if (names.empty()) {
    for (const std::string& spelling : {std::string(name), lower_ascii(name), upper_ascii(name)}) {
      std::filesystem::path path = folder / path_from_utf8(spelling);
      if (files().read(path)) return path;
    }
  }
  const std::string* best = nullptr;
  for (auto [each, end] = names.equal_range(lower_ascii(name)); each != end; ++each) {
    if (best == nullptr || each->second == name || (*best != name && each->second < *best))
      best = &each->second;
  }
  return best != nullptr ? std::optional(folder / path_from_utf8(*best)) : std::nullopt;
}

std::optional<std::filesystem::path> FileFinder::find(const std::filesystem::path& folder,
                                                      std::span<const std::filesystem::path> others,
                                                      std::string_view name) {
  auto found = find(folder, name);
  for (const std::filesystem::path& other : others) {
    if (!found) found = find(other, name);
  }
  return found;
}

}  // namespace asset
