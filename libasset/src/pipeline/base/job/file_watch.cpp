#include "pipeline/base/job/file_watch.hpp"

#include <utility>

namespace asset {

void FileWatch::add(const std::filesystem::path& path) {
  const system::FileStatus version = system::status(path);
  const std::lock_guard lock(mutex_);
  versions_.try_emplace(path, version);
}

bool FileWatch::has_settled_change() {
  const std::lock_guard lock(mutex_);
  bool is_changing = false;
  for (auto& [path, version] : versions_) {
    const system::FileStatus now = system::status(path);
    is_changing = std::exchange(version, now) != now || is_changing;
  }
  return std::exchange(changed_, is_changing) && !is_changing;
}

}  // namespace asset
