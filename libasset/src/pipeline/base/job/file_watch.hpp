#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "pipeline/base/system/folder_monitor.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {

/// Detects changes to files and folders. It checks the folders that the system reports at once, and
/// also polls all paths in turn at a fixed rate, which finds changes on network drives.
class FileWatch {
 public:
  /// Call it before reading the path, so that no change is missed. The path need not exist.
  /// Thread-safe.
  void add(const std::filesystem::path& path);

  /// Whether something changed earlier but nothing since the last call, so that a save is probably
  /// complete. Call it about ten times a second.
  [[nodiscard]] bool has_settled_change();
  /// Sleeps until `has_settled_change`.
  void wait_for_change();

 private:
  using Statuses = std::map<std::filesystem::path, system::FileStatus>;

  std::mutex mutex_;
  system::FolderMonitor monitor_;
  std::map<std::filesystem::path, Statuses> by_folder_;
  std::vector<Statuses::value_type*> poll_order_;
  std::size_t next_to_poll_ = 0;
  bool changed_ = false;
};

}  // namespace asset
