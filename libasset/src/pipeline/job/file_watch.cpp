#include "pipeline/job/file_watch.hpp"

#include <utility>

namespace asset {

FileWatch::Version FileWatch::version_of(const std::filesystem::path& path) {
  std::error_code absent;
  return {std::filesystem::last_write_time(path, absent), std::filesystem::file_size(path, absent)};
}

void FileWatch::add(const std::filesystem::path& path) {
  const Version version = version_of(path);
  const std::lock_guard lock(mutex_);
  versions_.try_emplace(path, version);
}

bool FileWatch::has_settled_change() {
  const std::lock_guard lock(mutex_);
  bool is_changing = false;
  for (auto& [path, version] : versions_) {
    const Version now = version_of(path);
    is_changing = std::exchange(version, now) != now || is_changing;
  }
  return std::exchange(changed_, is_changing) && !is_changing;
}

}  // namespace asset
