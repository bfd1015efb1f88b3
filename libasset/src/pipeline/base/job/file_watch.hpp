#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include "pipeline/base/system/system.hpp"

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
  std::mutex mutex_;
  std::map<std::filesystem::path, system::FileStatus> versions_;
  bool changed_ = false;
};

}  // namespace asset
