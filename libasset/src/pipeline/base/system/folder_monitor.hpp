#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

namespace asset::system {

/// The operating system's change notifications for folders. They are hints only: network drives and
/// some systems send none, and a folder may be reported although nothing in it has changed.
class FolderMonitor {
 public:
  FolderMonitor() = default;
  FolderMonitor(const FolderMonitor&) = delete;
  FolderMonitor& operator=(const FolderMonitor&) = delete;
  ~FolderMonitor();

  /// Does nothing if the folder cannot be monitored.
  void add(const std::filesystem::path& folder);
  /// Returns the folders that had a notification since the last call. Does not wait.
  [[nodiscard]] std::vector<std::filesystem::path> take_notified();

 private:
  [[maybe_unused]] int event_queue_ = -1;  // Linux only.
  std::map<std::intptr_t, std::vector<std::filesystem::path>> folders_by_handle_;
};

}  // namespace asset::system
