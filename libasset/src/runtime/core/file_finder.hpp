#pragma once

#include <asset/core/file_reader.hpp>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

/// Finds files whatever the letter case of their names. It lists each folder once.
class FileFinder {
 public:
  /// Null reads from the disk.
  explicit FileFinder(FileReader* files) : files_(files) {}

  /// The exact spelling wins. Where the reader lists nothing, the usual spellings are tried.
  [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                                          std::string_view name);
  /// In `folder`, and failing that in the first of `others` that has it.
  [[nodiscard]] std::optional<std::filesystem::path> find(
      const std::filesystem::path& folder, std::span<const std::filesystem::path> others,
      std::string_view name);

  [[nodiscard]] FileReader& files() { return files_ != nullptr ? *files_ : disk_; }

 private:
  FileReader* files_;
  DiskFileReader disk_;
  std::map<std::filesystem::path, std::multimap<std::string, std::string>> names_by_lower_case_;
};

}  // namespace asset
