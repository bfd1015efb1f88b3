#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>

namespace asset {

/// Tells when files or folders have changed. It polls, which also works on network drives.
class FileWatch {
 public:
  /// Call it before reading, so that no change falls between the two. The path need not exist.
  /// Thread-safe.
  void add(const std::filesystem::path& path);

  /// Whether something has changed, but nothing since the last call, so that a save is likely to be
  /// whole. Call it some ten times a second.
  [[nodiscard]] bool has_settled_change();

 private:
  struct Version {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;
    friend bool operator==(const Version&, const Version&) = default;
  };
  [[nodiscard]] static Version version_of(const std::filesystem::path& path);

  std::mutex mutex_;
  std::map<std::filesystem::path, Version> versions_;
  bool changed_ = false;
};

}  // namespace asset
